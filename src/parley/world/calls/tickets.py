"""The ids that a seat is given. Each is made only of what that seat has seen."""

import json

from msgspec.structs import replace

from parley.engine.seating import Part
from parley.storage.store import Store
from parley.table.digests import digest
from parley.world.calls.rows import Share, Tickets
from parley.world.characters import Character


def ticket_for(*seen: object) -> str:
    return digest(json.dumps(seen))[:16]


def new_share(store: Store, part: Part, seen: object) -> Share:
    """A share in the hero's next call. The count is of this seat's own calls, so has no gaps."""
    count = store.first(Tickets, hero=part.hero) or Tickets(hero=part.hero)
    count = store.put(replace(count, issued=count.issued + 1))
    ticket = ticket_for(store.get(Character, part.hero).name, count.issued, seen)
    return Share(part, ticket, count.issued)
