"""Keeping the players' recap in step with the promises that they see."""

from msgspec.structs import replace

from parley.engine.reports import Line
from parley.engine.turn import Turn
from parley.world.characters import Character
from parley.world.news import retell, tell, untell
from parley.world.sightings import Sighting
from parley.world.story.rows import VERBS, Promise
from parley.world.story.secrets import hidden_members_in, parties_as_seen


def tell_promise(turn: Turn, promise: Promise) -> None:
    if not _names_a_hidden_member(turn, promise):
        tell(turn, *_sentence(turn, promise, "promised"), key=_made_key(promise))


def tell_end(turn: Turn, promise: Promise) -> None:
    if not _names_a_hidden_member(turn, promise):
        tell(turn, *_ending(turn, promise), key=_ended_key(promise))


def untell_promise(turn: Turn, promise: Promise) -> None:
    untell(turn, _made_key(promise))
    untell(turn, _ended_key(promise))


def correct_promise(turn: Turn, old: Promise, new: Promise) -> None:
    """Put an edited promise's words wherever the old ones stood, its bargain's terms included."""
    retell(turn, _made_key(new), *_sentence(turn, new, "promised"))
    if new.ended:
        retell(turn, _ended_key(new), *_ending(turn, new))
    if new.sighting is None or new.term is None or new.text == old.text:
        return
    bargain = turn.store.get(Sighting, new.sighting)
    # The new words of a promise that the GM has hidden must not reach players through its terms.
    if new.shown or not bargain.terms_told:
        turn.store.put(replace(bargain, **{new.term: new.text}))


def still_open(promise: Promise) -> list[Line]:
    """A reminder, where the players see a promise and have not been told of its end."""
    words = f"see promise {promise.id} as open until you show it again"
    return [Line("Players", words)] if promise.shown and promise.untold else []


def _names_a_hidden_member(turn: Turn, promise: Promise) -> bool:
    hidden = hidden_members_in(turn.store, promise)
    return any(each.id in hidden for each in parties_as_seen(turn.store, promise))


def _ending(turn: Turn, promise: Promise) -> tuple[str | Character, ...]:
    return _sentence(turn, promise, f"{VERBS[promise.state]} a promise to")


def _sentence(turn: Turn, promise: Promise, did: str) -> tuple[str | Character, ...]:
    debtor, creditor = parties_as_seen(turn.store, promise)
    return debtor, f" {did} ", creditor, f": “{promise.phrase}”."


def _made_key(promise: Promise) -> str:
    return f"promise {promise.id}"


def _ended_key(promise: Promise) -> str:
    return f"promise {promise.id} ended"
