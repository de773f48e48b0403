"""Commands for what the players see of NPCs and checks."""

from typing import Any

from parley.cli.commands import command
from parley.cli.families import hide, reveal
from parley.cli.options import flag, number, relationship, who
from parley.cli.playing import play
from parley.world.cast.announcing import Announce
from parley.world.cast.retiring import RevealRetirement
from parley.world.cast.revealing import RevealNpc, RevealRelationship


@command("npc", who("npc", many=True), within=reveal, example="reveal npc Factor")
def reveal_npc(npc: tuple[str, ...]) -> None:
    """Make NPCs known."""
    play(RevealNpc(npc))


@command("npc", who("npc", many=True), within=hide, example="hide npc Voss")
def hide_npc(npc: tuple[str, ...]) -> None:
    """Hide NPCs, with their clocks, relationships and outcomes."""
    play(RevealNpc(npc, known=False))


@command(
    "relationship",
    who("hero"),
    who("npc"),
    relationship("--as shown", "Show this in place of the truth"),
    within=reveal,
    example="reveal relationship party Voss --as ally",
)
def reveal_relationship(**options: Any) -> None:
    """Show how an NPC regards a hero, or the `party`."""
    play(RevealRelationship(**options))


@command(
    "relationship", who("hero"), who("npc"), within=hide, example="hide relationship party Ilse"
)
def hide_relationship(hero: str, npc: str) -> None:
    """Hide how an NPC regards a hero, or the `party`."""
    play(RevealRelationship(hero, npc, "hidden"))


@command("retired", who("name"), within=reveal, example="reveal retired Factor")
def reveal_retired(name: str) -> None:
    """Tell the players that a character is dead or gone."""
    play(RevealRetirement(name))


@command("retired", who("name"), within=hide, example="hide retired Factor")
def hide_retired(name: str) -> None:
    """Hide that a character is dead or gone."""
    play(RevealRetirement(name, shown=False))


@command(
    "announce",
    number("--entry", "An earlier check, by its number in `log`."),
    flag("--terms", "Also tell them its topic and terms, and so its promises."),
    example="announce",
)
def announce(**options: Any) -> None:
    """Tell the players the latest check's outcome."""
    play(Announce(**options))
