"""One line of warning when a clock is all but hopeless, with the best way round it."""

from fractions import Fraction

from parley.odds import chance_words, clock_odds, largest_clock
from parley.odds.wording import HOPELESS, WORTH_TRYING
from parley.rulesets.social_combat.approaches import best_way
from parley.rulesets.social_combat.rows import SavedClock
from parley.social_combat import Clock
from parley.storage.store import Store
from parley.world.characters import party_of


def horizon_of(clock: Clock) -> int:
    """How many windows a table will plausibly give a clock."""
    usual = max(20, 3 * clock.size)
    return usual if clock.limit is None else max(0, min(usual, clock.limit - clock.tries))


def clock_warning(store: Store, row: SavedClock, check: Fraction) -> str:
    clock, windows = row.clock, horizon_of(row.clock)
    won = clock_odds(check, clock.size, windows, clock.progress).won
    if won >= HOPELESS or not row.running:
        return ""
    warning = f"All but hopeless: {chance_words(won)} to win within {windows} tries."
    best = best_way(party_of(store), row.defense, store.settings.house)
    if best and best.chance > check:
        better = clock_odds(best.chance, clock.size, windows, clock.progress).won
        if better >= HOPELESS:
            return f"{warning} {best.hero} on {best.label} has {chance_words(better)}."
    if best and (size := largest_clock(best.chance, windows, WORTH_TRYING)):
        return f"{warning} A clock of {size} gives {best.hero} on {best.label} an even chance."
    return f"{warning} No hero or smaller clock mends that: it needs help, tags or fate."
