"""Ways to pair a file's rows with earlier characters. Each only proposes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from parley.world.importing.evidence import is_alike
from parley.world.importing.rows import Earlier, Row

Pair = tuple[Row, Earlier]
# Past this many pairs of namesakes, weighing each pair takes too long, and their order decides.
_MOST_PAIRS = 10_000


def equal_pairs(
    rows: Sequence[Row],
    of_row: Callable[[Row], Hashable],
    earlier: Sequence[Earlier],
    of_earlier: Callable[[Earlier], Hashable],
) -> list[Pair]:
    """Each row with the first character left that has the same value."""
    waiting = defaultdict(list)
    for each in reversed(earlier):
        waiting[of_earlier(each)].append(each)
    return [(row, equal.pop()) for row in rows if (equal := waiting.get(of_row(row)))]


def likeliest_first(rows: Sequence[Row], earlier: Sequence[Earlier]) -> list[Pair]:
    """Pairs of namesakes, by how much they agree, then by their ids, and last by their order."""
    earlier = sorted(earlier, key=lambda each: each.source.occurrence)
    if len(rows) * len(earlier) > _MOST_PAIRS:
        alike = equal_pairs(rows, lambda r: str(r.claims), earlier, lambda e: str(e.said))
        paired = {id(each) for pair in alike for each in pair}
        other_rows = (row for row in rows if id(row) not in paired)
        others = (each for each in earlier if id(each) not in paired)
        return [*alike, *zip(other_rows, others, strict=False)]
    pairs = [(row, each) for row in rows for each in earlier]
    return sorted(pairs, key=likeness, reverse=True) if len(pairs) > 1 else pairs


def likeness(pair: Pair) -> tuple[bool, int, bool]:
    row, each = pair
    agreeing = sum(value == each.said.get(field) for field, value in row.claims.items())
    return is_alike(row, each), agreeing, row.found.source_id == each.source.id
