"""The frame of every command: its help, its example, and the options that all of them take."""

import inspect
from collections.abc import Callable
from typing import Any

import click

from parley.cli.glossary import write_glossary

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
    is_eager=True,
    callback=_remember,
    help="The campaign; else $PARLEY_CAMPAIGN, else the one *.parley file here.",
)
JSON = click.Option(
    ["--json"], is_flag=True, expose_value=False, callback=_remember, help="Print one JSON value."
)


class WithGlossary(click.Command):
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

        made = (WithGlossary if scales else click.Command)(
            name,
            callback=run,
            params=[*params, CAMPAIGN, JSON],
            help=inspect.getdoc(body),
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
    made = TOP[name] = click.Group(
        name, help=about, params=[CAMPAIGN, JSON], epilog=f"\b\nExample:\n  parley {example}"
    )
    return made
