"""How motions follow the rest of play: bargains, membership, deaths and the house rules."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from parley.diplomacy import MotionState, Outcome
from parley.engine.reports import Line
from parley.engine.turn import Turn
from parley.lazy import lazy_imports
from parley.rulesets.diplomacy.bargain.report import BargainReport, Reply
from parley.rulesets.diplomacy.bargain.talks import Answered, Offer, Proposal, Unheard, latest_offer
from parley.rulesets.diplomacy.motions import BEAR_ON_A_VOTE, TURNING_POINTS
from parley.rulesets.diplomacy.motions.votes import (
    Ballot,
    Motion,
    Response,
    ballot_of,
    clear_stage,
    count_of,
)
from parley.storage import journal
from parley.storage.changes import changed_fields
from parley.storage.rows import one_of
from parley.storage.store import Store
from parley.table.words import some_of, topic_key
from parley.world.characters import Character, all_faces
from parley.world.checks import Amended, house_of
from parley.world.groups import Disbanding, Group

with lazy_imports(globals()):
    from parley.rulesets.diplomacy.bargain.counter_offers import counter_taken
    from parley.world.house_rules import HouseChanged

_DECIDED, _REOPENED = TURNING_POINTS


def take_earlier_bargains(turn: Turn, motion: Motion) -> None:
    """Give a new motion each NPC's latest bargain on its topic, or an offer taken since."""
    store = turn.store
    for heard in store.find(Proposal, key=motion.key):
        if latest := _latest_response(turn, heard):
            for face in all_faces(store, [heard.npc]):
                store.put(replace(ballot_of(store, motion, face), response=latest))


def _latest_response(
    turn: Turn, heard: Proposal, amended: BargainReport | None = None
) -> Response | None:
    """A check that is being `amended` is not yet in the journal."""
    store, found = turn.store, dict[int, Response | None]()
    reports = (turn.rules.read_report(r.report) for r in journal.latest_checks(store, heard.npc))
    faces = set(all_faces(store, [heard.npc]))
    for check in (each for each in (amended, *reports) if isinstance(each, BargainReport)):
        is_vote = topic_key(check.about) == heard.key and not check.struck
        for reply in (reply for reply in check.replies if faces.intersection(reply.ids)):
            # The latest version of each check comes first.
            found.setdefault(reply.sighting, _response(store, check, reply) if is_vote else None)
    votes = {sighting: response for sighting, response in found.items() if response}
    return votes.get(heard.struck or 0) or votes.get(max(votes, default=0))


def _response(store: Store, check: BargainReport, reply: Reply) -> Response:
    result, taken = reply.result, counter_taken(store, reply)
    then = house_of(store, check).deal_ladder
    deal = store.settings.house.deal_ladder.carried(result.counter_offer or result.deal, then)
    return Response(
        check.hero.id, result.outcome, taken, reply.sighting, check.argues_against, deal
    )


def take_amended(turn: Turn, event: Amended) -> None:
    """A motion that was opened after a bargain follows its corrections too."""
    store, old, new = turn.store, event.old, event.new
    if not (isinstance(old, BargainReport) and isinstance(new, BargainReport)):
        return
    for motion in store.find(Motion, key=one_of({topic_key(old.about), topic_key(new.about)})):
        for npc in all_faces(store, (npc for reply in new.replies for npc in reply.ids)):
            ballot = ballot_of(store, motion, npc)
            if ballot.response and ballot.response.sighting > max(new.sighting_ids()):
                continue
            heard = store.first(Proposal, npc=store.get(Character, npc).person, key=motion.key)
            response = _latest_response(turn, heard, new) if heard else None
            if response != ballot.response:
                store.put(replace(ballot, response=response))
        told = motion.announced.state if motion.announced else MotionState.OPEN
        if told is not MotionState.OPEN and (told is motion.noted or motion.overturned):
            store.put(replace(motion, overturned=count_of(store, motion).tally.state is not told))


def take_answer(turn: Turn, event: Answered) -> None:
    """Ruling: a bargain on the topic is that member's vote, by whomever it was put."""
    new = Response(
        event.hero, event.outcome, event.counter_taken, event.sighting, event.against, event.deal
    )
    for motion in turn.store.find(Motion, key=topic_key(event.topic)):
        for npc in all_faces(turn.store, event.npcs):
            ballot = ballot_of(turn.store, motion, npc)
            old = ballot.response
            # An offer that lapses does not undo a vote that the GM has set since.
            if old and old.sighting == new.sighting and not event.counter_taken:
                turn.store.put(replace(ballot, response=new))
            elif event.counter_taken is not False:
                turn.store.put(replace(ballot, response=new, set=None))


def forget_answers(turn: Turn, event: Unheard) -> None:
    """A member whose counter-offer is still open stays undecided until that is answered."""
    topic, faces = event.topic, all_faces(turn.store, event.npcs)
    for motion in (
        m for m in turn.store.find(Motion) if topic is None or m.key == topic_key(topic)
    ):
        for ballot in (ballot_of(turn.store, motion, npc) for npc in faces):
            if ballot.response:
                offer = latest_offer(turn.store, ballot.npc, motion.key)
                turn.store.put(replace(ballot, response=_waiting_on(offer) if offer else None))


def _waiting_on(offer: Offer) -> Response:
    return Response(
        offer.hero, Outcome.COUNTER_OFFER, None, offer.sighting, offer.against, offer.deal
    )


def recount(turn: Turn) -> Iterator[Line]:
    """Say how each motion now stands that this action bore on."""
    for motion in _touched(turn.store):
        count = count_of(turn.store, motion)
        state = count.tally.state
        turn.store.put(replace(motion, noted=state))
        news = _REOPENED if state is MotionState.OPEN else _DECIDED
        yield Line("Vote" if state is motion.noted else news, count.words)


def _touched(store: Store) -> list[Motion]:
    if not (motions := store.find(Motion)):
        return []
    changes = [change for change in store.changes if change.table in BEAR_ON_A_VOTE]
    groups = {n: store.get(Group, n) for n in {motion.group for motion in motions}}
    members = {member for group in groups.values() for member in group.members}
    fields = changed_fields(c for c in changes if c.table != Character.table or c.row in members)
    ballots = [
        msgspec.json.decode(change.after, type=Ballot)
        for change in changes
        if change.after and change.table == Ballot.table
    ]

    def is_touched(motion: Motion) -> bool:
        group = groups[motion.group]
        bearing = {(Motion.table, motion.id, field) for field in ("key", "needs", "noted")}
        bearing |= {(Group.table, group.id, "members")}
        bearing |= {(Character.table, npc, "retired") for npc in group.members}
        voted = any(each.motion == motion.id and each.npc in group.members for each in ballots)
        return voted or not bearing.isdisjoint(fields)

    return [motion for motion in motions if is_touched(motion)]


def give_up_stage(turn: Turn, event: object) -> None:
    clear_stage(turn.store)


def drop_motion(store: Store, motion: Motion) -> None:
    for ballot in store.find(Ballot, motion=motion.id):
        store.delete(ballot)
    store.delete(motion)


def drop_motions(turn: Turn, event: Disbanding) -> Iterator[Line]:
    for motion in turn.store.find(Motion, group=event.group.id):
        drop_motion(turn.store, motion)
        yield Line("Vote", f"“{motion.topic}” is closed, with its faction")


def carry_ratings(turn: Turn, event: HouseChanged) -> Iterator[Line]:
    store = turn.store
    moved: dict[tuple[int, str, str], list[str]] = {}
    for ballot in store.find(Ballot):
        if (answer := ballot.response) and answer.deal:
            answer = replace(answer, deal=event.deal(answer.deal))
            ballot = store.put(replace(ballot, response=answer))
        if ballot.deal and (deal := event.deal(ballot.deal)) != ballot.deal:
            store.put(replace(ballot, deal=deal))
            name = store.get(Character, ballot.npc).name
            moved.setdefault((ballot.motion, ballot.deal, deal), []).append(name)
    for (motion, old, new), names in moved.items():
        topic = store.get(Motion, motion).topic
        yield Line("Rating", f"{some_of(names)} on “{topic}”: {old} becomes {new}")
