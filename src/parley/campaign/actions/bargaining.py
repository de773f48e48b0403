"""Bargaining in a campaign: the check, and what it leaves behind."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from parley.campaign import talks, telling
from parley.campaign.actions.awards import Award, check_no_dice
from parley.campaign.records import Character, Offer, Sighting
from parley.campaign.reports import BargainReport, Line, Reply, Tone, Who
from parley.campaign.sides import BargainPitch, Numbers, Sides
from parley.campaign.turn import Faces, Turn
from parley.diplomacy import BargainResult, Deal, Outcome, Relationship, bargain_with_each
from parley.diplomacy.bargaining import awarded, proposed
from parley.diplomacy.checks import taking_prohibitions
from parley.odds import bargain_odds, chance_words
from parley.table import limits
from parley.table.words import fold

_WORDS = {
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
        sides = self.sides(turn.store)
        npcs, about = sides.audience.npcs, limits.short(self.about, "A topic", limits.NAME)
        turn.last(self.duration)
        turn.enforce(talks.prohibitions(turn.store, npcs, about, self.combat), self.force)
        replies = self._replies(turn, sides)
        turn.meet(sides.hero, *npcs, *(helper for helper in sides.helpers if helper.id))
        talks.put_proposal(turn.store, sides.hero, npcs, about, self.combat)
        what, settled = "Plea in combat" if self.combat else "Bargain", []
        for reply, part, stakes in zip(
            replies, sides.audience.parts(), self._stakes(turn, sides, replies), strict=True
        ):
            reply = replace(reply, sighting=turn.sight(what, sides.hero, part.npcs, stakes))
            settled.append(settle(turn, sides.hero, reply, about))
        return self._report(sides, settled)

    def between(self, turn: Turn, numbers: Numbers) -> BargainReport:
        """The same check on bare numbers, with nothing remembered."""
        sides = self.sides(turn.store, numbers)
        return self._report(sides, self._replies(turn, sides))

    def _replies(self, turn: Turn, sides: Sides) -> list[Reply]:
        targets, deal, house = sides.targets(self.combat), Deal(self.deal), turn.settings.house
        results: Sequence[BargainResult]
        if self.award:
            check_no_dice(self.roll, self.total, self.take, self.bluff_total)
            plain = {Award.SUCCESS.value: Outcome.ACCEPTED, Award.FAILURE.value: Outcome.REFUSED}
            outcome = plain.get(fold(self.award)) or Outcome(self.award)
            deal = Deal(self.claim or deal)
            puts = [proposed(target, deal, None, True, self.combat, house) for target in targets]
            results = [awarded(put, outcome) for put in puts]
        else:
            speaker, lie = self.speaker(sides, self.total), self.lie(sides, self.bluff_total)
            turn.enforce(
                [*sides.aid_prohibitions(), *taking_prohibitions(speaker, self.combat)], self.force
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
            Reply(part.name, tuple(Who.of(npc) for npc in part.npcs), result)
            for part, result in zip(sides.audience.parts(), results, strict=True)
        ]

    def _stakes(self, turn: Turn, sides: Sides, replies: list[Reply]) -> Iterator[str]:
        """What an open table is told of each check."""
        for reply, target in zip(replies, sides.targets(self.combat), strict=True):
            stakes = f"Difficulty {reply.result.difficulty}"
            if not self.award and sides.hero.plays_diplomacy:
                odds = bargain_odds(
                    target,
                    self.speaker(sides),
                    deal=Deal(self.deal),
                    lie=self.lie(sides, self.bluff_total),
                    combat=self.combat,
                    house=turn.settings.house,
                )
                stakes += f", chance {chance_words(odds.outcomes[Outcome.ACCEPTED])}"
            yield stakes

    def _report(self, sides: Sides, replies: Sequence[Reply]) -> BargainReport:
        offer, ask = limits.short(self.offer, "The offer"), limits.short(self.ask, "The request")
        return report(Who.of(sides.hero), replies, replies[0], (self.about.strip(), offer, ask))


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
        standing = store.standing(npc, hero)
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
    dice = telling.own_dice(result.check, result.lie)
    turn.show(reply.sighting, dice=dice, outcome=_WORDS[seen][0])
    return replace(reply, offer=offer, closed=closed)


def report(
    hero: Who, replies: Sequence[Reply], focus: Reply, texts: tuple[str, str, str]
) -> BargainReport:
    """`texts` are the topic, the offer and the request."""
    about, offer, ask = texts
    result = focus.result
    lines = [
        *telling.optional(Offers=offer, Asks=ask),
        *telling.lie_lines(result.lie),
        *telling.aid_lines(result.check),
    ]
    for reply in replies:
        if len(replies) > 1:
            lines.append(Line("To", f"{reply.name}: {_WORDS[reply.result.outcome][0]}"))
        lines += _lines(reply.result)
    verb = "pleads in combat with" if result.combat else "bargains with"
    whom, (verdict, tone) = focus.name, _WORDS[result.outcome]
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
    yield telling.sum_line("Difficulty", result.difficulty_terms)
    yield from telling.check_lines(result.check)
    if result.margin is not None:
        yield telling.margin_line(result.margin)
    if result.counter_offer:
        yield Line("Counter", f"they would agree if the deal were {result.counter_offer} for them")
    if result.outcome is Outcome.TALKS_OVER:
        yield Line("Talks", "they hear no more deals, from anyone, until you reopen talks")
    if result.stance:
        yield Line("Stance", _STANCES[result.stance])
