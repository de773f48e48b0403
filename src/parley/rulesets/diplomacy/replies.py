"""What a reply to a bargain leaves behind: talks, a stance, a counter-offer, promises, a lie."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec.structs import replace

from parley.diplomacy import Outcome
from parley.engine.reports import Line
from parley.engine.turn import Turn
from parley.rulesets.diplomacy.bargain_wording import OUTCOME_WORDS, bargain_report
from parley.rulesets.diplomacy.closed_talks import close_talks, take_back_closing
from parley.rulesets.diplomacy.conversations import Conversation
from parley.rulesets.diplomacy.events import Answered
from parley.rulesets.diplomacy.fights import resume_fight, win_stance
from parley.rulesets.diplomacy.reports import BargainReport, Reply, Words
from parley.rulesets.diplomacy.rows import Offer
from parley.rulesets.diplomacy.second_tries import put_proposal
from parley.rulesets.diplomacy.wording import seen_roll
from parley.storage.store import Store
from parley.table.words import counted
from parley.world.characters import Character, meet, who_is
from parley.world.sightings import (
    Sighting,
    fill_sighting,
    hidden_member_lines,
    hide_members,
    open_sighting,
)
from parley.world.standings import standing_of
from parley.world.story.bargains import drop_promises, write_lie, write_promises

BARGAIN, PLEA = "Bargain", "Plea in combat"


def put_bargain(
    turn: Turn, talk: Conversation, replies: Sequence[Reply], words: Words, stakes: Sequence[str]
) -> BargainReport:
    """Record a bargain that has been rolled. `stakes` are what an open table is told of each."""
    store, hero, combat = turn.store, talk.hero, replies[0].result.combat
    everyone = [npc for reply in replies for npc in npcs_of(store, reply)]
    meet(turn, hero, *everyone)
    put_proposal(store, hero, everyone, words.about, combat)
    if combat:
        resume_fight(store, everyone)
    settled, followed = [], []
    for reply, stake in zip_longest(replies, stakes):
        sighting = open_sighting(
            turn,
            PLEA if combat else BARGAIN,
            hero,
            [store.get(Character, n) for n in reply.ids],
            stake or f"Difficulty {reply.result.difficulty}",
            topic=words.about,
            offer=words.offer,
            ask=words.ask,
        )
        hide_members(turn, sighting, talk.audience.hidden)
        reply, written = _settle(turn, hero, replace(reply, sighting=sighting), words)
        settled.append(reply)
        followed += written
    if len(replies) > 1 and followed:
        followed = [Line("Remembered", _counted_records(followed))]
    followed += _notify(turn, hero, settled, words)
    followed += hidden_member_lines(store, (store.get(Sighting, each.sighting) for each in settled))
    return bargain_report(who_is(hero), settled, settled[0], words, followed)


def replace_reply(
    turn: Turn, hero: Character, bargain: BargainReport, place: int, reply: Reply
) -> BargainReport:
    """Put a rerolled reply in a bargain, and its consequences in place of the old ones."""
    store, replies = turn.store, list(bargain.replies)
    for offer in store.find(Offer, sighting=reply.sighting):
        store.delete(offer)
    drop_promises(turn, reply.sighting)
    if reply.result.outcome is not Outcome.TALKS_OVER:
        for npc, before in reply.closed.items():
            take_back_closing(store, store.get(Character, npc), reply.sighting, before)
        reply = replace(reply, closed={})
    replies[place], followed = _settle(turn, hero, reply, bargain.words)
    followed += _notify(turn, hero, [replies[place]], bargain.words)
    return bargain_report(who_is(hero), replies, replies[place], bargain.words, followed)


def npcs_of(store: Store, reply: Reply) -> list[Character]:
    """Those who gave the reply, their leader first."""
    return [store.get(Character, n) for n in sorted(reply.ids, key=lambda n: n != reply.leader)]


def promise(turn: Turn, hero: Character, reply: Reply, words: Words, terms: str = "") -> list[Line]:
    """Write the promises of a bargain that is struck."""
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
    # A check that took an hour has moved the campaign on by the time it is rerolled.
    scene = store.get(Sighting, reply.sighting).scene
    npcs = npcs_of(store, reply)
    for npc in npcs:
        store.put(standing_of(store, npc, hero))
    if result.outcome is Outcome.TALKS_OVER and not reply.closed:
        fight = scene if result.combat else None
        closed = {npc.id: close_talks(store, npc, reply.sighting, fight) for npc in npcs}
        reply = replace(reply, closed=closed)
    if result.stance:
        held = win_stance(store, hero, npcs, result.stance, scene)
        reply = replace(reply, result=replace(result, stance=held))
    if result.outcome is Outcome.ACCEPTED:
        written += promise(turn, hero, reply, words)
    if reply.believed:
        deal = f"the deal about {words.about}" if words.about else "the deal"
        written += write_lie(turn, reply.sighting, hero, npcs, f"{deal} is {result.deal}")
    offer = _open_offer(store, hero, reply, words.about)
    # Until the GM makes it, a counter-offer is a refusal to the players.
    seen = OUTCOME_WORDS[Outcome.REFUSED if offer else result.outcome]
    fill_sighting(turn, reply.sighting, outcome=seen, **seen_roll(result.check, result.lie))
    return replace(reply, offer=offer), written


def _open_offer(store: Store, hero: Character, reply: Reply, about: str) -> int | None:
    if not (deal := reply.result.counter_offer):
        return None
    offer = Offer(
        hero=hero.id,
        npcs=reply.ids,
        deal=deal,
        sighting=reply.sighting,
        topic=about,
        combat=reply.result.combat,
    )
    return store.put(offer).id


def _counted_records(written: Sequence[Line]) -> str:
    lies = sum(line.label.startswith("Lie") for line in written)
    counts = {"promise": len(written) - lies, "believed lie": lies}
    return " and ".join(counted(count, noun) for noun, count in counts.items() if count)


def _notify(turn: Turn, hero: Character, replies: Sequence[Reply], words: Words) -> list[Line]:
    lines = []
    for reply in replies:
        outcome = reply.result.outcome
        lines += turn.notify(
            Answered(hero.id, reply.ids, words.about, outcome, None, reply.sighting)
        )
    return lines
