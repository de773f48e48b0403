"""A bargain: what is put, how it is rolled, and what its reply leaves behind."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Annotated, ClassVar

from msgspec.structs import replace

from parley.diplomacy import BargainResult, Lie, Outcome, Relationship
from parley.diplomacy.bargaining import STANCES, awarded, bargain_with_each, proposed
from parley.diplomacy.checks import taking_prohibitions
from parley.diplomacy.difficulty import as_stranger
from parley.engine.marks import DEAL, DICE, NAMES, Label
from parley.engine.reports import Line
from parley.engine.requests import Faces
from parley.engine.turn import Turn
from parley.errors import BadInputError
from parley.lazy import lazy_imports
from parley.odds import chance_words
from parley.odds.bargains import chance_against
from parley.rulesets.diplomacy.bargain.report import (
    OUTCOME_WORDS,
    BargainReport,
    Reply,
    Words,
    bargain_report,
)
from parley.rulesets.diplomacy.bargain.talks import (
    Answered,
    Offer,
    close_talks,
    earlier_promises,
    put_proposal,
    second_try_prohibitions,
)
from parley.rulesets.diplomacy.combat import (
    declared_fighting,
    facing_the_table,
    resume_fight,
    seen_fighting,
    stance_in,
    win_stance,
)
from parley.rulesets.diplomacy.conversation import Conversation, Numbers, Pitch, no_lie
from parley.rulesets.diplomacy.dice import check_nothing_rolled, dice_for, with_uncounted
from parley.rulesets.diplomacy.wording import seen_roll
from parley.storage.store import Store
from parley.table import limits
from parley.table.words import counted, fold, listed
from parley.world.audiences import Audience, audience, check_nobody_missed
from parley.world.characters import Character, meet, who_is
from parley.world.checks import Award
from parley.world.secrecy.sightings import fill_sighting, open_sighting
from parley.world.standings import standing_of

with lazy_imports(globals()):
    from parley.rulesets.diplomacy.motions.votes import no_vote_named, votes_passed_over
    from parley.world.story.from_checks import write_lie, write_promises
    from parley.world.story.rows import read_due, time_allowed

_PLAIN_AWARDS = {Award.SUCCESS.value: Outcome.ACCEPTED, Award.FAILURE.value: Outcome.REFUSED}
BARGAIN, PLEA = "Bargain", "Plea in combat"


def _in_front(store: Store, talk: Conversation) -> list[Character]:
    npcs = talk.audience.npcs
    return list(npcs) if len(npcs) == 1 else facing_the_table(store, npcs, talk.audience.seen)


class BargainPitch(Pitch, frozen=True, kw_only=True):
    """`claim` is the deal that the hero lies about; `decides` is led, consensus or alone.

    A hero who is `disguised` lies too, and is a stranger to the NPCs if the lie holds.
    With `combat` left out, it is a plea if the GM has put any of the NPCs in combat.
    """

    claim: Annotated[str | None, DEAL, Label("Lie: make the deal out to be")] = None
    disguised: Annotated[bool, Label("In disguise")] = False
    combat: Annotated[bool | None, Label("A plea, even out of combat")] = None
    decides: str | None = None
    leader: Annotated[str | None, NAMES] = None

    def addressed(self, store: Store) -> Audience:
        return audience(store, self.npc, self.decides, self.leader)

    def in_combat(self, store: Store, talk: Conversation) -> bool:
        if self.combat is None:
            return declared_fighting(store, _in_front(store, talk))
        return self.combat

    def billed_as(self, store: Store, talk: Conversation) -> str:
        """What the players take it for. A plea would tell them of a fight under another face."""
        if self.combat is None:
            return PLEA if seen_fighting(store, _in_front(store, talk)) else BARGAIN
        return PLEA if self.combat else BARGAIN

    @property
    def is_lying(self) -> bool:
        return bool(self.claim) or self.disguised

    def lie(self, talk: Conversation, total: int | None = None) -> Lie | None:
        if not self.is_lying:
            return no_lie(total)
        return replace(self.lie_for(talk, self.claim, total), disguised=self.disguised)


class Bargain(BargainPitch, frozen=True, kw_only=True):
    """Put a deal to an NPC or a group.

    `about` is the topic, by which a second try is known. Once the bargain is struck, `offer` and
    `ask` become promises, which are `due` at a time such as `day 12`, or `3 days` from then.
    In a vote on the topic the hero argues for the motion, unless `against` it.

    `die` is the hero's d20. `dice` has, by name, each helper's and the one against each NPC who
    decides alone. `bluff_die` and `npc_die` are the two of a lie. Parley rolls any that is left
    out. `roll` lists them all instead. `award` is success, failure or one of the four outcomes,
    in place of a check.
    """

    kind: ClassVar[str] = "bargain"
    about: Annotated[str, Label("About")] = ""
    against: Annotated[bool, Label("Argues against it, in a vote")] = False
    offer: Annotated[str, Label("The hero offers")] = ""
    ask: Annotated[str, Label("The hero asks for")] = ""
    due: Annotated[str | None, Label("Due")] = None
    duration: str | None = None
    roll: Annotated[Faces, DICE] = None
    die: Annotated[int | None, DICE] = None
    dice: Annotated[dict[str, int], DICE] = {}
    bluff_die: Annotated[int | None, DICE] = None
    npc_die: Annotated[int | None, DICE] = None
    total: Annotated[int | None, DICE] = None
    bluff_total: Annotated[int | None, DICE] = None
    award: Annotated[str | None, DICE] = None
    seed: Annotated[int | None, DICE] = None
    secret: Annotated[bool, Label("In secret")] = False
    force: bool = False

    def apply(self, turn: Turn) -> BargainReport:
        turn.set_duration(self.duration)
        store, words = turn.store, self._words(turn)
        talk = self.conversation(store)
        if self.against and not words.about:
            raise no_vote_named(store, talk.audience.npcs)
        combat = self.in_combat(store, talk)
        npcs = talk.audience.npcs
        if not self.secret:
            check_nobody_missed(turn, talk.audience.seen or (), self.force)
        turn.enforce(
            second_try_prohibitions(store, npcs, words.about, combat, talk.hero), self.force
        )
        replies = self._replies(turn, talk, combat)
        meet(turn, *(helper for helper in talk.helpers if helper.id))
        stakes, what = self._stakes(talk, replies), self.billed_as(store, talk)
        return with_uncounted(
            put_bargain(turn, talk, replies, words, stakes, self.secret, what), self, talk
        )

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
            read_due(turn.ends_at, self.due) if self.due else None,
            time_allowed(self.due) if self.due else None,
            self.against,
            self.disguised,
            bool(self.claim),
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
        return self.is_lying and result.outcome in (Outcome.ACCEPTED, Outcome.COUNTER_OFFER)

    def _awarded(self, talk: Conversation, award: str, combat: bool) -> Sequence[BargainResult]:
        check_nothing_rolled(self)
        outcome = _PLAIN_AWARDS.get(fold(award)) or Outcome(award)
        true_deal = talk.house.deal_ladder.read(self.deal)
        deal, targets = self.claim or true_deal, talk.targets(combat)
        if self.disguised:
            targets = [as_stranger(target, talk.house) for target in targets]
        return [
            awarded(proposed(target, deal, None, True, combat, talk.house), outcome, talk.house)
            for target in targets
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
        """What an open table is told of each check, if one NPC alone had a part in it.

        A lie is told to all at once, and decides the deal that each of them hears.
        """
        audience = talk.audience
        if not (audience.is_one_npc if self.is_lying else audience.has_a_die_each):
            return []
        stakes = [f"Difficulty {reply.result.difficulty}" for reply in replies]
        if self.award or not talk.hero.plays_diplomacy:
            return stakes
        speaker = self.speaker(talk)
        chances = (chance_against(each.result.difficulty, speaker, talk.house) for each in replies)
        return [f"{s}, chance {chance_words(c)}" for s, c in zip(stakes, chances, strict=True)]


def put_bargain(
    turn: Turn,
    talk: Conversation,
    replies: Sequence[Reply],
    words: Words,
    stakes: Sequence[str],
    secret: bool,
    what: str = BARGAIN,
) -> BargainReport:
    """Record a bargain that has been rolled. `stakes` are what an open table is told of each."""
    store, hero, combat = turn.store, talk.hero, replies[0].result.combat
    everyone = [npc for reply in replies for npc in npcs_of(store, reply)]
    meet(turn, hero, *everyone)
    replaced = put_proposal(store, hero, everyone, words.about, combat, secret)
    if combat:
        resume_fight(store, everyone)
    settled, followed = [], []
    for reply, stake in zip_longest(replies, stakes):
        sighting = open_sighting(
            turn,
            what,
            hero,
            [store.get(Character, n) for n in reply.ids],
            stake or "",
            seen=talk.audience.seen,
            secret=secret,
            topic=words.about,
            offer=words.offer,
            ask=words.ask,
        )
        reply, written = _settle(turn, hero, replace(reply, sighting=sighting), words)
        settled.append(reply)
        followed += written
    if len(replies) > 1 and followed:
        followed = [Line("Remembered", _counted_records(followed))]
    standing = {each.id for r in settled for each in earlier_promises(store, r.sighting)}
    if numbers := [f"promise {n}" for n in sorted(standing)]:
        followed.append(Line("Earlier deal", f"stands until you release {listed(numbers)}"))
    followed += [*replaced, *_notify(turn, hero, settled, words)]
    if not (words.about or combat):
        followed += votes_passed_over(store, everyone)
    return bargain_report(who_is(hero), settled, settled[0], words, followed)


def npcs_of(store: Store, reply: Reply) -> list[Character]:
    """Those who gave the reply, their leader first."""
    return [store.get(Character, n) for n in sorted(reply.ids, key=lambda n: n != reply.leader)]


def stance_now(store: Store, reply: Reply) -> Relationship | None:
    """The least friendly that those who heard a plea hold, while their fight lasts."""
    npcs = npcs_of(store, reply) if reply.result.combat else []
    held = (stance_in(store, npc, store.settings.now.scene) for npc in npcs)
    return max(filter(None, held), key=STANCES.index, default=None)


def promise(turn: Turn, hero: Character, reply: Reply, words: Words, terms: str = "") -> list[Line]:
    """Write the promises of a bargain that is struck."""
    if not (words.offer or words.ask or terms):
        return []
    npcs = npcs_of(turn.store, reply)
    return write_promises(
        turn,
        reply.sighting,
        hero,
        npcs,
        offer=words.offer,
        ask=words.ask,
        terms=terms,
        due=words.due if words.due_in is None else turn.ends_at.seconds + words.due_in,
    )


def _settle(turn: Turn, hero: Character, reply: Reply, words: Words) -> tuple[Reply, list[Line]]:
    """Give a reply its consequences, and say which promises and what lie it wrote."""
    store, result, written = turn.store, reply.result, []
    scene = turn.settings.now.scene
    npcs = npcs_of(store, reply)
    for npc in npcs:
        store.put(standing_of(store, npc, hero))
    if result.outcome is Outcome.TALKS_OVER:
        fight = scene if result.combat else None
        closed = {npc.id: close_talks(store, npc, reply.sighting, fight) for npc in npcs}
        reply = replace(reply, closed=closed)
    if result.stance:
        held = win_stance(store, hero, npcs, result.stance, scene)
        least = max(held.values(), key=STANCES.index, default=None)
        each = held if len(set(held.values())) > 1 else {}
        reply = replace(reply, result=replace(result, stance=least), stances=each)
    if result.outcome is Outcome.ACCEPTED:
        written += promise(turn, hero, reply, words)
    if reply.believed:
        written += write_lie(turn, reply.sighting, hero, npcs, _believed(hero, words, result.deal))
    offer = _open_offer(store, hero, reply, words)
    # Until the GM makes it, a counter-offer is a refusal to the players.
    seen = OUTCOME_WORDS[Outcome.REFUSED if offer else result.outcome]
    fill_sighting(turn, reply.sighting, outcome=seen, **seen_roll(result.check, result.lie))
    return replace(reply, offer=offer), written


def _believed(hero: Character, words: Words, deal: str) -> str:
    about = f" about {words.about}" if words.about else ""
    untruths = [f"{hero.name} is a stranger"] if words.disguised else []
    untruths += [f"the deal{about} is {deal}"] if words.claims else []
    return listed(untruths)


def _open_offer(store: Store, hero: Character, reply: Reply, words: Words) -> int | None:
    if not (deal := reply.result.counter_offer):
        return None
    offer = Offer(
        hero=hero.id,
        npcs=reply.ids,
        deal=deal,
        sighting=reply.sighting,
        topic=words.about,
        combat=reply.result.combat,
        against=words.against,
    )
    return store.put(offer).id


def _counted_records(written: Sequence[Line]) -> str:
    lies = sum(line.label.startswith("Lie") for line in written)
    counts = {"promise": len(written) - lies, "believed lie": lies}
    return " and ".join(counted(count, noun) for noun, count in counts.items() if count)


def _notify(turn: Turn, hero: Character, replies: Sequence[Reply], words: Words) -> list[Line]:
    lines = []
    for reply in replies:
        outcome, deal = reply.result.outcome, reply.result.counter_offer or reply.result.deal
        lines += turn.notify(
            Answered(
                hero.id, reply.ids, words.about, outcome, None, reply.sighting, words.against, deal
            )
        )
    return lines
