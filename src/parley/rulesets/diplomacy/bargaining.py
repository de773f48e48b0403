"""Bargaining in a campaign: the check, and what it leaves behind."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from parley.diplomacy import BargainResult, Deal, Outcome, Relationship
from parley.diplomacy.bargaining import awarded, bargain_with_each, proposed
from parley.diplomacy.checks import taking_prohibitions
from parley.engine.reports import Line, Tone, Who, optional_lines, sum_line
from parley.engine.requests import Faces
from parley.engine.turn import Turn
from parley.odds import chance_words
from parley.odds.bargains import bargain_odds
from parley.rulesets.diplomacy.conversations import Conversation
from parley.rulesets.diplomacy.pitches import BargainPitch, Numbers
from parley.rulesets.diplomacy.reports import BargainReport, Reply
from parley.rulesets.diplomacy.rows import Offer
from parley.rulesets.diplomacy.second_tries import put_proposal, second_try_prohibitions
from parley.rulesets.diplomacy.wording import (
    aid_lines,
    check_lines,
    lie_lines,
    margin_line,
    own_dice,
)
from parley.table import limits
from parley.table.words import fold
from parley.world.awards import Award, check_no_dice
from parley.world.characters import Character, meet, who_is
from parley.world.sightings import Sighting, fill_sighting, open_sighting
from parley.world.standings import standing_of

OUTCOME_WORDS = {
    Outcome.ACCEPTED: ("accepted", Tone.GOOD),
    Outcome.COUNTER_OFFER: ("counter-offer", Tone.MIXED),
    Outcome.REFUSED: ("refused", Tone.BAD),
    Outcome.TALKS_OVER: ("talks are over", Tone.BAD),
}
_STANCES = {
    Relationship.ALLY: "ally for this fight: stops fighting",
    Relationship.INDIFFERENT: "indifferent for this fight: holds back unless given cause",
    Relationship.ENEMY: "enemy: the fight goes on",
}


class Bargain(BargainPitch, frozen=True, kw_only=True):
    """Put a deal to an NPC or a group.

    `about` is the topic, by which a second try is known; `offer` and `ask` are free text.
    `award` is success, failure or one of the four outcomes, in place of a check.
    """

    kind: ClassVar[str] = "bargain"
    about: str = ""
    offer: str = ""
    ask: str = ""
    duration: str | None = None
    roll: Faces = None
    total: int | None = None
    bluff_total: int | None = None
    award: str | None = None
    seed: int | None = None
    force: bool = False

    def apply(self, turn: Turn) -> BargainReport:
        talk = self.conversation(turn.store)
        npcs, about = talk.audience.npcs, limits.short(self.about, "A topic", limits.NAME)
        turn.set_duration(self.duration)
        turn.enforce(second_try_prohibitions(turn.store, npcs, about, self.combat), self.force)
        replies = self._replies(turn, talk)
        meet(turn, talk.hero, *npcs, *(helper for helper in talk.helpers if helper.id))
        put_proposal(turn.store, talk.hero, npcs, about, self.combat)
        what, settled = "Plea in combat" if self.combat else "Bargain", []
        for reply, part, stakes in zip(
            replies, talk.audience.parts(), self._stakes(turn, talk, replies), strict=True
        ):
            reply = replace(reply, sighting=open_sighting(turn, what, talk.hero, part.npcs, stakes))
            settled.append(settle(turn, talk.hero, reply, about))
        return self._report(talk, settled)

    def between(self, turn: Turn, numbers: Numbers) -> BargainReport:
        """The same check on bare numbers, with nothing remembered."""
        talk = self.conversation(turn.store, numbers)
        return self._report(talk, self._replies(turn, talk))

    def _replies(self, turn: Turn, talk: Conversation) -> list[Reply]:
        targets, deal, house = talk.targets(self.combat), Deal(self.deal), turn.settings.house
        results: Sequence[BargainResult]
        if self.award:
            check_no_dice(self.roll, self.total, self.take, self.bluff_total)
            plain = {Award.SUCCESS.value: Outcome.ACCEPTED, Award.FAILURE.value: Outcome.REFUSED}
            outcome = plain.get(fold(self.award)) or Outcome(self.award)
            deal = Deal(self.claim or deal)
            puts = [proposed(target, deal, None, True, self.combat, house) for target in targets]
            results = [awarded(put, outcome) for put in puts]
        else:
            speaker, lie = self.speaker(talk, self.total), self.lie(talk, self.bluff_total)
            turn.enforce(
                [*talk.aid_prohibitions(), *taking_prohibitions(speaker, self.combat)], self.force
            )
            dice = turn.dice(self.roll, self.seed)
            results = bargain_with_each(
                targets,
                speaker,
                dice,
                deal=deal,
                lie=lie,
                combat=self.combat,
                house=house,
                force=True,
            )
        return [
            Reply(part.name, tuple(who_is(npc) for npc in part.npcs), result)
            for part, result in zip(talk.audience.parts(), results, strict=True)
        ]

    def _stakes(self, turn: Turn, talk: Conversation, replies: list[Reply]) -> Iterator[str]:
        """What an open table is told of each check."""
        for reply, target in zip(replies, talk.targets(self.combat), strict=True):
            stakes = f"Difficulty {reply.result.difficulty}"
            if not self.award and talk.hero.plays_diplomacy:
                odds = bargain_odds(
                    target,
                    self.speaker(talk),
                    deal=Deal(self.deal),
                    lie=self.lie(talk, self.bluff_total),
                    combat=self.combat,
                    house=turn.settings.house,
                )
                stakes += f", chance {chance_words(odds.outcomes[Outcome.ACCEPTED])}"
            yield stakes

    def _report(self, talk: Conversation, replies: Sequence[Reply]) -> BargainReport:
        offer, ask = limits.short(self.offer, "The offer"), limits.short(self.ask, "The request")
        return report(who_is(talk.hero), replies, replies[0], (self.about.strip(), offer, ask))


def settle(turn: Turn, hero: Character, reply: Reply, about: str) -> Reply:
    """Give a reply its consequences, in place of any that an earlier roll of it had."""
    store, result = turn.store, reply.result
    # A check that took an hour has moved the campaign on by the time it is rerolled.
    scene = store.get(Sighting, reply.sighting).scene
    if reply.offer:
        store.delete(store.get(Offer, reply.offer))
    closed, offer = {}, None
    for who in reply.npcs:
        npc = store.get(Character, who.id)
        was = reply.closed.get(npc.id, (npc.talks_closed, npc.closed_in_fight))
        if result.outcome is Outcome.TALKS_OVER:
            closed[npc.id] = was
            store.put(
                replace(npc, talks_closed=True, closed_in_fight=scene if result.combat else None)
            )
        else:
            store.put(replace(npc, talks_closed=was[0], closed_in_fight=was[1]))
        standing = standing_of(store, npc, hero)
        if result.stance:
            # A stance that was won holds until the scene ends, whatever is said next.
            stances = [result.stance, *([standing.stance] if standing.fought == scene else [])]
            best = min(stances, key=lambda stance: stance.modifier)
            standing = replace(standing, fought=scene, stance=best)
        store.put(standing)
    if result.counter_offer:
        pending = Offer(
            hero=hero.id,
            npcs=tuple(who.id for who in reply.npcs),
            deal=result.counter_offer,
            sighting=reply.sighting,
            topic=about,
            combat=result.combat,
        )
        offer = store.put(pending).id
    # Until the GM makes it, a counter-offer is a refusal to the players.
    seen = Outcome.REFUSED if offer else result.outcome
    dice = own_dice(result.check, result.lie)
    fill_sighting(turn, reply.sighting, dice=dice, outcome=OUTCOME_WORDS[seen][0])
    return replace(reply, offer=offer, closed=closed)


def report(
    hero: Who, replies: Sequence[Reply], focus: Reply, texts: tuple[str, str, str]
) -> BargainReport:
    """`texts` are the topic, the offer and the request."""
    about, offer, ask = texts
    result = focus.result
    lines = [
        *optional_lines(Offers=offer, Asks=ask),
        *lie_lines(result.lie),
        *aid_lines(result.check),
    ]
    for reply in replies:
        if len(replies) > 1:
            lines.append(Line("To", f"{reply.name}: {OUTCOME_WORDS[reply.result.outcome][0]}"))
        lines += _lines(reply.result)
    verb = "pleads in combat with" if result.combat else "bargains with"
    whom, (verdict, tone) = focus.name, OUTCOME_WORDS[result.outcome]
    if len(replies) > 1:
        accepted = sum(reply.result.outcome is Outcome.ACCEPTED for reply in replies)
        whom, verdict = ", ".join(r.name for r in replies), f"{accepted} of {len(replies)} accepted"
        tone = {0: Tone.BAD, len(replies): Tone.GOOD}.get(accepted, Tone.MIXED)
    return BargainReport(
        summary=f"{hero.name} {verb} {whom}{f' about {about}' if about else ''}: {verdict}.",
        lines=tuple(lines),
        tone=tone,
        difficulty=result.difficulty,
        total=result.total,
        margin=result.margin,
        outcome=result.outcome,
        counter_offer=result.counter_offer,
        stance=result.stance,
        hero=hero,
        about=about,
        offer=offer,
        ask=ask,
        replies=tuple(replies),
    )


def _lines(result: BargainResult) -> Iterator[Line]:
    yield sum_line("Difficulty", result.difficulty_terms)
    yield from check_lines(result.check)
    if result.margin is not None:
        yield margin_line(result.margin)
    if result.counter_offer:
        yield Line("Counter", f"they would agree if the deal were {result.counter_offer} for them")
    if result.outcome is Outcome.TALKS_OVER:
        yield Line("Talks", "they hear no more deals, from anyone, until you reopen talks")
    if result.stance:
        yield Line("Stance", _STANCES[result.stance])
