"""Characters, laid out for a terminal."""

from collections.abc import Iterator, Sequence

from parley.cli.printing import heading
from parley.cli.social_combat.printing import print_clocks
from parley.cli.story.printing import print_lies, print_promises
from parley.cli.terminal import labelled, say, table
from parley.table.terms import signed
from parley.views.characters import Card, Profile
from parley.views.standings import StandingCard
from parley.world.characters import STAT_NAMES


def print_cast(profiles: Sequence[Profile]) -> None:
    if not profiles:
        say("Nobody. Add someone with `parley add NAME`, or many with `parley import FILE`.")
        return
    stats = [s for s in STAT_NAMES if any(getattr(each, s) is not None for each in profiles)]
    rows = [[each.name, _role(each), *(_cell(each, stat) for stat in stats)] for each in profiles]
    table(["Name", "", *(STAT_NAMES[stat].title() for stat in stats)], rows)


def _role(profile: Profile) -> str:
    return ", ".join(filter(None, ["hero" if profile.hero else "", profile.retired]))


def _cell(profile: Profile, stat: str) -> str:
    if (value := getattr(profile, stat)) is None:
        return ""
    return str(value) if stat in ("level", "mighty", "deft", "smart") else signed(value)


def print_card(shown: Card) -> None:
    sight = "known to players" if shown.known else "hidden from players"
    role = "hero" if shown.hero else f"NPC, {sight}"
    role += f", {shown.retired}" if shown.retired else ""
    say((shown.name, "bold"), (f"  {role}", "dim"))
    rows = [(line.label, line.text) for line in shown.lines]
    rows += [("" if n else "Note", text) for n, text in enumerate(shown.note.splitlines())]
    rows += [("Groups", "; ".join(shown.groups))] if shown.groups else []
    rows += [("Talks", "over, until reopened")] if shown.talks_closed else []
    labelled(rows + ([("Has heard", "; ".join(shown.heard))] if shown.heard else []))
    if shown.standings:
        heading("Standing")
        labelled(
            row
            for each in shown.standings
            for row in _standing_rows(each.npc if shown.hero else each.hero, each)
        )
    print_promises(shown.promises)
    print_lies(shown.lies)
    print_clocks(shown.clocks)
    if shown.history:
        heading("History")
        labelled((f"scene {entry.scene}", entry.summary) for entry in shown.history)


def _standing_rows(other: str, card: StandingCard) -> Iterator[tuple[str, str]]:
    parts = [str(card.relationship)]
    if card.leaning:
        parts.append(f"{card.leaning} (Difficulty {signed(card.inclination)})")
    parts.append(card.counts)
    if card.momentum:
        parts.append(f"{signed(card.momentum)} on the next try")
    if card.stance:
        parts.append(f"{card.stance} for this fight")
    if card.shown != "hidden":
        parts.append(f"players see {'it' if card.shown == 'true' else card.shown}")
    yield other, "; ".join(parts)
    for reason in card.reasons:
        yield "", f"{reason.number}. {reason.words}"
