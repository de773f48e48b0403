"""The GM's last word over a rule that bars an action."""

from collections.abc import Iterable

from parley.errors import RuleError


def enforce(bars: Iterable[RuleError], force: bool) -> list[str]:
    """Raise the first bar or, if the GM forces the action, return what was overruled."""
    overruled = []
    for bar in bars:
        if not force:
            raise bar
        overruled.append(bar.message)
    return overruled
