"""Keeping the players' recap in step with the promises that they see."""

from msgspec.structs import replace

from parley.engine.reports import Line
from parley.engine.turn import Turn
from parley.world.characters import Character
from parley.world.news import retell, tell, untell
from parley.world.sightings import Sighting
from parley.world.story.rows import VERBS, Promise
from parley.world.story.secrets import parties_as_seen


def tell_promise(turn: Turn, promise: Promise) -> None:
    tell(turn, *_making(turn, promise), key=_made_key(promise), bargain=_bargain(turn, promise))


def tell_end(turn: Turn, promise: Promise) -> None:
    tell(turn, *_ending(turn, promise), key=_ended_key(promise), bargain=_bargain(turn, promise))


def retell_promise(turn: Turn, promise: Promise) -> None:
    """Give what was told of it the words and the parties that the players may now see."""
    bargain = _bargain(turn, promise)
    retell(turn, _made_key(promise), *_making(turn, promise), bargain=bargain)
    if promise.ended:
        retell(turn, _ended_key(promise), *_ending(turn, promise), bargain=bargain)


def untell_promise(turn: Turn, promise: Promise) -> None:
    untell(turn, _made_key(promise))
    untell(turn, _ended_key(promise))


def correct_promise(turn: Turn, old: Promise, new: Promise) -> None:
    """Put an edited promise's words wherever the old ones stood, its bargain's terms included."""
    retell_promise(turn, new)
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


def _bargain(turn: Turn, promise: Promise) -> int | None:
    """The check whose hidden members a sentence about the promise must wait for."""
    parties = parties_as_seen(turn.store, promise)
    return None if any(each.id in promise.former_members for each in parties) else promise.sighting


def _making(turn: Turn, promise: Promise) -> tuple[str | Character, ...]:
    return _sentence(turn, promise, "promised")


def _ending(turn: Turn, promise: Promise) -> tuple[str | Character, ...]:
    return _sentence(turn, promise, f"{VERBS[promise.state]} a promise to")


def _sentence(turn: Turn, promise: Promise, did: str) -> tuple[str | Character, ...]:
    debtor, creditor = parties_as_seen(turn.store, promise)
    return debtor, f" {did} ", creditor, f": “{promise.phrase}”."


def _made_key(promise: Promise) -> str:
    return f"promise {promise.id}"


def _ended_key(promise: Promise) -> str:
    return f"promise {promise.id} ended"
