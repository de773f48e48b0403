"""Commands for groups of NPCs and for deeds."""

from collections.abc import Sequence
from typing import Any

import click

from parley.cli.commands import Option, command, family
from parley.cli.diplomacy.options import DECIDES
from parley.cli.opening import opened
from parley.cli.options import flag, number, text, who
from parley.cli.playing import ask, play, show
from parley.cli.terminal import labelled, say
from parley.engine.reports import optional_lines
from parley.storage.store import Store
from parley.table.words import listed, some_of
from parley.world.factions.cards import DeedCard, deed_cards
from parley.world.factions.deeds import Deed, PreviewDeed, deeds_of
from parley.world.factions.editing import (
    AddGroup,
    EditGroup,
    JoinGroup,
    LeaveGroup,
    RemoveGroup,
    RenameGroup,
    SaveGroup,
    TieGroups,
)
from parley.world.factions.past_deeds import CatchUp
from parley.world.groups import GroupCard, group_card
from parley.world.names import group_named

group = family("group", "Groups and factions: their members, ties and deeds.", "group list")
NOTE = text("--note", "For your eyes only.")
MEMBERS = who("members", many=True)


@command(
    "add",
    who("name"),
    who("members", required=False, many=True),
    *DECIDES,
    NOTE,
    within=group,
    example="group add 'Salt Guild' Voss Factor --note 'Owns the road'",
)
def add_group(**options: Any) -> None:
    """Make a group, under a name that is not in use."""
    play(AddGroup(**options))


@command(
    "save",
    who("name"),
    MEMBERS,
    *DECIDES,
    within=group,
    example="group save Watch Voss Ilse --leader Voss",
)
def save_group(**options: Any) -> None:
    """Make a group, or give one these members in place of its own."""
    play(SaveGroup(**options))


@command("join", who("name"), MEMBERS, within=group, example="group join Council Voss")
def join_group(**options: Any) -> None:
    """Add NPCs to a group."""
    play(JoinGroup(**options))


@command("leave", who("name"), MEMBERS, within=group, example="group leave Council Ilse")
def leave_group(**options: Any) -> None:
    """Take NPCs out of a group."""
    play(LeaveGroup(**options))


@command(
    "edit", who("name"), NOTE, *DECIDES, within=group, example="group edit Council --decides alone"
)
def edit_group(**options: Any) -> None:
    """Change a group's note, or how it decides."""
    play(EditGroup(**options))


@command("rename", who("old"), who("new"), within=group, example="group rename Council Senate")
def rename_group(**options: Any) -> None:
    """Give a group another name."""
    play(RenameGroup(**options))


@command(
    "tie",
    who("first"),
    who("second"),
    Option("--as bond", "allies, rivals or none.", metavar="WORD", required=True),
    within=group,
    example="group tie Council Guild --as rivals",
)
def tie_groups(**options: Any) -> None:
    """Make two groups allies or rivals."""
    play(TieGroups(**options))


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
    def words(card: GroupCard) -> str:
        ties = optional_lines(allies=listed(card.allies), rivals=listed(card.rivals))
        return "; ".join([card.words, *(f"{tie.label}: {tie.text}" for tie in ties)])

    labelled([(each.name, words(each)) for each in cards] or [("Factions", "none")])


@command("show", who("name"), within=group, example="group show Council")
def show_group(name: str) -> None:
    """Show a group's members, note and ties."""
    with opened() as campaign:
        show(campaign.read(lambda store: group_card(store, group_named(store, name))), print_group)


def print_group(card: GroupCard) -> None:
    say((card.name, "bold"))
    lines = optional_lines(
        Members=listed(card.members) or "none",
        Decides=f"led by {card.leader}" if card.leader else card.decides,
        Allies=listed(card.allies),
        Rivals=listed(card.rivals),
        Note=card.note,
        Players="know of it" if card.shown else "do not know of it",
    )
    labelled((line.label, line.text) for line in lines)


@command("deeds", who("name", required=False), within=group, example="group deeds Council")
def list_deeds(name: str = "") -> None:
    """List the deeds that a group remembers, or that any does."""

    def cards(store: Store) -> list[DeedCard]:
        return deed_cards(store, deeds_of(store, group_named(store, name)) if name else None)

    with opened() as campaign:
        show(campaign.read(cards), print_deeds)


def print_deeds(cards: Sequence[DeedCard]) -> None:
    rows = []
    for card in cards:
        rows.append((str(card.number), f"“{card.text}”: {card.words}"))
        if card.on_offer:
            way = f"parley group catch-up --number {card.number}"
            rows.append(("", f"It can count for {some_of(card.on_offer)} too, with `{way}`."))
    labelled(rows or [("Deeds", "none")])


@command(
    "catch-up",
    who("name", required=False),
    number("--number", "Only this deed, as `group deeds` numbers it."),
    flag("--decline", "Let the deeds not count, and stop offering them."),
    within=group,
    example="group catch-up Voss",
)
def catch_up(**options: Any) -> None:
    """Let past deeds count for a later member or a new hero, or for all."""
    play(CatchUp(**options))


@command(
    "deed",
    click.Argument(["text"]),
    text("--pleases", "An NPC or a group that it pleases.", "NAME", many=True),
    text("--angers", "An NPC or a group that it angers.", "NAME", many=True),
    flag("--great", "Worth a whole step, and felt by a group's allies and rivals too."),
    text("--by", "Who did it; by default, the party.", "HERO"),
    flag("--dry-run", "Show who would move and why, and change nothing."),
    example="deed 'Found the missing salt' --pleases Council --angers Factor --great",
)
def deed(dry_run: bool = False, **options: Any) -> None:
    """Record a deed that pleases or angers NPCs and groups."""
    if dry_run:
        ask(PreviewDeed(**options), bare=False)
    else:
        play(Deed(**options))
