"""Bargaining in a campaign."""

from collections.abc import Sequence
from typing import ClassVar

from parley.diplomacy import BargainResult, Outcome
from parley.diplomacy.bargaining import awarded, bargain_with_each, proposed
from parley.diplomacy.checks import taking_prohibitions
from parley.engine.requests import Faces
from parley.engine.turn import Turn
from parley.errors import BadInputError
from parley.odds import chance_words
from parley.odds.bargains import chance_against
from parley.rulesets.diplomacy.bargain_wording import bargain_report
from parley.rulesets.diplomacy.conversations import Conversation
from parley.rulesets.diplomacy.pitches import BargainPitch, Numbers
from parley.rulesets.diplomacy.replies import put_bargain
from parley.rulesets.diplomacy.reports import BargainReport, Reply, Words
from parley.rulesets.diplomacy.rolling import check_nothing_rolled, dice_for, with_uncounted
from parley.rulesets.diplomacy.second_tries import second_try_prohibitions
from parley.table import limits
from parley.table.words import fold
from parley.world.awards import Award
from parley.world.characters import meet, who_is
from parley.world.story.due_dates import read_due, time_allowed

_PLAIN_AWARDS = {Award.SUCCESS.value: Outcome.ACCEPTED, Award.FAILURE.value: Outcome.REFUSED}


class Bargain(BargainPitch, frozen=True, kw_only=True):
    """Put a deal to an NPC or a group.

    `about` is the topic, by which a second try is known. Once the bargain is struck, `offer` and
    `ask` become promises, which are `due` at a time such as `day 12`, or `3 days` from then.

    `die` is the hero's d20. `dice` has, by name, each helper's and the one against each NPC who
    decides alone. `bluff_die` and `npc_die` are the two of a lie. Parley rolls any that is left
    out. `roll` lists them all instead. `award` is success, failure or one of the four outcomes,
    in place of a check.
    """

    kind: ClassVar[str] = "bargain"
    about: str = ""
    offer: str = ""
    ask: str = ""
    due: str | None = None
    duration: str | None = None
    roll: Faces = None
    die: int | None = None
    dice: dict[str, int] = {}
    bluff_die: int | None = None
    npc_die: int | None = None
    total: int | None = None
    bluff_total: int | None = None
    award: str | None = None
    seed: int | None = None
    force: bool = False

    def apply(self, turn: Turn) -> BargainReport:
        turn.set_duration(self.duration)
        store, words = turn.store, self._words(turn)
        talk = self.conversation(store)
        combat = self.in_combat(store, talk)
        prohibitions = second_try_prohibitions(store, talk.audience.npcs, words.about, combat)
        turn.enforce(prohibitions, self.force)
        replies = self._replies(turn, talk, combat)
        meet(turn, *(helper for helper in talk.helpers if helper.id))
        stakes = self._stakes(talk, replies)
        return with_uncounted(put_bargain(turn, talk, replies, words, stakes), self, talk)

    def between(self, turn: Turn, numbers: Numbers) -> BargainReport:
        """The same check on bare numbers, with nothing remembered."""
        if self.due:
            raise BadInputError("A due date needs a campaign to keep it.", "Name a hero and an NPC")
        talk = self.conversation(turn.store, numbers, turn.settings.house)
        replies = self._replies(turn, talk, bool(self.combat))
        report = bargain_report(who_is(talk.hero), replies, replies[0], self._words(turn))
        return with_uncounted(report, self, talk)

    def _words(self, turn: Turn) -> Words:
        return Words(
            limits.short(self.about, "A topic", limits.NAME),
            limits.short(self.offer, "The offer"),
            limits.short(self.ask, "The request"),
            read_due(turn.ends_at, self.due),
            time_allowed(self.due),
        )

    def _replies(self, turn: Turn, talk: Conversation, combat: bool) -> list[Reply]:
        if self.award:
            results = self._awarded(talk, self.award, combat)
        else:
            results = self._rolled(turn, talk, combat)
        return [
            Reply(
                part.name,
                tuple(map(who_is, part.npcs)),
                result,
                leader=part.leader.id if part.leader else None,
                believed=self._is_believed(result),
            )
            for part, result in zip(talk.audience.parts(), results, strict=True)
        ]

    def _is_believed(self, result: BargainResult) -> bool:
        if result.lie:
            return result.lie.held
        # Ruling: where the GM awards a deal or a counter-offer to a liar, the lie has held.
        return bool(self.claim) and result.outcome in (Outcome.ACCEPTED, Outcome.COUNTER_OFFER)

    def _awarded(self, talk: Conversation, award: str, combat: bool) -> Sequence[BargainResult]:
        check_nothing_rolled(self)
        outcome = _PLAIN_AWARDS.get(fold(award)) or Outcome(award)
        true_deal = talk.house.deal_ladder.read(self.deal)
        deal = self.claim or true_deal
        return [
            awarded(proposed(target, deal, None, True, combat, talk.house), outcome, talk.house)
            for target in talk.targets(combat)
        ]

    def _rolled(self, turn: Turn, talk: Conversation, combat: bool) -> Sequence[BargainResult]:
        targets = talk.targets(combat)
        speaker, lie = self.speaker(talk, self.total), self.lie(talk, self.bluff_total)
        turn.enforce(talk.aid_prohibitions(), self.force)
        turn.enforce(taking_prohibitions(speaker, combat, talk.house), self.force)
        return bargain_with_each(
            targets,
            speaker,
            dice_for(turn, self, talk, lying=lie is not None),
            deal=talk.house.deal_ladder.read(self.deal),
            lie=lie,
            combat=combat,
            house=talk.house,
            force=True,
        )

    def _stakes(self, talk: Conversation, replies: Sequence[Reply]) -> list[str]:
        """What an open table is told of each check that has odds.

        The odds of a lie are left out, since a member whom the players have not met may set them.
        """
        if self.award or not talk.hero.plays_diplomacy:
            return []
        speaker, stakes = self.speaker(talk), []
        for reply in replies:
            chance = chance_against(reply.result.difficulty, speaker, talk.house)
            stakes.append(f"Difficulty {reply.result.difficulty}, chance {chance_words(chance)}")
        return stakes
