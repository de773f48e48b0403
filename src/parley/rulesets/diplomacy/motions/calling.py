"""Calling a motion: a bargain with each member still to be asked, its odds and its call."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import Annotated, Any, ClassVar, TypedDict

from msgspec import field
from msgspec.structs import asdict, replace

from parley.diplomacy import MotionState, Speaker, Voter, call_motion
from parley.diplomacy.checks import taking_prohibitions
from parley.engine.answers import Answer, BarChart
from parley.engine.marks import DEAL, DICE, NAMES, Label
from parley.engine.reports import Line
from parley.engine.requests import Faces, HouseChanges
from parley.engine.seating import Billing, CallKind, Part
from parley.engine.turn import Turn
from parley.errors import ConflictError, LimitError, RuleError, enforce
from parley.odds import MotionOdds, chance_words, motion_odds
from parley.rulesets.diplomacy.bargain.action import Bargain, put_bargain
from parley.rulesets.diplomacy.bargain.report import BargainReport, Reply, Words
from parley.rulesets.diplomacy.bargain.talks import second_try_prohibitions
from parley.rulesets.diplomacy.calls import (
    aid_given,
    diplomacy_bonus,
    odds_facts,
    parts_in,
    with_faces,
)
from parley.rulesets.diplomacy.conversation import Conversation, Pitch, facing
from parley.rulesets.diplomacy.dice import dice_for
from parley.rulesets.diplomacy.motions.actions import OnMotion
from parley.rulesets.diplomacy.motions.votes import Count, Seat, ballot_of, count_of, motion_meant
from parley.storage.store import Store
from parley.table import HouseRules, limits
from parley.table.words import counted
from parley.world import names
from parley.world.audiences import Audience, check_nobody_missed
from parley.world.calls.stored_checks import whole_helpers, whole_hero
from parley.world.characters import Character, check_present, meet, who_is
from parley.world.groups import Decides, Group
from parley.world.names import check_members
from parley.world.secrecy.known import Known

_MOST_BARS = 16


class Appeal(OnMotion, frozen=True, kw_only=True):
    """How a hero speaks to the members. A call and its odds share these fields.

    The hero argues for the motion, unless `against` it.
    """

    hero: Annotated[str, NAMES]
    against: Annotated[bool, Label("Argues against it")] = False
    modifiers: Annotated[tuple[str, ...], Label("Modifiers")] = ()
    aid: Annotated[tuple[str, ...], NAMES, Label("Who helps")] = ()
    take: int | None = None

    def addressed(self, store: Store, count: Count) -> list[Character | Group]:
        return [count.group]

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
        npcs = tuple(seat.npc for seat in seats)
        seen = Known(store).seen_among(self.addressed(store, count))
        members = Audience(count.group.name, npcs, Decides.ALONE, seen=seen, is_one_npc=False)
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

    With `only`, just those members are lobbied. A `deal` stands in for each one's rating.
    `dice` has, by name, each helper's die and the
    one against each member; Parley rolls any that is left out. `roll` lists them all instead.
    """

    kind: ClassVar[str] = "motion/call"
    only: Annotated[tuple[str, ...], NAMES] = ()
    deal: Annotated[str | None, DEAL] = None
    roll: Annotated[Faces, DICE] = None
    dice: Annotated[dict[str, int], DICE] = {}
    seed: Annotated[int | None, DICE] = None
    secret: Annotated[bool, Label("In secret")] = False
    force: bool = False

    def apply(self, turn: Turn) -> CallReport:
        store, house = turn.store, turn.settings.house
        count, seats = self._asked(turn)
        talk, speaker, voters = self.before(store, count, seats, house)
        if not self.secret:
            check_nobody_missed(turn, self._expected(store, count), self.force)
        if self.deal:
            voters = [replace(each, deal=house.deal_ladder.read(self.deal)) for each in voters]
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
        words = Words(count.motion.topic, against=self.against)
        bargain = put_bargain(turn, talk, replies, words, stakes, self.secret)
        after = count_of(store, count.motion)
        if not self.only:
            asks = counted(len(seats), "member") + (" to vote against" if self.against else "")
            summary = f"{talk.hero.name} holds the vote on {after.title}, and asks {asks}."
            bargain = replace(bargain, summary=summary)
        bargain = replace(bargain, summary=bargain.summary + after.news)
        return CallReport(**asdict(bargain), **after.report_fields)

    def addressed(self, store: Store, count: Count) -> list[Character | Group]:
        return [count.group, *(names.npcs_or_groups(store, self.only) if self.only else [])]

    def _expected(self, store: Store, count: Count) -> Iterator[int]:
        """Those whom the players would look for in the roll."""
        asked = names.npcs_or_groups(store, self.only) if self.only else [count.group]
        for npc in Known(store).seen_among(asked):
            if self.only or ballot_of(store, count.motion, npc).vote is None:
                yield npc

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


class MotionOddsFacts(TypedDict):
    """`spread[n]` is the chance of exactly n votes for. `chances` are by member to be asked."""

    passes: Fraction
    passes_with_counters: Fraction
    sweeten: str | None
    gain: Fraction
    spread: tuple[Fraction, ...]
    chances: dict[str, Fraction]
    needs: int
    against: bool


class OddsOfMotion(Appeal, frozen=True, kw_only=True):
    """The chance that a motion passes if this hero calls it now."""

    kind: ClassVar[str] = "odds/motion"
    facts: ClassVar[Any] = MotionOddsFacts
    house: HouseChanges = {}

    def answer(self, store: Store, house: HouseRules) -> Answer:
        count = self.counted(store)
        talk, speaker, voters = self.before(store, count, count.to_ask(store), house)
        enforce(prohibitions(talk, speaker), force=False)
        tally, votes_for = count.tally, count.votes_for(store, taking=False)
        odds = motion_odds(
            voters,
            speaker,
            tally.needs,
            votes_for=votes_for,
            open_counters=count.votes_for(store, taking=True) - votes_for,
            against=self.against,
            house=house,
        )
        asked = [voter.target.name for voter in voters]
        facts = MotionOddsFacts(
            passes=odds.passes,
            passes_with_counters=odds.passes_with_counters,
            sweeten=None if odds.sweeten is None else asked[odds.sweeten],
            gain=odds.gain,
            spread=odds.spread,
            chances=dict(zip(asked, odds.chances, strict=True)),
            needs=tally.needs,
            against=self.against,
        )
        does = "argues against it" if self.against else "argues for it"
        when = f"if {talk.hero.name} {does}" if voters else "with nobody left to ask"
        summary = f"“{count.motion.topic}” passes {when}: {chance_words(odds.passes)}."
        lines = tuple(_lines(odds, voters, self.against, house))
        return Answer(summary, facts, lines, (_spread(odds, votes_for, tally.needs, self.against),))


def _lines(
    odds: MotionOdds, voters: Sequence[Voter], against: bool, house: HouseRules
) -> Iterator[Line]:
    countered = chance_words(odds.passes_with_counters)
    yield Line("With counter-offers", f"{countered}, if every one is taken")
    if odds.sweeten is not None:
        voter = voters[odds.sweeten]
        better = house.deal_ladder.better(house.deal_ladder.read(voter.deal))
        then = chance_words(odds.passes - odds.gain if against else odds.passes + odds.gain)
        then = f"it passes with only {then}" if against else then
        yield Line("Best to sweeten", f"{voter.target.name}: {then} if the deal is {better}")


def _spread(odds: MotionOdds, least: int, needs: int, against: bool) -> BarChart:
    """Many counts are put in bands, none of which has both a pass and a failure in it."""
    most = len(odds.spread) - 1
    width = ceil((most - least + 1) / _MOST_BARS)
    bands: dict[int, list[int]] = {}
    for votes in range(most, least - 1, -1):
        bands.setdefault((votes - needs) // width, []).append(votes)

    def label(band: list[int]) -> str:
        return f"{band[0]} for" if len(band) == 1 else f"{band[-1]} to {band[0]} for"

    chances = {label(b): sum((odds.spread[n] for n in b), Fraction()) for b in bands.values()}
    tones = tuple("good" if (place >= 0) != against else "bad" for place in bands)
    return BarChart(f"Votes, of which it needs {needs}", chances, tones)


class MotionCall(CallKind[CallMotion]):
    """The hero throws a d20 against each member who is asked."""

    action = CallMotion
    title = "appeal in the vote"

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

    def addressed(self, store: Store, check: CallMotion) -> Sequence[str]:
        return [each.name for each in check.addressed(store, check.counted(store))]

    def billing(self, store: Store, check: CallMotion) -> Billing:
        return Billing("Bargain", parts_in(store, check, self.npcs(store, check)))

    def bonus(self, store: Store, check: CallMotion, part: Part) -> str:
        return diplomacy_bonus(store, part, check.take)

    def help_given(self, store: Store, part: Part, faces: Sequence[int]) -> str:
        return aid_given(store, part, faces)

    def with_dice(
        self, store: Store, check: CallMotion, faces: Mapping[Part, Sequence[int]]
    ) -> CallMotion:
        seen = Known(store).seen_among(check.addressed(store, check.counted(store)))
        return with_faces(store, check, self.npcs(store, check), faces, seen)

    def odds(self, store: Store, check: CallMotion) -> str:
        passes = chance_words(odds_facts(store, OddsOfMotion, check)["passes"])
        return f"{passes} that it passes{' if everyone is asked' if check.only else ''}"
