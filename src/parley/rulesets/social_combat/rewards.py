"""The step up in the relationship that winning a clock offers."""

from typing import ClassVar

from msgspec.structs import replace

from parley.engine.follow_ups import Step
from parley.engine.reports import Report, Tone
from parley.engine.turn import Turn
from parley.errors import ConflictError, Remedy, RuleError
from parley.rulesets.social_combat.announced import unannounced_tries
from parley.rulesets.social_combat.choosing import OnClock
from parley.rulesets.social_combat.races import characters_in
from parley.rulesets.social_combat.rows import SavedClock
from parley.rulesets.social_combat.wording import side_name, title_of
from parley.social_combat import ClockState
from parley.storage.store import Store
from parley.world.characters import Character, check_present, party_of
from parley.world.standings import standing_of, step_relationship


class RewardWin(OnClock, frozen=True, kw_only=True):
    """Raise the NPC's relationship one step, to the hero who won this clock or to all the party."""

    kind: ClassVar[str] = "clock/reward"
    force: bool = False

    def candidates(self, store: Store) -> list[SavedClock]:
        won = [row for row in self.matches(store) if row.clock.state is ClockState.WON]
        return won[-1:] or super().candidates(store)

    def apply(self, turn: Turn) -> Report:
        store = turn.store
        row = self.chosen_clock(store)
        title = title_of(store, row)
        if row.clock.state is not ClockState.WON:
            raise ConflictError(f"That clock has not been won: {title}.")
        if row.rewarded:
            raise ConflictError(f"That win has had its step up: {title}.")
        check_present(*characters_in(store, row))
        npc, heroes = store.get(Character, row.npc), _winners(store, row)
        if not heroes:
            raise ConflictError(f"Only an NPC's relationship to a hero is kept: {title}.")
        watched = any(standing_of(store, npc, hero).shown for hero in heroes)
        if watched and unannounced_tries(store, row):
            early = RuleError(
                "win_unannounced",
                "The players see this relationship, so its rise would tell them of the win.",
                "Announce the tries first",
                remedy=Remedy("announce", label="Announce the latest check"),
            )
            turn.enforce([early], self.force)
        store.put(replace(row, rewarded=True))
        steps = [step_relationship(turn, npc, hero, up=True) for hero in heroes]
        return Report(summary=f"{'; '.join(steps)}.", tone=Tone.GOOD)


def reward_step(store: Store, row: SavedClock) -> Step | None:
    """The offer, while a win has not had it and some relationship can still rise."""
    if row.clock.state is not ClockState.WON or row.rewarded:
        return None
    npc, best = store.get(Character, row.npc), store.settings.house.relationship_ladder.easiest
    held = [standing_of(store, npc, hero).with_npc(npc) for hero in _winners(store, row)]
    if npc.retired or all(each.relationship == best for each in held):
        return None
    winner = side_name(store, row) if row.hero else "the party"
    return Step(f"Raise {npc.name}'s relationship to {winner} one step", RewardWin(clock=row.id))


def _winners(store: Store, row: SavedClock) -> list[Character]:
    """The heroes on the winning side, if an NPC is the one whom they won over."""
    npc = store.get(Character, row.npc)
    if npc.hero or npc.removed:
        return []
    return [hero for hero in party_of(store) if row.hero in (None, hero.id)]
