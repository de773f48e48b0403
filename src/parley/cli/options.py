"""Ways to declare an argument or an option, and the options that every rule set has."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from parley.cli.commands import Option, Params, house_in_use
from parley.errors import BadInputError, ParleyError
from parley.table import HouseRules, Ladder
from parley.table.house import STANDARD
from parley.table.words import fold, listed, one_line


def _complete_names(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from parley.cli.opening import opened

    try:
        with opened(ctx) as campaign:
            cast = [(each.name, each.hero) for each in campaign.characters(typed, limit=200)]
            cast += [(each.name, False) for each in campaign.groups()]
    except ParleyError:
        return []
    wanted = {"hero": True, "npc": False}.get(param.name or "")
    fitting = [name for name, hero in cast if wanted in (None, hero)]
    # Any one word names a character, and needs no quoting.
    words = (word for name in fitting for word in one_line(name).split())
    return list(dict.fromkeys(w for w in words if w.isalnum() and fold(w).startswith(fold(typed))))


def who(name: str, required: bool = True, many: bool = False) -> click.Argument:
    return click.Argument(
        [name], required=required, nargs=-1 if many else 1, shell_complete=_complete_names
    )


def path_argument(name: str, required: bool = True) -> click.Argument:
    return click.Argument(
        [name], required=required, type=click.Path(readable=False, path_type=Path)
    )


def text(flags: str, about: str, metavar: str = "TEXT", many: bool = False) -> click.Option:
    complete = _complete_names if metavar in ("HERO", "NPC", "NAME") else None
    return Option(flags, about, metavar=metavar, multiple=many, shell_complete=complete)


def number(flags: str, about: str, many: bool = False) -> click.Option:
    return Option(flags, about, type=int, metavar="N", multiple=many)


def flag(flags: str, about: str) -> click.Option:
    return Option(flags, about, is_flag=True, default=None)


def word(flags: str, words: Any, about: str, many: bool = False) -> click.Option:
    """One of some words. The library reads it, so that every front end takes the same spellings."""
    return Option(
        flags,
        f"{about}: {', '.join(words)}.",
        metavar="WORD",
        multiple=many,
        shell_complete=lambda ctx, param, typed: [w for w in words if w.startswith(typed.lower())],
    )


class _HouseOption(Option):
    """Its help follows the house rules, which are looked up only then, so that no command waits."""

    def __init__(self, flags: str, about: Callable[[HouseRules], str], **settings: Any) -> None:
        super().__init__(flags, about(STANDARD), **settings)
        self._about = about

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        self.help = self._about(house_in_use(ctx))
        return super().get_help_record(ctx)


def _rung(flags: str, about: str, ladder_of: Callable[[HouseRules], Ladder]) -> click.Option:
    def listing(house: HouseRules) -> str:
        return f"{about}: {', '.join(ladder_of(house))}."

    def complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
        # A ladder reads a hyphen as a space, and a shell needs no quotes around it.
        words = (name.replace(" ", "-") for name in ladder_of(house_in_use(ctx)))
        return [w for w in words if re.fullmatch(r"[\w-]+", w) and fold(w).startswith(fold(typed))]

    return _HouseOption(flags, listing, metavar="WORD", shell_complete=complete)


def take(flags: str, about: str) -> click.Option:
    """A number to take in place of the die. `about` has a `{}` for those that the table allows."""
    return _HouseOption(
        flags,
        lambda house: about.format(listed(map(str, house.takes), "or")),
        type=int,
        metavar="N",
    )


def relationship(flags: str, about: str) -> click.Option:
    """One of the campaign's relationships."""
    return _rung(flags, about, lambda house: house.relationship_ladder)


def deal(flags: str, about: str) -> click.Option:
    """One of the campaign's deals."""
    return _rung(flags, about, lambda house: house.deal_ladder)


def for_fields(request: Any, *known: click.Parameter) -> Params:
    """A parameter for each field of a request, in its order. Of two with one name, the last wins.

    A field with no parameter is an error here, so that no check can lack an option.
    """
    by_name = {each.name: each for each in known}
    return [by_name[field] for field in request.__struct_fields__ if field != "numbers"]


FORCE = flag("--force", "Override a rule that forbids this; the journal says so.")
DICE: Params = [
    text("--roll", "The table's dice, in the order the rule uses them, as in 5,6.", "DICE"),
    number("--seed", "Make Parley's dice repeatable."),
]
TOTAL = number("--total", "A called-out sum, in place of the hero's dice and bonus.")
DURATION = text("--duration", "Game time that it takes, as in '2 hours'.", "TIME")
MODIFIERS = text(
    "--modifier --mod -m modifiers", "A named modifier, as in '+4 attractive'.", many=True
)
HOUSE = text("--house", "A house rule, for this command alone.", "KEY=VALUE", many=True)
SPENDER = text("--hero", "Whose latest check; by default, the latest of all.", "HERO")
CHANCE = text("--chance", "The chance wanted, as in 75%.", "CHANCE")
SECRET = flag("--secret", "The players see nothing of it until you tell them.")
ANY_CHECK: Params = [*DICE, TOTAL, DURATION, SECRET, FORCE, HOUSE, CHANCE]


def pairs(
    typed: Iterable[str],
    form: str,
    divide: Callable[[str, str], tuple[str, str, str]] = str.rpartition,
) -> list[tuple[str, str]]:
    """Read each `KEY=VALUE`."""
    split = [divide(each, "=") for each in typed]
    for key, equals, value in split:
        if not key or not equals:
            raise BadInputError(f"“{key}{equals}{value}” is not in the form {form}.")
    return [(key, value) for key, _, value in split]


def house_changes(options: dict[str, Any]) -> dict[str, str | int | bool]:
    # No key has an equals sign in it, but a ladder may.
    return dict(pairs(options.pop("house", ()), "KEY=VALUE", str.partition))
