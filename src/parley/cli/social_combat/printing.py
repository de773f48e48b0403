"""Clocks and downtime, laid out for a terminal."""

from collections.abc import Sequence

from parley.cli.printing import heading
from parley.cli.terminal import labelled, say
from parley.rulesets.social_combat.cards import ClockCard
from parley.rulesets.social_combat.downtime import DowntimeCard
from parley.table.words import pips


def print_clocks(clocks: Sequence[ClockCard]) -> None:
    if clocks:
        heading("Clocks")
        labelled((str(clock.id), _words(clock)) for clock in clocks)


def _words(clock: ClockCard) -> str:
    count = pips(clock.progress, clock.size)
    turn = "; next to try in its race" if clock.turn else ""
    return f"{clock.title}: {count}; defense {clock.defense}; {clock.when}{turn}"


def print_downtime(card: DowntimeCard | None) -> None:
    say(f"Downtime: {card.words}." if card else "No downtime is under way.")
