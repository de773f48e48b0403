"""Commands that show the players a group, its members or its ties, and hide them again."""

from typing import Any

from parley.cli.commands import command
from parley.cli.families import hide, reveal
from parley.cli.options import who
from parley.cli.playing import play
from parley.world.factions.secrets import RevealGroup, RevealMembers, RevealTie

MEMBERS = who("name"), who("members", required=False, many=True)
PAIR = who("first"), who("second")


@command("group", who("name"), within=reveal, example="reveal group Council")
def reveal_group(name: str) -> None:
    """Show a group's name. Its members and ties are shown by themselves."""
    play(RevealGroup(name))


@command("group", who("name"), within=hide, example="hide group Council")
def hide_group(name: str) -> None:
    """Hide a group, with its members and ties."""
    play(RevealGroup(name, shown=False))


@command("members", *MEMBERS, within=reveal, example="reveal members Council Orrow")
def reveal_members(**options: Any) -> None:
    """Show that NPCs are in a group: those named, or all whom the players know."""
    play(RevealMembers(**options))


@command("members", *MEMBERS, within=hide, example="hide members Council")
def hide_members(**options: Any) -> None:
    """Hide that NPCs are in a group: those named, or all."""
    play(RevealMembers(**options, shown=False))


@command("tie", *PAIR, within=reveal, example="reveal tie Council Guild")
def reveal_tie(**options: Any) -> None:
    """Show that two groups are allies or rivals."""
    play(RevealTie(**options))


@command("tie", *PAIR, within=hide, example="hide tie Council Guild")
def hide_tie(**options: Any) -> None:
    """Hide the tie between two groups."""
    play(RevealTie(**options, shown=False))
