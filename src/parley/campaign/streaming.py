"""Reading a view that may be very long, with no lock held while its reader works."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from parley.storage.store import Store

if TYPE_CHECKING:
    from parley.campaign.campaign import Campaign

T = TypeVar("T")
_SHORT = 2_000


def streamed(campaign: "Campaign", view: Callable[[Store], Iterator[T]]) -> Iterator[T]:
    """A short view is read at once. Only a long one is worth a private copy of the campaign."""
    start = campaign.read(lambda store: list(islice(view(store), _SHORT)))
    if len(start) < _SHORT:
        yield from start
        return
    with campaign.snapshot() as copy:
        yield from copy.read(view)
