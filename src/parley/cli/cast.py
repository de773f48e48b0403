"""Commands for characters, groups and relationships."""

from typing import Any

from parley import campaign
from parley.campaign.records import STAT_NAMES
from parley.cli import screen
from parley.cli.kit import DECIDES, Params, command, family, flag, number, text, who, word
from parley.cli.opening import opened
from parley.cli.playing import play, show
from parley.diplomacy import Relationship
from parley.errors import BadInputError
from parley.social_combat import Attribute
from parley.table.words import fold, listed

_LISTS = ("skills", "advantage", "disadvantage")
_SHEET: Params = [
    flag("--hero/--npc", "A player's character, or not."),
    number("--level", "Level or Hit Dice."),
    number("--wisdom", "Wisdom, as a modifier."),
    number("--charisma", "Charisma, as a modifier."),
    number("--diplomacy", "The whole Diplomacy bonus; untrained, it is Charisma."),
    number("--bluff", "The whole Bluff bonus; untrained, it is Charisma."),
    number("--sense-motive", "The whole Sense Motive bonus; untrained, it is Wisdom."),
    word("--attitude", Relationship, "An NPC's starting relationship"),
    *(number(f"--{each}", f"{each.title()}, for Social Combat.") for each in Attribute),
    text("--skill skills", "A Social Combat skill.", "SKILL", many=True),
    word("--advantage", Attribute, "Advantage for good on", many=True),
    word("--disadvantage", Attribute, "Disadvantage for good on", many=True),
    number("--conviction", "A hero's Conviction points (3 at first)."),
    number("--fate", "A hero's fate points (3 at first)."),
    text("--note", "A note that only the GM sees."),
]


@command(
    "add",
    who("name"),
    text("--like", "Copy the stats of a bestiary entry.", "NAME"),
    *_SHEET,
    example='add "Captain Voss" --level 4 --wisdom 1',
    scales=True,
)
def add(**options: Any) -> None:
    """Add a hero or an NPC."""
    play(campaign.Add(**options))


@command(
    "edit",
    who("name"),
    *_SHEET,
    text("--clear", "Empty a stat, skills, advantage or disadvantage.", "STAT", many=True),
    example="edit Voss --wisdom 2 --skill Influence",
)
def edit(name: str, clear: tuple[str, ...] = (), **options: Any) -> None:
    """Change a character. --skill, --advantage and --disadvantage add to what it has."""
    cleared: dict[str, Any] = {fold(stat).replace("-", "_"): None for stat in clear}
    if unknown := cleared.keys() - {*STAT_NAMES, *_LISTS}:
        raise BadInputError(
            f"“{unknown.pop()}” cannot be cleared.", f"Use {listed([*STAT_NAMES, *_LISTS], 'or')}"
        )
    if not options and not cleared:
        raise BadInputError("Nothing is given to change.", "See what can be", "parley edit --help")
    with opened() as book:
        card = book.card(name, history=0)
    for field in _LISTS:
        if field in options or field in cleared:
            options[field] = (
                *(() if field in cleared else getattr(card, field)),
                *options.get(field, ()),
            )
    play(campaign.Edit(name, **(cleared | options)))


@command("rename", who("name"), who("new_name"), example='rename Voss "Major Voss"')
def rename(name: str, new_name: str) -> None:
    """Rename a character; its history follows."""
    play(campaign.Edit(name, rename=new_name))


@command("remove", who("name"), example="remove Factor")
def remove(name: str) -> None:
    """Remove a character; the journal keeps its history."""
    play(campaign.Remove(name))


@command(
    "relate",
    who("hero"),
    who("npc"),
    word("--relationship --as relationship", Relationship, "How the NPC regards the hero"),
    number("--inclination", "-2 toward the hero, 0, or 2 against."),
    text("--reason", "Why."),
    number("--successes", "Befriending successes so far, 0 to 3."),
    number("--failures", "Befriending failures so far, 0 or 1."),
    word("--last", ["success", "failure", "none"], "The last befriending try"),
    example='relate Mira Voss --as enemy --inclination -2 --reason "spared his life"',
    scales=True,
)
def relate(**options: Any) -> None:
    """Set how an NPC stands to a hero, or to `party`."""
    play(campaign.Relate(**options))


@command(
    "list",
    who("search", required=False),
    flag("--met", "Only heroes and the NPCs in play."),
    example="list --met",
)
def list_(search: str = "", met: bool = False) -> None:
    """List characters, with their bonuses as used in play."""
    with opened() as book:
        show(book.characters(search, met=met), screen.cast)


@command(
    "show",
    who("name"),
    flag("--all everything", "The whole history, not the last ten."),
    example="show Voss",
)
def show_(name: str, everything: bool = False) -> None:
    """Show a character's card, standings and history."""
    with opened() as book:
        show(book.card(name, None if everything else 10), screen.card)


group = family("group", "Save, list and remove groups of NPCs.", "group list")


@command(
    "save",
    who("name"),
    who("members", many=True),
    *DECIDES,
    within=group,
    example="group save Watch Voss Ilse --leader Voss",
)
def save_group(**options: Any) -> None:
    """Save a group, to name in place of an NPC."""
    play(campaign.SaveGroup(**options))


@command("remove", who("name"), within=group, example="group remove Council")
def remove_group(name: str) -> None:
    """Forget a group; its members stay."""
    play(campaign.RemoveGroup(name))


@command("list", within=group, example="group list")
def list_groups() -> None:
    """List the saved groups."""
    with opened() as book:
        show(book.groups(), screen.groups)
