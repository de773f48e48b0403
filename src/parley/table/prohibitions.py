"""The GM's last word over a rule that forbids an action."""

from collections.abc import Iterable

from parley.errors import RuleError


def enforce(prohibitions: Iterable[RuleError], force: bool) -> list[str]:
    """Raise the first prohibition or, if the GM forces the action, return what was overruled."""
    overruled = []
    for prohibition in prohibitions:
        if not force:
            raise prohibition
        overruled.append(prohibition.message)
    return overruled
