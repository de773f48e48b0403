"""The `parley` command, which loads a subcommand only when it is called."""

import importlib
import io
import sys
from typing import Any

import click

from parley.cli.kit import CAMPAIGN, JSON, TOP, glossary
from parley.errors import ParleyError
from parley.table.words import one_line

# Each section of the help, with its commands and the modules that hold them.
SECTIONS = {
    "Start": {"demo": "files", "new": "files", "serve": "serve"},
    "Characters": {
        **dict.fromkeys(
            ["add", "edit", "rename", "remove", "group", "relate", "list", "show"], "cast"
        ),
        "import": "transfer",
    },
    "Diplomacy": dict.fromkeys(
        ["bargain", "counter", "changed", "reopen", "hostile", "befriend", "negotiate"], "diplomacy"
    ),
    "Social Combat": {"clock": "clocks"},
    "Luck and odds": {"spend": "luck", "refill": "luck", "odds": "odds", "advise": "odds"},
    "The table": {
        **dict.fromkeys(
            ["status", "scene", "advance", "note", "log", "undo", "redo", "house", "settings"],
            "table",
        ),
        **dict.fromkeys(["reveal", "hide", "announce", "players"], "secrets"),
    },
    "Files": {
        **dict.fromkeys(["export", "restore"], "transfer"),
        **dict.fromkeys(["backup", "check", "completion"], "files"),
    },
}
_MODULES = {name: module for section in SECTIONS.values() for name, module in section.items()}


class _Parley(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if (name := cmd_name.lower()) not in _MODULES:
            return None
        importlib.import_module(f"parley.cli.{_MODULES[name]}")
        return TOP[name]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in SECTIONS.items():
            with formatter.section(title):
                found = [(name, self.get_command(ctx, name)) for name in section]
                formatter.write_dl([(n.ljust(10), c.get_short_help_str(66)) for n, c in found if c])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ParleyError as error:
            from parley.cli.screen import complain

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
    epilog=glossary(),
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
