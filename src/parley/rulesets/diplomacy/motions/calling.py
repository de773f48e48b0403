"""Calling a motion: a bargain with each member who is still to be asked."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import field
from msgspec.structs import asdict, replace

from parley.diplomacy import MotionState, Speaker, Voter, call_motion
from parley.diplomacy.checks import taking_prohibitions
from parley.engine.requests import Faces
from parley.engine.turn import Turn
from parley.errors import ConflictError, LimitError, RuleError
from parley.odds import chance_words, motion_odds
from parley.rulesets.diplomacy.bargaining import Bargain
from parley.rulesets.diplomacy.conversations import Conversation, facing
from parley.rulesets.diplomacy.motions.actions import OnMotion
from parley.rulesets.diplomacy.motions.counting import Count, Seat, count_of, motion_meant
from parley.rulesets.diplomacy.pitches import Pitch
from parley.rulesets.diplomacy.replies import put_bargain
from parley.rulesets.diplomacy.reports import BargainReport, Reply, Words
from parley.rulesets.diplomacy.rolling import dice_for
from parley.rulesets.diplomacy.second_tries import second_try_prohibitions
from parley.storage.store import Store
from parley.table import HouseRules, limits
from parley.table.words import counted
from parley.world import names
from parley.world.audiences import Audience
from parley.world.characters import check_present, meet, who_is
from parley.world.factions.finding import check_members
from parley.world.groups import Decides
from parley.world.hidden_members import HiddenMembers, hidden_members


class Appeal(OnMotion, frozen=True, kw_only=True):
    """How a hero speaks to the members. A call and its odds share these fields."""

    hero: str
    modifiers: tuple[str, ...] = ()
    aid: tuple[str, ...] = ()
    take: int | None = None

    def hidden(self, store: Store, count: Count) -> HiddenMembers:
        return hidden_members([count.group])

    def before(
        self, store: Store, count: Count, seats: Sequence[Seat], house: HouseRules
    ) -> tuple[Conversation, Speaker, list[Voter]]:
        if len(seats) > limits.CROWD:
            raise LimitError(
                f"{len(seats):,} members are still to be asked, and a check takes at most"
                f" {limits.CROWD}.",
                "Lobby some of them, or set their votes, first",
            )
        hero = names.character(store, self.hero, hero=True)
        npcs, hidden = tuple(seat.npc for seat in seats), self.hidden(store, count)
        members = Audience(count.group.name, npcs, Decides.ALONE, hidden=hidden)
        talk = facing(store, hero, members, self.aid, house)
        speaker = Pitch(modifiers=self.modifiers, take=self.take).speaker(talk)
        deals, stored = house.deal_ladder, store.settings.house.deal_ladder
        voters = [
            Voter(talk.target(npc), deals.carried(stored.read(ballot.deal), stored))
            for npc, ballot in seats
        ]
        return talk, speaker, voters


def prohibitions(talk: Conversation, speaker: Speaker) -> list[RuleError]:
    return [*talk.aid_prohibitions(), *taking_prohibitions(speaker, False, talk.house)]


class CallReport(BargainReport, frozen=True, kw_only=True, tag="bargain"):
    """A bargain with each member who was asked, and the tally as it stands afterwards."""

    votes_for: int = field(name="for")
    against: int
    undecided: int
    needs: int
    state: MotionState
    motion: int


class CallMotion(Appeal, frozen=True, kw_only=True):
    """Roll for each member who has no vote, has not heard the motion and will still talk.

    With `only`, just those members are lobbied. `dice` has, by name, each helper's die and the
    one against each member; Parley rolls any that is left out. `roll` lists them all instead.
    """

    kind: ClassVar[str] = "motion/call"
    only: tuple[str, ...] = ()
    roll: Faces = None
    dice: dict[str, int] = {}
    seed: int | None = None
    force: bool = False

    def apply(self, turn: Turn) -> CallReport:
        store, house = turn.store, turn.settings.house
        count, seats = self._asked(turn)
        talk, speaker, voters = self.before(store, count, seats, house)
        turn.enforce(prohibitions(talk, speaker), self.force)
        rolling = Bargain(
            roll=self.roll, seed=self.seed, dice=self.dice, take=self.take, aid=self.aid
        )
        dice = dice_for(turn, rolling, talk, lying=False)
        results = call_motion(voters, speaker, dice, house=house, force=True)
        replies = [
            Reply(npc.name, (who_is(npc),), result)
            for (npc, _), result in zip(seats, results, strict=True)
        ]
        chances = motion_odds(voters, speaker, 0, house=house).chances
        stakes = [
            f"Difficulty {result.difficulty}, chance {chance_words(chance)}"
            for result, chance in zip(results, chances, strict=True)
        ]
        meet(turn, *(helper for helper in talk.helpers if helper.id))
        bargain = put_bargain(turn, talk, replies, Words(count.motion.topic), stakes)
        after = count_of(store, count.motion)
        if not self.only:
            summary = f"{talk.hero.name} calls the motion {after.title}, and asks"
            bargain = replace(bargain, summary=f"{summary} {counted(len(seats), 'member')}.")
        bargain = replace(bargain, summary=bargain.summary + after.news)
        return CallReport(**asdict(bargain), **after.report_fields)

    def hidden(self, store: Store, count: Count) -> HiddenMembers:
        named = names.npcs_or_groups(store, self.only) if self.only else []
        return hidden_members([count.group, *named])

    def _asked(self, turn: Turn) -> tuple[Count, list[Seat]]:
        store = turn.store
        named = names.members(store, self.only) if self.only else []
        count = count_of(store, motion_meant(store, self.about, self.group, named))
        if not named:
            if not (seats := count.to_ask(store)):
                raise ConflictError(f"Nobody is left to ask. {count.words}.")
            return count, seats
        check_present(*named)
        check_members(count.group, named)
        turn.enforce(second_try_prohibitions(store, named, count.motion.topic, False), self.force)
        ids = {npc.id for npc in named}
        return count, [seat for seat in count.seats if seat.npc.id in ids]
