"""Commands for what the players see."""

from typing import Any

from parley import campaign
from parley.cli import screen
from parley.cli.kit import WHICH_CLOCK, command, family, flag, number, who, word
from parley.cli.opening import opened
from parley.cli.playing import play, show
from parley.diplomacy import Relationship

reveal = family("reveal", "Show players an NPC, a relationship or a clock.", "reveal npc Factor")
hide = family("hide", "Hide one again.", "hide npc Voss")
_CLOCK = [who("hero", required=False), who("npc", required=False), *WHICH_CLOCK]


@command("npc", who("npc", many=True), within=reveal, example="reveal npc Factor")
def reveal_npc(npc: tuple[str, ...]) -> None:
    """Make NPCs known."""
    play(campaign.RevealNpc(npc))


@command("npc", who("npc", many=True), within=hide, example="hide npc Voss")
def hide_npc(npc: tuple[str, ...]) -> None:
    """Hide NPCs, with their clocks, relationships and outcomes."""
    play(campaign.RevealNpc(npc, known=False))


@command(
    "relationship",
    who("hero"),
    who("npc"),
    word("--as shown", Relationship, "Show this in place of the truth"),
    within=reveal,
    example="reveal relationship party Voss --as ally",
)
def reveal_relationship(**options: Any) -> None:
    """Show how an NPC regards a hero, or the `party`."""
    play(campaign.RevealRelationship(**options))


@command(
    "relationship", who("hero"), who("npc"), within=hide, example="hide relationship party Ilse"
)
def hide_relationship(hero: str, npc: str) -> None:
    """Hide how an NPC regards a hero, or the `party`."""
    play(campaign.RevealRelationship(hero, npc, "hidden"))


@command(
    "clock",
    *_CLOCK,
    flag("--name-only", "Show the goal, not the progress."),
    within=reveal,
    example="reveal clock party Orrow --name-only",
)
def reveal_clock(name_only: bool = False, **options: Any) -> None:
    """Show a clock."""
    play(campaign.RevealClock(shown="name" if name_only else "full", **options))


@command("clock", *_CLOCK, within=hide, example="hide clock party Orrow")
def hide_clock(**options: Any) -> None:
    """Hide a clock."""
    play(campaign.RevealClock(shown="hidden", **options))


@command(
    "announce", number("--entry", "An earlier check, by its number in `log`."), example="announce"
)
def announce(**options: Any) -> None:
    """Tell the players the latest check's outcome."""
    play(campaign.Announce(**options))


@command("players", example="players")
def players() -> None:
    """Show what the players can see."""
    with opened() as book:
        show(book.player_view(), screen.players)
