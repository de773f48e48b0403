"""Clocks and tries in words, as a GM would say them."""

from collections.abc import Iterator

from parley.engine.reports import Line
from parley.rulesets.social_combat.rows import SavedClock
from parley.social_combat import Clock, ClockState, TryResult
from parley.social_combat.d6 import Throw
from parley.storage.store import Store
from parley.table import Moment, Unit
from parley.table.terms import spelled, sum_of
from parley.table.time import length
from parley.table.words import counted, listed, pips
from parley.world.characters import Character


def title_of(store: Store, saved: SavedClock) -> str:
    hero = store.get(Character, saved.hero).name if saved.hero else "The party"
    goal = f" ({saved.goal})" if saved.goal else ""
    return f"{hero} against {store.get(Character, saved.npc).name}{goal}"


def thrown(throw: Throw) -> str:
    text = listed(map(str, throw.faces))
    if len(throw.faces) > 1:
        text += f" with {throw.edge}, keeping {throw.kept}"
    if throw.explosions:
        text += f", exploding into {listed(map(str, throw.explosions))}"
    if throw.confirming:
        text += f", then {listed(map(str, throw.confirming))} to confirm"
    return text


def throw_lines(result: TryResult) -> Iterator[Line]:
    # A lone die is already in the sum.
    if result.throw and (dice := thrown(result.throw)) != str(result.throw.kept):
        yield Line("Dice", dice)
    for bought in result.fate:
        yield Line("Fate", thrown(bought))


def own_d6(result: TryResult | None) -> str:
    if result is None:
        return ""
    parts = [f"{line.label}: {line.text}" for line in throw_lines(result)]
    return "; ".join([*parts, f"{sum_of(result.own)} = {spelled(result.own)}"])


def window_words(clock: Clock, now: Moment) -> str:
    """When the clock can next be tried, or how it ended."""
    if clock.state is not ClockState.RUNNING:
        return clock.state.replace("-", " ")
    opens = clock.next_window(now)
    if opens == now:
        text = "window open"
    elif clock.window.unit is Unit.SCENE:
        text = f"next window in scene {opens.scene}"
    else:
        text = f"next window in {length(opens.seconds - now.seconds)}"
    if clock.limit is not None:
        text += f", {counted(clock.limit - clock.tries, 'try', 'tries')} left"
    return text


def clock_line(clock: Clock, now: Moment) -> Line:
    return Line("Clock", f"{pips(clock.progress, clock.size)}; {window_words(clock, now)}")
