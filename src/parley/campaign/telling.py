"""Checks in words, as a GM would say them."""

from collections.abc import Iterator

from parley.campaign.reports import Line
from parley.diplomacy import Check, Friendship, LieResult
from parley.diplomacy.befriending import FAILURES_TO_FALL, SUCCESSES_TO_RISE
from parley.social_combat import Clock, ClockState, Throw, TryResult
from parley.table import Moment, Term, Unit
from parley.table.terms import signed, spelled, sum_of
from parley.table.time import length
from parley.table.words import counted, listed

AWARDED = Line("Check", "none: the GM awards this for the roleplay")


def pips(filled: int, size: int) -> str:
    count = f"{filled} of {size}"
    return f"{'●' * filled}{'○' * (size - filled)} {count}" if size <= 24 else count


def counts(friendship: Friendship) -> str:
    return (
        f"successes {pips(friendship.successes, SUCCESSES_TO_RISE)},"
        f" failures {pips(friendship.failures, FAILURES_TO_FALL)}"
    )


def sum_line(label: str, terms: tuple[Term, ...]) -> Line:
    return Line(label, f"{sum_of(terms)} = {spelled(terms)}")


def margin_line(margin: int) -> Line:
    return Line("Margin", signed(margin) if margin else "0")


def lie_lines(lie: LieResult | None) -> Iterator[Line]:
    if lie:
        yield sum_line("Bluff", lie.terms)
        yield sum_line("Against", lie.difficulty_terms)
        yield Line("The lie", "holds" if lie.held else "is seen through")


def aid_lines(check: Check | None) -> Iterator[Line]:
    for aid in check.aid if check else ():
        gives = signed(aid.gives) if aid.gives else "nothing"
        yield Line("Aid", f"{aid.name} rolls {aid.die}, total {aid.total}, and gives {gives}")


def check_lines(check: Check | None, label: str = "Check") -> Iterator[Line]:
    if check is None:
        yield AWARDED
        return
    if check.rerolls:
        first = f"the first roll was {check.die}" if check.die else "the first was called out"
        yield Line("Conviction", f"rerolled {listed(map(str, check.rerolls))}; {first}")
    yield sum_line(label, (*check.own, *check.added))


def own_dice(check: Check | None, lie: LieResult | None = None) -> str:
    """What the players saw fall, and can add up from their own sheets."""
    if check is None:
        return ""
    parts = [f"Bluff {lie.total} = {spelled(lie.terms)}"] if lie else []
    parts += [f"{aid.name} aids with {aid.total}" for aid in check.aid]
    if check.rerolls:
        faces = [face for face in (check.die, *check.rerolls) if face]
        parts.append(f"Conviction: rolled {', then '.join(map(str, faces))}")
    return "; ".join([*parts, f"{sum_of(check.own)} = {spelled(check.own)}"])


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


def optional(**texts: str) -> Iterator[Line]:
    """A line for each text that is not empty."""
    return (Line(label, text) for label, text in texts.items() if text)
