"""The `parley` command, which loads a subcommand only when it is called."""

import errno
import importlib
import io
import sys

import click

from parley.cli.commands import CAMPAIGN, JSON, TOP, Strict, printing_flag, write_glossary
from parley.errors import ParleyError, abridged
from parley.table.words import one_line

# By section of the help: the module that holds each command.
_SECTIONS = {
    "Start": {"open": "serving", "demo": "files", "new": "files", "serve": "serving"},
    "Characters": {
        **dict.fromkeys(["add", "edit", "rename", "retire", "unretire", "remove"], "cast"),
        **dict.fromkeys(["list", "show", "refill", "relate", "reason", "hostile"], "cast"),
        **dict.fromkeys(["fact", "mask", "unmask"], "people"),
        "read": "reading",
        "group": "factions",
        "import": "importing",
        "promise": "story",
        "lie": "story",
    },
    "Diplomacy": {
        "motion": "diplomacy.motions",
        "bargain": "diplomacy.bargain",
        **dict.fromkeys(["offer", "counter", "changed", "reopen"], "diplomacy.checks"),
        **dict.fromkeys(["befriend", "negotiate", "combat", "stance"], "diplomacy.checks"),
    },
    "Social Combat": {"clock": "social_combat", "downtime": "social_combat"},
    "Luck and odds": {
        "odds": "diplomacy.odds",
        "spend": "diplomacy.checks",
        "advise": "diplomacy.odds",
    },
    "The story": {
        "deed": "factions",
        **dict.fromkeys(["scene", "enter", "exit", "advance", "note", "share", "log"], "timeline"),
    },
    "The table": {
        **dict.fromkeys(["reveal", "hide", "untold", "announce", "players"], "secrets"),
        **dict.fromkeys(["status", "undo", "redo"], "status"),
        "correct": "corrections",
        "call": "calls",
        "house": "house_rules",
        "settings": "house_rules",
    },
    "Files": {
        "export": "exporting",
        **dict.fromkeys(["restore", "backup", "set-aside", "check", "completion"], "files"),
    },
}
_MODULES = {name: module for section in _SECTIONS.values() for name, module in section.items()}
# A command that holds others can draw on more modules.
_MORE_MODULES = {
    "odds": ("diplomacy.motions", "social_combat", "reading"),
    **dict.fromkeys(["spend", "advise"], ("social_combat",)),
    **dict.fromkeys(["reveal", "hide"], ("social_combat", "people")),
}


class _Parley(Strict, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if (name := cmd_name.lower()) not in _MODULES:
            return None
        for module in (_MODULES[name], *_MORE_MODULES.get(name, ())):
            importlib.import_module(f"parley.cli.{module}")
        return TOP[name]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in _SECTIONS.items():
            with formatter.section(title):
                found = [(name, self.get_command(ctx, name)) for name in names]
                formatter.write_dl([(n.ljust(10), c.get_short_help_str(66)) for n, c in found if c])

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_glossary(ctx, formatter)

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
            # Python's own last flush can drop what it cannot write, and still report success.
            print(end="", flush=True)
        except ParleyError as error:
            from parley.cli.printing import complain

            complain(error)
            ctx.exit(1)
        except click.UsageError as error:
            # click quotes what was typed as it is. The help for a bare group has lines of its own.
            if isinstance(error, click.exceptions.NoArgsIsHelpError):
                raise
            raise click.UsageError(abridged(one_line(error.format_message())), error.ctx) from None


def _version(ctx: click.Context) -> str:
    from importlib.metadata import version

    return f"parley {version('parley-rpg')}"


@click.group(
    "parley",
    cls=_Parley,
    params=[CAMPAIGN, JSON, printing_flag("--version", "Show the version and exit.", _version)],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
def parley() -> None:
    """The game master's tool for social encounters: Diplomacy and OSR+ Social Combat.

    New here? Try `parley demo`, then `parley serve`. Each command's --help has an example.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        # On Windows click would otherwise expand ~, %…% and * inside names.
        parley(prog_name="parley", windows_expand_args=False)
    except OSError as fault:
        if fault.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        # Else Python would try it once more on the way out.
        sys.stdout = None
        sys.exit("The output is cut short, because the disk is full. Any action was still played.")
