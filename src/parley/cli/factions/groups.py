"""Commands that save, list and remove groups."""

from collections.abc import Sequence
from typing import Any

from parley.cli.commands import command, family
from parley.cli.factions.options import DECIDES
from parley.cli.opening import opened
from parley.cli.options import who
from parley.cli.playing import play, show
from parley.cli.terminal import labelled
from parley.world.factions.membership import RemoveGroup, SaveGroup
from parley.world.groups import GroupCard

group = family("group", "Save, list and remove groups of NPCs.", "group list")


@command(
    "save",
    who("name"),
    who("members", many=True),
    *DECIDES,
    within=group,
    example="group save Watch Voss Ilse --leader Voss",
)
def save_group(**options: Any) -> None:
    """Save a group, to name in place of an NPC."""
    play(SaveGroup(**options))


@command("remove", who("name"), within=group, example="group remove Council")
def remove_group(name: str) -> None:
    """Forget a group; its members stay."""
    play(RemoveGroup(name))


@command("list", within=group, example="group list")
def list_groups() -> None:
    """List the saved groups."""
    with opened() as campaign:
        show(campaign.groups(), print_groups)


def print_groups(cards: Sequence[GroupCard]) -> None:
    labelled([(each.name, each.words) for each in cards] or [("Groups", "none")])
