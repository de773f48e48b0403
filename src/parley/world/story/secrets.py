"""What players see of promises. They see nothing of lies."""

from msgspec import Struct

from parley.storage.store import Store
from parley.table.words import listed
from parley.world.characters import Character
from parley.world.known import KnownCast
from parley.world.story.due_dates import due_words
from parley.world.story.rows import Promise, PromiseState


class SeenPromise(Struct, frozen=True, order=True):
    """`due` is as in `due today`, or empty. `words` is the whole promise in one line."""

    debtor: str
    creditor: str
    text: str
    due: str
    words: str


def parties_as_seen(store: Store, promise: Promise) -> tuple[Character, Character]:
    """The debtor and the creditor. For a group, the first member whom the players know, if any."""

    def spokesman(side: tuple[int, ...]) -> Character:
        members = (store.get(Character, n) for n in side)
        known = (each for each in members if each.hero or each.known)
        return next(known, None) or store.get(Character, side[0])

    return spokesman(promise.debtors), spokesman(promise.creditors)


def hidden_parties(store: Store, promise: Promise) -> list[Character]:
    """Those whom the players must know before they can see the promise."""
    return [each for each in parties_as_seen(store, promise) if not (each.hero or each.known)]


def seen_promises(store: Store, known: KnownCast) -> tuple[SeenPromise, ...]:
    """Those that are open as far as the players know."""
    now, seen = store.settings.now, []
    for promise in store.each(Promise, shown=True, order=""):
        debtors = [known.names[n] for n in promise.debtors if n in known.names]
        creditor = listed(known.names[n] for n in promise.creditors if n in known.names)
        if debtors and creditor and promise.state_as_seen is PromiseState.OPEN:
            due, owes = due_words(promise.due, now), "owe" if len(debtors) > 1 else "owes"
            words = f"{listed(debtors)} {owes} {creditor}: {promise.phrase}"
            words += f" ({due})" if due else ""
            seen.append(SeenPromise(listed(debtors), creditor, promise.text, due, words))
    return tuple(sorted(seen))
