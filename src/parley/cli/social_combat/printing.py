"""Clocks, laid out for a terminal."""

from collections.abc import Sequence

from parley.cli.printing import heading
from parley.cli.terminal import labelled
from parley.rulesets.social_combat.cards import ClockCard
from parley.table.words import pips


def print_clocks(clocks: Sequence[ClockCard]) -> None:
    if clocks:
        heading("Clocks")
        labelled(
            (str(c.id), f"{c.title}: {pips(c.progress, c.size)}; defense {c.defense}; {c.when}")
            for c in clocks
        )
