"""The `parley` command, which loads a subcommand only when it is called."""

import importlib
import io
import sys
from typing import Any

import click

from parley.cli import (
    calls,
    cast,
    diplomacy,
    factions,
    files,
    importing,
    overview,
    social_combat,
    story,
    table_rules,
    timeline,
)
from parley.cli.commands import CAMPAIGN, JSON, TOP
from parley.cli.glossary import write_glossary
from parley.errors import ParleyError
from parley.table.words import one_line

# Each has `COMMANDS`: by section of the help, its commands and the modules that hold them.
_PARTS = (
    cast,
    factions,
    importing,
    diplomacy,
    social_combat,
    overview,
    story,
    timeline,
    calls,
    table_rules,
    files,
)
_SECTIONS = (
    "Start",
    "Characters",
    "Diplomacy",
    "Social Combat",
    "Luck and odds",
    "The story",
    "The table",
    "Files",
)


def _commands_in(section: str) -> list[str]:
    return list(dict.fromkeys(name for part in _PARTS for name in part.COMMANDS.get(section, ())))


def _modules_for(command: str) -> list[str]:
    """A command that holds others, such as `odds`, draws on several."""
    return [
        f"{part.__name__}.{commands[command]}"
        for part in _PARTS
        for commands in part.COMMANDS.values()
        if command in commands
    ]


class _Parley(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for section in _SECTIONS for name in _commands_in(section)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in _modules_for(name := cmd_name.lower()):
            importlib.import_module(module)
        return TOP.get(name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title in _SECTIONS:
            with formatter.section(title):
                found = [(name, self.get_command(ctx, name)) for name in _commands_in(title)]
                formatter.write_dl([(n.ljust(10), c.get_short_help_str(66)) for n, c in found if c])

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_glossary(ctx, formatter)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ParleyError as error:
            from parley.cli.printing import complain

            complain(error)
            ctx.exit(1)
        except click.UsageError as error:
            # click quotes what was typed as it is. The help for a bare group has lines of its own.
            if isinstance(error, click.exceptions.NoArgsIsHelpError):
                raise
            raise click.UsageError(one_line(error.format_message()), error.ctx) from None


@click.group(
    "parley",
    cls=_Parley,
    params=[CAMPAIGN, JSON],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="parley-rpg", message="parley %(version)s")
def parley() -> None:
    """The game master's tool for social encounters: Diplomacy and OSR+ Social Combat.

    New here? Try `parley demo`, then `parley serve`. Each command's --help has an example.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # On Windows click would otherwise expand ~, %…% and * inside names.
    parley(prog_name="parley", windows_expand_args=False)
