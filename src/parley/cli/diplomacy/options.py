"""The options that Diplomacy's checks and questions share."""

from collections.abc import Iterable
from typing import Any

import click

from parley.cli.commands import Option, Params
from parley.cli.options import (
    ANY_CHECK,
    MODIFIERS,
    deal,
    flag,
    for_fields,
    number,
    pairs,
    relationship,
    take,
    text,
    who,
    word,
)
from parley.diplomacy import Believability
from parley.errors import BadInputError
from parley.rulesets.diplomacy.conversation import Numbers
from parley.table.words import listed

DECIDES: Params = [
    word("--decides", ["led", "consensus", "alone"], "How a group decides"),
    text("--leader", "Who is in charge of a group.", "NPC"),
]


def _by_side(ctx: click.Context, param: click.Parameter, typed: Iterable[str]) -> object:
    named = pairs(typed, "NAME=MODIFIER")
    return {side: tuple(text for name, text in named if name == side) for side, _ in named}


def numbers_by_name(flags: str, about: str) -> click.Option:
    def read(ctx: click.Context, param: click.Parameter, typed: Iterable[str]) -> dict[str, int]:
        numbers: dict[str, int] = {}
        for name, value in pairs(typed, "NAME=N"):
            if name in numbers:
                raise BadInputError(f"Two numbers are given for “{name}”.", "Leave one out")
            numbers[name] = click.INT(value)
        return numbers

    return Option(flags, about, metavar="NAME=N", multiple=True, callback=read)


SIDE_MODIFIERS = Option(
    "--modifier --mod -m modifiers",
    "One side's modifier, as in 'Mira=+2 evidence'.",
    metavar="NAME=TEXT",
    multiple=True,
    callback=_by_side,
)
_USUAL: Params = [
    who("hero", required=False),
    who("npc", required=False, many=True),
    deal("--deal", "The deal as the NPC sees it (even by default)"),
    MODIFIERS,
    text("--aid", "A hero who helps, or a helper's bonus.", "HERO", many=True),
    take("--take", "Take {} in place of the die."),
    deal("--claim", "Lie, making the deal out to be"),
    flag("--disguised", "Lie, passing for a stranger. One Bluff check covers a --claim too."),
    flag("--false-pretenses --false-pretences false_pretenses", "A Bluff check comes first."),
    word("--believability", Believability, "Of a lie"),
    flag("--combat/--no-combat", "A plea in combat: +10, and the NPC counts as an enemy."),
    *DECIDES,
    flag("--against", "In a vote on the topic, argue against it."),
    deal("--toward", "The deal to be asked for in the end, for advice on when to stop"),
    take("--may-take", "For that advice: the hero may take up to this ({}) in later scenes."),
    number("--scenes", "How many scenes of befriending (10 by default)."),
    number("--die", "The hero's own d20. Parley rolls any die that is not given."),
    numbers_by_name("--die-of dice", "A helper's d20, or the one against an NPC alone."),
    number("--bluff-die", "The hero's d20 for a lie."),
    number("--npc-die", "The NPC's d20 against a lie."),
    number("--bluff-total", "A called-out sum for the hero's Bluff."),
    *ANY_CHECK,
]
NUMBERS: Params = [
    number("--level", "With no campaign: the target's level."),
    number("--wisdom", "With no campaign: its Wisdom modifier."),
    relationship("--relationship", "With no campaign"),
    number("--inclination", "With no campaign: -2, 0 or 2."),
    number("--bonus", "With no campaign: the hero's Diplomacy bonus."),
    number("--bluff", "With no campaign: the hero's Bluff, for a lie."),
    number("--sense-motive", "With no campaign: the target's bonus against a lie."),
    relationship("--attitude", "With no campaign: how it treats a stranger"),
]


def options_of(request: Any, *own: click.Parameter, without: tuple[str, ...] = ()) -> Params:
    """The usual parameter for each of a request's fields, unless it has its `own`."""
    return [each for each in for_fields(request, *_USUAL, *own) if each.name not in without]


def bare_numbers(options: dict[str, Any]) -> Numbers | None:
    """Take the options that stand in for a hero and an NPC out of `options`."""
    given = {key: options.pop(key) for key in Numbers.__struct_fields__ if key in options}
    if not given and "npc" in options:
        return None
    if "hero" in options or "npc" in options:
        cause = "Names and bare numbers do not mix." if given else "No NPC is named."
        raise BadInputError(cause, "Give HERO and NPC, or --level, --wisdom and --bonus")
    if "total" in options:
        given.setdefault("bonus", 0)
    if missing := [f"--{key}" for key in ("level", "wisdom", "bonus") if key not in given]:
        raise BadInputError(f"With no hero and NPC named, this needs {listed(missing)}.")
    return Numbers(**given)
