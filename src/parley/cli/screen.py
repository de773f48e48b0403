"""Reports, answers and views, laid out for a terminal."""

from collections.abc import Sequence
from fractions import Fraction

from parley.campaign import Answer, Report
from parley.campaign.gm_view import Card, ClockCard, GroupCard, Profile, StandingCard, Status
from parley.campaign.journal import Entry
from parley.campaign.player_view import PlayerView
from parley.campaign.questions.answers import Bars, Grid
from parley.campaign.records import STAT_NAMES
from parley.campaign.reports import Tone
from parley.campaign.steps import Step
from parley.campaign.telling import counts, pips
from parley.cli.terminal import labelled, say, table
from parley.diplomacy import Friendship
from parley.errors import ParleyError, RuleError
from parley.odds import chance_words
from parley.table.terms import signed

_COLOURS = {Tone.PLAIN: "", Tone.GOOD: "green", Tone.MIXED: "yellow", Tone.BAD: "red"}
_BAR = 24


def complain(error: ParleyError) -> None:
    say((error.message, "red"), error=True)
    if isinstance(error, RuleError):
        say(
            f"{error.way_on}, or override with --force." if error.fix else "Override with --force.",
            error=True,
        )
    elif error.fix:
        say(f"{error.way_on}.", error=True)


def report(told: Report, steps: Sequence[Step] = ()) -> None:
    say((told.summary, f"bold {_COLOURS[told.tone]}"))
    labelled(
        [
            *((line.label, line.text) for line in told.lines),
            *(("Forced", r) for r in told.overruled),
        ]
    )
    if steps:
        _heading("Next")
        width = max(len(step.label) for step in steps)
        for step in steps:
            say(f"  {step.label:<{width}}  ", (step.command, "cyan"))


def reports(told: Sequence[Report]) -> None:
    for each in told:
        report(each)
        say()


def answer(told: Answer) -> None:
    say((told.summary, "bold"))
    labelled((line.label, line.text) for line in told.lines)
    for figure in told.figures:
        if isinstance(figure, Bars):
            _heading(figure.title)
            labelled((label, f"{_bar(p)} {chance_words(p)}") for label, p in figure.chances.items())
        elif isinstance(figure, Grid):
            _heading(figure.title)
            table(figure.header, figure.rows)


def _bar(chance: Fraction) -> str:
    """Neither empty nor full unless the chance is."""
    filled = (
        round(chance * _BAR) if chance in (0, 1) else min(_BAR - 1, max(1, round(chance * _BAR)))
    )
    return "█" * filled + "░" * (_BAR - filled)


def _heading(title: str) -> None:
    say()
    say((title, "bold"))


def cast(profiles: Sequence[Profile]) -> None:
    if not profiles:
        say("Nobody. Add someone with `parley add NAME`, or many with `parley import FILE`.")
        return
    stats = [s for s in STAT_NAMES if any(getattr(each, s) is not None for each in profiles)]

    def cell(profile: Profile, stat: str) -> str:
        value = getattr(profile, stat)
        return (
            ""
            if value is None
            else str(value)
            if stat in ("level", "mighty", "deft", "smart")
            else signed(value)
        )

    rows = [
        [each.name, "hero" if each.hero else "", *(cell(each, s) for s in stats)]
        for each in profiles
    ]
    table(["Name", "", *(STAT_NAMES[stat].title() for stat in stats)], rows)


def groups(cards: Sequence[GroupCard]) -> None:
    labelled([(each.name, each.words) for each in cards] or [("Groups", "none")])


def card(shown: Card) -> None:
    role = (
        "hero"
        if shown.hero
        else "NPC, known to players"
        if shown.known
        else "NPC, hidden from players"
    )
    say((shown.name, "bold"), (f"  {role}", "dim"))
    rows = [(line.label, line.text) for line in shown.lines]
    rows += [("" if n else "Note", text) for n, text in enumerate(shown.note.splitlines())]
    rows += [("Talks", "over, until reopened")] if shown.talks_closed else []
    labelled(rows + ([("Has heard", "; ".join(shown.heard))] if shown.heard else []))
    if shown.standings:
        _heading("Standing")
        labelled(
            (each.npc if shown.hero else each.hero, _standing(each)) for each in shown.standings
        )
    _clocks(shown.clocks)
    if shown.history:
        _heading("History")
        labelled((f"scene {entry.scene}", entry.summary) for entry in shown.history)


def _standing(card: StandingCard) -> str:
    parts = [
        str(card.relationship),
        counts(Friendship(card.relationship, card.successes, card.failures)),
    ]
    if card.inclination:
        parts.append(
            f"inclination {signed(card.inclination)}" + (f" ({card.reason})" if card.reason else "")
        )
    if card.momentum:
        parts.append(f"{signed(card.momentum)} on the next try")
    if card.stance:
        parts.append(f"{card.stance} for this fight")
    if card.shown != "hidden":
        parts.append(f"players see {'it' if card.shown == 'true' else card.shown}")
    return "; ".join(parts)


def _clocks(clocks: Sequence[ClockCard]) -> None:
    if clocks:
        _heading("Clocks")
        labelled(
            (str(c.id), f"{c.title}: {pips(c.progress, c.size)}; defense {c.defense}; {c.when}")
            for c in clocks
        )


def status(now: Status) -> None:
    say((now.title, "bold"), f": {now.when}")
    labelled((hero.name, f"Conviction {hero.conviction}, fate {hero.fate}") for hero in now.heroes)
    _clocks(now.clocks)
    if now.counter_offers:
        _heading("Counter-offers")
        labelled(
            (str(o.id), f"{o.words} ({'made' if o.made else 'yours to make'})")
            for o in now.counter_offers
        )
    if not (now.clocks or now.counter_offers):
        say("No clock is running, and no counter-offer is open.")


def log(entries: Sequence[Entry], full: bool) -> None:
    scene = 0
    for entry in entries:
        if entry.scene != scene:
            say((f"Scene {(scene := entry.scene)}", "bold"))
        marks = " (forced)" * entry.forced + " (undone)" * entry.undone
        say(
            (f"{entry.id:>5}  ", "dim"),
            (entry.summary, _COLOURS[entry.tone]),
            (marks, "dim"),
            indent=7,
        )
        if full:
            labelled((f"     {line.label}", line.text) for line in entry.lines)
    if not entries:
        say("The journal is empty.")


def players(view: PlayerView) -> None:
    def joined(*parts: str) -> str:
        return "; ".join(filter(None, parts))

    say((view.title, "bold"), f": {view.when}, as the players see it")
    sections = {
        "Known": [
            (n.name, ", ".join(f"{r} to {h}" for h, r in n.relationships.items()))
            for n in view.npcs
        ],
        "Clocks": [
            (
                c.npc,
                joined(c.goal, pips(c.progress or 0, c.size) if c.size else "", c.when, c.stakes),
            )
            for c in view.clocks
        ],
        "Rolls": [(r.hero, joined(r.title, r.dice, r.stakes, r.outcome)) for r in view.rolls],
    }
    for title, rows in sections.items():
        if rows:
            _heading(title)
            labelled(rows)
