"""Commands that add, change and show characters."""

from typing import Any

from parley.cli.cast.printing import print_card, print_cast
from parley.cli.commands import Params, command
from parley.cli.opening import opened
from parley.cli.options import flag, number, relationship, text, who, word
from parley.cli.playing import play, show
from parley.errors import BadInputError
from parley.social_combat import Attribute
from parley.table.words import fold, listed
from parley.world.cast.editing import Add, Edit, Refill, Remove
from parley.world.cast.retiring import Retire, Retirement, Unretire
from parley.world.characters import STAT_NAMES

_LISTS = ("skills", "advantage", "disadvantage")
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
    play(Add(**options))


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
    with opened() as campaign:
        card = campaign.card(name, history=0)
    for field in _LISTS:
        if field in options or field in cleared:
            options[field] = (
                *(() if field in cleared else getattr(card, field)),
                *options.get(field, ()),
            )
    play(Edit(name, **(cleared | options)))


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
    """List characters, with their bonuses as used in play."""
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
