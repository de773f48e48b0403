"""What every command is built from: its frame, and the options that commands share."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from parley.diplomacy import Believability, Deal, Relationship
from parley.errors import ParleyError
from parley.social_combat import Attribute
from parley.table.terms import signed

Body = Callable[..., None]
Params = list[click.Parameter]
# The top-level commands of the modules loaded so far.
TOP: dict[str, click.Command] = {}


def _remember(ctx: click.Context, param: click.Parameter, value: object) -> None:
    if value:
        ctx.meta[f"parley.{param.name}"] = value


CAMPAIGN = click.Option(
    ["--campaign"],
    metavar="FILE",
    type=click.Path(readable=False),
    expose_value=False,
    callback=_remember,
    help="The campaign; else $PARLEY_CAMPAIGN, else the one *.parley file here.",
)
JSON = click.Option(
    ["--json"], is_flag=True, expose_value=False, callback=_remember, help="Print one JSON value."
)


def glossary() -> str:
    def table(title: str, scale: type[Relationship] | type[Deal]) -> str:
        rows = (
            f"  {s.value:<12}{signed(s.modifier).replace('−', '-'):>4}  {s.meaning}" for s in scale
        )
        return "\n".join(["\b", title, *rows])

    return "\n\n".join(
        [
            table("Relationships (how an NPC regards a hero):", Relationship),
            table("Deals (as the NPC sees them):", Deal),
        ]
    )


def command(
    name: str,
    *params: click.Parameter,
    example: str,
    within: click.Group | None = None,
    scales: bool = False,
) -> Callable[[Body], click.Command]:
    """Make a command of a function, which gets only the options that were given."""

    def make(body: Body) -> click.Command:
        def run(**typed: Any) -> None:
            body(**{key: value for key, value in typed.items() if value not in (None, ())})

        made = click.Command(
            name,
            callback=run,
            params=[*params, CAMPAIGN, JSON],
            help=inspect.getdoc(body),
            epilog=f"\b\nExample:\n  parley {example}" + (f"\n\n{glossary()}" if scales else ""),
        )
        if within:
            within.add_command(made)
        else:
            TOP[name] = made
        return made

    return make


def family(name: str, about: str, example: str) -> click.Group:
    """A command that holds others."""
    made = TOP[name] = click.Group(
        name, help=about, params=[CAMPAIGN, JSON], epilog=f"\b\nExample:\n  parley {example}"
    )
    return made


def _complete_names(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from parley.cli.opening import opened
    from parley.table.words import fold, one_line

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
    return click.Option(
        flags.split(), metavar=metavar, multiple=many, help=about, shell_complete=complete
    )


def number(flags: str, about: str, many: bool = False) -> click.Option:
    return click.Option(flags.split(), type=int, metavar="N", multiple=many, help=about)


def flag(flags: str, about: str) -> click.Option:
    return click.Option(flags.split(), is_flag=True, default=None, help=about)


def word(flags: str, words: Any, about: str, many: bool = False) -> click.Option:
    """One of some words. The library reads it, so that every front end takes the same spellings."""
    return click.Option(
        flags.split(),
        metavar="WORD",
        multiple=many,
        help=f"{about}: {', '.join(words)}.",
        shell_complete=lambda ctx, param, typed: [w for w in words if w.startswith(typed.lower())],
    )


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
SIDE_MODIFIERS = text(
    "--modifier --mod -m modifiers",
    "One side's modifier, as in 'Mira=+2 evidence'.",
    "NAME=TEXT",
    many=True,
)
HOUSE = text("--house", "A house rule, for this command alone.", "KEY=VALUE", many=True)
PITCH: Params = [
    word("--deal", Deal, "The deal as the NPC sees it (even by default)"),
    MODIFIERS,
    text("--aid", "A hero who helps, or a helper's bonus.", "HERO", many=True),
    word("--believability", Believability, "Of a lie"),
]
TAKE = number("--take", "Take 5 or 10 in place of the die.")
CLAIM = word("--claim", Deal, "Lie, making the deal out to be")
DECIDES: Params = [
    word("--decides", ["led", "consensus", "alone"], "How a group decides"),
    text("--leader", "Who is in charge of a group.", "NPC"),
]
COMBAT = flag("--combat", "In combat: +10, and the NPC counts as an enemy.")
FALSE_PRETENSES = flag(
    "--false-pretenses --false-pretences false_pretenses", "A Bluff check comes first."
)
NUMBERS: Params = [
    number("--level", "With no campaign: the target's level."),
    number("--wisdom", "With no campaign: its Wisdom modifier."),
    word("--relationship", Relationship, "With no campaign"),
    number("--inclination", "With no campaign: -2, 0 or 2."),
    number("--bonus", "With no campaign: the hero's Diplomacy bonus."),
    number("--bluff", "With no campaign: the hero's Bluff, for a lie."),
    number("--sense-motive", "With no campaign: the target's bonus against a lie."),
]
WHICH_CLOCK: Params = [
    text("--goal", "Pick among several clocks by goal."),
    number("--clock", "Pick a clock by the number that `status` shows."),
]
EFFORT: Params = [
    word("--attribute", Attribute, "The hero's attribute"),
    text("--skill", "A fitting skill that the hero has: +2.", "SKILL"),
    flag("--advantage", "Roll two dice and keep the higher."),
    flag("--disadvantage", "Roll two dice and keep the lower."),
    MODIFIERS,
    text("--aid", "A hero who helps, which gives advantage.", "HERO", many=True),
    flag("--count-help", "Helpers give +1 each instead of advantage."),
    text("--tag tags", "A story tag: +2.", many=True),
    text("--weakness weaknesses", "A weakness tag: -2.", many=True),
]
