"""The vote on a motion, or the lobbying of some members, as a call."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from parley.engine.seating import Billing, CallKind, Part, Setting
from parley.odds import chance_words
from parley.rulesets.diplomacy.calls.fields import (
    DICE_FIELDS,
    HELP_SETTINGS,
    odds_facts,
)
from parley.rulesets.diplomacy.calls.shares import (
    diplomacy_bonus,
    parts_in,
    with_faces,
)
from parley.rulesets.diplomacy.motions.calling import CallMotion
from parley.rulesets.diplomacy.motions.odds import OddsOfMotion
from parley.storage.store import Store
from parley.world import names
from parley.world.calls.naming import whole_helpers, whole_hero


class MotionCall(CallKind[CallMotion]):
    """The hero throws a d20 against each member who is asked."""

    action = CallMotion
    title = "call of the vote"
    dice_fields = DICE_FIELDS
    name_fields = frozenset(["hero", "aid", "only", "group"])

    def pinned(self, store: Store, check: CallMotion) -> CallMotion:
        count = check.counted(store)
        only = names.npcs_or_groups(store, check.only) if check.only else []
        return replace(
            check,
            about=count.motion.topic,
            group=count.group.name,
            hero=whole_hero(store, check.hero),
            aid=whole_helpers(store, check.aid),
            only=tuple(each.name for each in only),
        )

    def npcs(self, store: Store, check: CallMotion) -> tuple[int, ...]:
        if check.only:
            return tuple(npc.id for npc in names.members(store, check.only))
        return tuple(seat.npc.id for seat in check.counted(store).to_ask(store))

    def hidden(self, store: Store, check: CallMotion) -> Collection[int]:
        return check.hidden(store, check.counted(store)).npcs

    def billing(self, store: Store, check: CallMotion) -> Billing:
        return Billing("Bargain", parts_in(store, check, self.npcs(store, check)))

    def bonus(self, store: Store, check: CallMotion, part: Part) -> str:
        return diplomacy_bonus(store, part, check.take)

    def with_dice(
        self, store: Store, check: CallMotion, faces: Mapping[Part, Sequence[int]]
    ) -> CallMotion:
        return with_faces(store, check, self.npcs(store, check), faces, self.hidden(store, check))

    def odds(self, store: Store, check: CallMotion) -> str:
        passes = chance_words(odds_facts(store, OddsOfMotion, check)["passes"])
        return f"{passes} that it passes{' if everyone is asked' if check.only else ''}"

    def settings(self, store: Store) -> Sequence[Setting]:
        return HELP_SETTINGS
