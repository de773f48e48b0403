"""The frame of every command: its help, its example, and the options that all of them take."""

from collections.abc import Callable
from typing import Any

import click
from msgspec.structs import asdict

from parley.errors import ParleyError
from parley.table.house import STANDARD, HouseRules
from parley.table.ladders import Ladder
from parley.table.terms import signed

Body = Callable[..., None]
Params = list[click.Parameter]
# The top-level commands of the modules loaded so far.
TOP: dict[str, click.Command] = {}


def _remember(ctx: click.Context, param: click.Parameter, value: object) -> None:
    # These options can stand before a command's name as well as after it.
    if value and ctx.meta.setdefault(f"parley.{param.name}", value) != value:
        raise _repeated(param, ctx)


def _repeated(option: click.Parameter, ctx: click.Context) -> click.UsageError:
    return click.UsageError(f"{option.opts[0]} takes one value. Give it once.", ctx)


class Option(click.Option):
    """Its help is one line, which spares click the loading of `inspect` to tidy it."""

    def __init__(self, flags: str, about: str, **settings: Any) -> None:
        super().__init__(flags.split(), **settings)
        self.help = about


def printing_flag(flags: str, about: str, text: Callable[[click.Context], str]) -> Option:
    """One that prints a text in place of running the command."""

    def answer(ctx: click.Context, param: click.Parameter, is_given: bool) -> None:
        if is_given and not ctx.resilient_parsing:
            click.echo(text(ctx))
            ctx.exit()

    return Option(flags, about, is_flag=True, expose_value=False, is_eager=True, callback=answer)


CAMPAIGN = Option(
    "--campaign",
    "The campaign; else $PARLEY_CAMPAIGN, else the one *.parley file here.",
    metavar="FILE",
    expose_value=False,
    is_eager=True,
    callback=_remember,
    shell_complete=lambda *asked: click.Path().shell_complete(*asked),
)
JSON = Option(
    "--json", "Print one JSON value.", is_flag=True, expose_value=False, callback=_remember
)
_HELP = printing_flag("-h --help", "Show this message and exit.", click.Context.get_help)


def _switched_off(ctx: click.Context) -> set[str]:
    return {key for key, value in asdict(house_in_use(ctx)).items() if value is False}


class Strict(click.Command):
    """It refuses an option that takes one value and is given two, where click keeps the last."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option in given:
            takes_one = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
            if takes_one and given.count(option) > 1 and not ctx.resilient_parsing:
                raise _repeated(option, ctx)
        return super().parse_args(ctx, args)

    def get_help_option(self, ctx: click.Context) -> click.Option:
        return _HELP


class _Command(Strict):
    """Its help leaves out an option that is named for a house rule which is off."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        off = _switched_off(ctx)
        options = (each for each in self.get_params(ctx) if isinstance(each, click.Option))
        records = (each.get_help_record(ctx) for each in options if each.name not in off)
        with formatter.section("Options"):
            formatter.write_dl([record for record in records if record])


class _Family(Strict, click.Group):
    """Its help leaves out a command that is named for a house rule which is off."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(set(self.commands) - _switched_off(ctx))

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if _switched_off(ctx).isdisjoint((self.epilog or "").split()):
            super().format_epilog(ctx, formatter)


class _WithGlossary(_Command):
    """A command whose help ends with the campaign's ladders."""

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_epilog(ctx, formatter)
        write_glossary(ctx, formatter)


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

        made = (_WithGlossary if scales else _Command)(
            name,
            callback=run,
            params=[*params, CAMPAIGN, JSON],
            help=body.__doc__,
            epilog=f"\b\nExample:\n  parley {example}",
        )
        if within:
            within.add_command(made)
        else:
            TOP[name] = made
        return made

    return make


def family(name: str, about: str, example: str) -> click.Group:
    """A command that holds others."""
    made = TOP[name] = _Family(
        name, help=about, params=[CAMPAIGN, JSON], epilog=f"\b\nExample:\n  parley {example}"
    )
    return made


def house_in_use(ctx: click.Context) -> HouseRules:
    """Those of the campaign that the command would open, or else the book's."""
    from parley.cli.opening import campaign_path
    from parley.storage.file import peek_at_settings

    try:
        path = campaign_path(ctx)
    except (ParleyError, OSError):
        return STANDARD
    # Many options of one page of help ask.
    if (key := f"parley.settings {path}") not in ctx.meta:
        ctx.meta[key] = peek_at_settings(path) if path else None
    return ctx.meta[key].house if ctx.meta[key] else STANDARD


def write_glossary(ctx: click.Context, formatter: click.HelpFormatter) -> None:
    house = house_in_use(ctx)
    tables = [
        _table("Relationships (how an NPC regards a hero):", house.relationship_ladder),
        _table("Deals (as the NPC sees them):", house.deal_ladder),
    ]
    with formatter.indentation():
        for table in tables:
            formatter.write_paragraph()
            formatter.write_text(table)


def _table(title: str, ladder: Ladder) -> str:
    width = max(12, *map(len, ladder))
    rows = (
        f"  {rung.name:<{width}}{signed(rung.modifier).replace('−', '-'):>4}  {rung.meaning}"
        for rung in ladder.rungs
    )
    return "\n".join(["\b", title, *map(str.rstrip, rows)])


odds = family("odds", "Exact odds, from the campaign or bare numbers.", "odds bargain Mira Voss")
advise = family("advise", "Whom to send, what to offer, and when.", "advise deal Voss")
spend = family("spend", "Spend a point on the latest check.", "spend conviction")
reveal = family("reveal", "Show players an NPC, a relationship or a clock.", "reveal npc Factor")
hide = family("hide", "Hide one again.", "hide npc Voss")
exports = family(
    "export", "Export the campaign, cast, grid, recap or notes.", "export cast cast.csv"
)
