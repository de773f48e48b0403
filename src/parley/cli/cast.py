"""Commands for characters, and how they stand to the heroes."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from parley.cli.commands import Option, Params, command, family
from parley.cli.opening import opened
from parley.cli.options import flag, number, relationship, text, who, word
from parley.cli.playing import play, show
from parley.cli.printing import heading
from parley.cli.status import print_clocks, print_facts, print_lies, print_promises
from parley.cli.terminal import labelled, say, table
from parley.errors import BadInputError, Remedy
from parley.lazy import lazy_imports
from parley.social_combat import Attribute
from parley.table.terms import signed
from parley.table.words import fold, listed
from parley.views.characters import Card, Profile
from parley.views.standings import StandingCard
from parley.world.cast.editing import Add, Edit, Refill, Remove
from parley.world.cast.relationships import AddReason, EditReason, Relate, StrikeReason, TurnHostile
from parley.world.cast.retiring import Retire, Retirement, Unretire
from parley.world.characters import STAT_NAMES
from parley.world.stock import STOCK

with lazy_imports(globals()):
    from parley.world.people.pictures import read_portrait

_LISTS = ("skills", "advantage", "disadvantage")
_CLEARABLE = (*STAT_NAMES, *_LISTS, "portrait")
FACE: Params = [
    text("--line", "One line about them, which the players see too."),
    text("--place", "Where they are to be found."),
    Option(
        "--portrait",
        "A JPEG, PNG, WebP or GIF picture, which the players see too.",
        metavar="FILE",
        type=click.Path(readable=False, path_type=Path),
    ),
]
_SHEET: Params = [
    flag("--hero/--npc", "A player's character, or not."),
    number("--level", "Level or Hit Dice."),
    number("--wisdom", "Wisdom, as a modifier."),
    number("--charisma", "Charisma, as a modifier."),
    number("--diplomacy", "The whole Diplomacy bonus; untrained, it is Charisma."),
    number("--bluff", "The whole Bluff bonus; untrained, it is Charisma."),
    number("--sense-motive", "The whole Sense Motive bonus; untrained, it is Wisdom."),
    relationship("--attitude", "An NPC's starting relationship"),
    *(number(f"--{each}", f"{each.title()}, for Social Combat.") for each in Attribute),
    text("--skill skills", "A Social Combat skill.", "SKILL", many=True),
    word("--advantage", Attribute, "Advantage for good on", many=True),
    word("--disadvantage", Attribute, "Disadvantage for good on", many=True),
    number("--conviction", "A hero's Conviction points (3 at first)."),
    number("--fate", "A hero's fate points (3 at first)."),
    text("--note", "A note that only the GM sees."),
    *FACE,
]
reason = family(
    "reason", "Why an NPC likes or dislikes a hero.", 'reason add Mira Voss "spared his life"'
)
_WHICH: Params = [who("hero"), who("npc"), click.Argument(["number"], type=int)]
_SIDE = flag("--for/--against in_favor", "A reason to like the hero, or to dislike them.")


def with_portrait(options: dict[str, Any]) -> dict[str, Any]:
    """With the picture in place of its file's name."""
    path = options.get("portrait")
    return options | {"portrait": read_portrait(path)} if path else options


@command(
    "add",
    who("name"),
    text("--like", f"Copy the stats of anyone, or of a stock {listed(STOCK, 'or')}.", "NAME"),
    *_SHEET,
    example='add "Captain Voss" --level 4 --wisdom 1',
    scales=True,
)
def add(**options: Any) -> None:
    """Add a hero or an NPC."""
    play(Add(**with_portrait(options)))


@command(
    "edit",
    who("name"),
    *_SHEET,
    text(
        "--clear", "Empty a stat, skills, advantage, disadvantage or portrait.", "STAT", many=True
    ),
    example="edit Voss --wisdom 2 --skill Influence",
)
def edit(name: str, clear: tuple[str, ...] = (), **options: Any) -> None:
    """Change a character. --skill, --advantage and --disadvantage add to what it has."""
    cleared: dict[str, Any] = {fold(stat).replace("-", "_"): None for stat in clear}
    if unknown := cleared.keys() - set(_CLEARABLE):
        raise BadInputError(
            f"“{unknown.pop()}” cannot be cleared.", f"Use {listed(_CLEARABLE, 'or')}"
        )
    if not options and not cleared:
        raise BadInputError(
            "Nothing is given to change.", "See what can be", remedy=Remedy("edit", {"help": True})
        )
    with opened() as campaign:
        card = campaign.card(name, history=0)
    for field in _LISTS:
        if field in options or field in cleared:
            options[field] = (
                *(() if field in cleared else getattr(card, field)),
                *options.get(field, ()),
            )
    play(Edit(name, **(cleared | with_portrait(options))))


@command("rename", who("name"), who("new_name"), example='rename Voss "Major Voss"')
def rename(name: str, new_name: str) -> None:
    """Rename a character; its history follows."""
    play(Edit(name, rename=new_name))


@command(
    "retire",
    who("name"),
    word("--as how", Retirement, "How they leave, by default gone"),
    flag("--tell", "Tell the players now; otherwise it is a secret."),
    example="retire Factor --as dead",
)
def retire(**options: Any) -> None:
    """Take a character out of play, as dead or gone; all that it did stays."""
    play(Retire(**options))


@command("unretire", who("name"), example="unretire Factor")
def unretire(name: str) -> None:
    """Bring back a character who was dead or gone."""
    play(Unretire(name))


@command("remove", who("name"), example="remove Factor")
def remove(name: str) -> None:
    """Remove a character; the journal keeps its history."""
    play(Remove(name))


@command(
    "list",
    who("search", required=False),
    flag("--met", "Only heroes and the NPCs in play."),
    example="list --met",
)
def list_(search: str = "", met: bool = False) -> None:
    """List characters, or find them by name, mask, line, fact, note, place or faction."""
    with opened() as campaign:
        show(campaign.characters(search, met=met), print_cast)


@command(
    "show",
    who("name"),
    flag("--all everything", "The whole history, not the last ten."),
    example="show Voss",
)
def show_(name: str, everything: bool = False) -> None:
    """Show a character's card, standings and history."""
    with opened() as campaign:
        show(campaign.card(name, None if everything else 10), print_card)


@command(
    "refill",
    who("hero", required=False),
    number("--conviction", "Make this the full size of the pool."),
    number("--fate", "Make this the full size of the pool."),
    example="refill Mira",
)
def refill(**options: Any) -> None:
    """Refill a hero's points, or the whole party's."""
    play(Refill(**options))


def print_cast(profiles: Sequence[Profile]) -> None:
    if not profiles:
        say("Nobody. Add someone with `parley add NAME`, or many with `parley import FILE`.")
        return
    stats = [s for s in STAT_NAMES if any(getattr(each, s) is not None for each in profiles)]
    rows = [[each.name, _role(each), *(_cell(each, stat) for stat in stats)] for each in profiles]
    table(["Name", "", *(STAT_NAMES[stat].title() for stat in stats)], rows)


def _role(profile: Profile) -> str:
    masks = f"also {listed(profile.masks)}" if profile.masks else ""
    parts = ["hero" if profile.hero else "", profile.retired, masks, profile.place]
    return ", ".join(filter(None, parts))


def _cell(profile: Profile, stat: str) -> str:
    if (value := getattr(profile, stat)) is None:
        return ""
    return str(value) if stat in ("level", "mighty", "deft", "smart") else signed(value)


def print_card(shown: Card) -> None:
    sight = "known to players" if shown.known else "hidden from players"
    role = "hero" if shown.hero else f"NPC, {sight}"
    role += f", {shown.retired}" if shown.retired else ""
    say((shown.name, "bold"), (f"  {role}", "dim"))
    face = {"Mask of": shown.mask_of, "Masks": "; ".join(shown.masks), "Line": shown.line}
    face |= {"Place": shown.place, "Portrait": "yes" if shown.portrait else ""}
    rows = [(label, words) for label, words in face.items() if words]
    rows += [(line.label, line.text) for line in shown.lines]
    rows += [("" if n else "Note", text) for n, text in enumerate(shown.note.splitlines())]
    rows += [("Factions", "; ".join(shown.groups))] if shown.groups else []
    rows += [("Talks", "over, until reopened")] if shown.talks_closed else []
    labelled(rows + ([("Has heard", "; ".join(shown.heard))] if shown.heard else []))
    if shown.facts:
        heading("Facts")
        print_facts(shown.facts)
    if shown.standings:
        heading("Relationships")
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


@command(
    "relate",
    who("hero"),
    who("npc"),
    relationship("--relationship --as relationship", "How the NPC regards the hero"),
    number("--inclination", "-2 likes the hero, 0, or 2 dislikes; it replaces all reasons."),
    text("--reason", "Why."),
    number("--successes", "Befriending successes so far."),
    number("--failures", "Befriending failures so far."),
    word("--last", ["success", "failure", "none"], "The last befriending try"),
    example='relate Mira Voss --as enemy --inclination -2 --reason "spared his life"',
    scales=True,
)
def relate(**options: Any) -> None:
    """Set how an NPC stands to a hero, or to `party`."""
    play(Relate(**options))


@command("hostile", who("hero"), who("npc", many=True), example="hostile Mira Voss")
def hostile(**options: Any) -> None:
    """Make an NPC a hero's enemy, unless already worse."""
    play(TurnHostile(**options))


@command(
    "add",
    who("hero"),
    who("npc"),
    click.Argument(["text"]),
    _SIDE,
    within=reason,
    example='reason add Mira Voss "mocked his son" --against',
)
def add_reason(**options: Any) -> None:
    """Add a reason, for the hero unless it is --against."""
    play(AddReason(**options))


@command(
    "edit",
    *_WHICH,
    text("--text", "Its new words."),
    _SIDE,
    within=reason,
    example='reason edit Tobin Voss 1 --text "saved his son"',
)
def edit_reason(**options: Any) -> None:
    """Change a reason, by its number in `show`."""
    play(EditReason(**options))


@command("strike", *_WHICH, within=reason, example="reason strike Tobin Voss 1")
def strike_reason(**options: Any) -> None:
    """Strike out a reason, by its number in `show`."""
    play(StrikeReason(**options))
