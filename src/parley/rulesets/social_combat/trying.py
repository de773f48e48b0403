"""One try at a clock."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from parley.engine.reports import Line, Tone, optional_lines, sum_line
from parley.engine.requests import Faces
from parley.engine.turn import Turn
from parley.errors import BadInputError, Remedy, RuleError
from parley.odds import chance_words, check_chance
from parley.rulesets.social_combat.approaches import approach_of
from parley.rulesets.social_combat.choosing import Effort
from parley.rulesets.social_combat.clocks import check_running
from parley.rulesets.social_combat.reports import TryReport
from parley.rulesets.social_combat.rows import SavedClock
from parley.rulesets.social_combat.warnings import clock_warning
from parley.rulesets.social_combat.wording import (
    clock_line,
    own_d6,
    throw_lines,
    title_of,
    window_words,
)
from parley.social_combat import Approach, Attribute, Clock, ClockState, TryResult
from parley.social_combat.checks import try_check
from parley.table import limits
from parley.table.words import listed
from parley.world.aid import helpers_named, self_aid_prohibitions
from parley.world.awards import AWARDED, Award, check_no_dice
from parley.world.characters import Character, meet, who_is
from parley.world.sightings import fill_sighting, open_sighting


class Attempt(Struct, frozen=True):
    """What stays the same about a try however often fate is spent on it."""

    hero: Character
    clock: int
    before: Clock
    description: str
    sighting: int
    warning: str = ""


class TryClock(Effort, frozen=True, kw_only=True):
    """Try a clock. `next` first moves time to its window; `award` is success or failure."""

    kind: ClassVar[str] = "clock/try"
    description: str = ""
    next: bool = False
    duration: str | None = None
    roll: Faces = None
    total: int | None = None
    award: str | None = None
    seed: int | None = None
    force: bool = False

    def apply(self, turn: Turn) -> TryReport:
        store, house = turn.store, turn.settings.house
        saved = self.saved_clock(store)
        hero, npc = self.point_person(store, saved), store.get(Character, saved.npc)
        helpers = helpers_named(store, self.aid)
        check_running(turn, saved)
        if self.next:
            turn.move_to(saved.clock.next_window(turn.settings.now))
        barred = [*_window_prohibitions(turn, saved), *self.skill_prohibitions(hero)]
        turn.enforce([*barred, *self_aid_prohibitions(hero, helpers)], self.force)
        turn.set_duration(self.duration)
        stakes, warning, result = f"Defense {saved.defense}", "", None
        if self.award:
            check_no_dice(self.roll, self.total)
            success = Award(self.award) is Award.SUCCESS
        else:
            approach = self.approach(self._base(hero), helpers)
            result = try_check(approach, saved.defense, turn.dice(self.roll, self.seed), house)
            success = result.success
            if self.total is None:
                chance = check_chance(approach, saved.defense, house)
                stakes += f", chance {chance_words(chance)}"
                warning = "" if success else clock_warning(store, saved, chance)
        meet(turn, hero, npc, *(helper for helper in helpers if helper.id))
        held = None if turn.settings.auto_announce else saved.held or saved.clock
        store.put(replace(saved, held=held))
        sighting = open_sighting(turn, "Social Combat", hero, [npc], stakes)
        description = limits.short(self.description, "A description")
        attempt = Attempt(hero, saved.id, saved.clock, description, sighting, warning)
        return settle(turn, attempt, success, result)

    def _base(self, hero: Character) -> Approach:
        attribute = Attribute(self.attribute) if self.attribute else None
        if self.total is not None:
            return Approach(0, total=self.total)
        if attribute is None:
            raise BadInputError("A try needs an attribute.", f"Choose {listed(Attribute, 'or')}")
        return approach_of(hero, attribute, self.skill_of(hero))


def _window_prohibitions(turn: Turn, saved: SavedClock) -> Iterator[RuleError]:
    now = turn.settings.now
    if saved.clock.next_window(now) != now:
        when = window_words(saved.clock, now)
        yield RuleError(
            "window_closed",
            f"{title_of(turn.store, saved)} has had its try for this window; {when}.",
            "Move on to that window",
            remedy=Remedy(body={"next": True}, label="Go to that window"),
        )


def settle(turn: Turn, attempt: Attempt, success: bool, result: TryResult | None) -> TryReport:
    """Move the clock from where it stood before the try, whatever an earlier roll did to it."""
    now, hero = turn.settings.now, attempt.hero
    saved = turn.store.get(SavedClock, attempt.clock)
    npc = turn.store.get(Character, saved.npc)
    # A fate point is spent at the moment of its try, even if the try took time.
    amended = saved.clock.tries > attempt.before.tries
    clock = attempt.before.after(success, (amended and saved.clock.last_try) or now)
    turn.store.put(saved.with_clock(clock))
    critical = result and (result.critical_success or result.critical_failure)
    verdict = ("critical " if critical else "") + ("success" if success else "failure")
    fill_sighting(turn, attempt.sighting, dice=own_d6(result), outcome=verdict, clock=saved.id)
    ending = {
        ClockState.WON: f", and {npc.name} is won over",
        ClockState.OUT_OF_TRIES: ", and time is up",
    }
    lines = [
        *optional_lines(Approach=attempt.description),
        Line("Defense", str(saved.defense)),
    ]
    if result:
        lines += [
            *throw_lines(result),
            sum_line("Check", (*result.own, *result.added)),
        ]
    else:
        lines.append(AWARDED)
    goal = f" ({saved.goal})" if saved.goal else ""
    return TryReport(
        summary=f"{hero.name} works on {npc.name}{goal}: {verdict}{ending.get(clock.state, '')}.",
        lines=(*lines, clock_line(clock, now), *optional_lines(Warning=attempt.warning)),
        tone=Tone.GOOD if success else Tone.BAD,
        total=result.total if result else None,
        success=success,
        progress=clock.progress,
        size=clock.size,
        won=clock.state is ClockState.WON,
        state=clock.state,
        defense=saved.defense,
        hero=who_is(hero),
        npc=who_is(npc),
        goal=saved.goal,
        description=attempt.description,
        clock=saved.id,
        before=attempt.before,
        result=result,
        sighting=attempt.sighting,
        warning=attempt.warning,
    )
