"""The kinds of entry by which a GM can narrow the journal."""

from collections.abc import Iterable

from parley.engine.reports import Line
from parley.errors import BadInputError
from parley.rulesets import RULEBOOK
from parley.rulesets.diplomacy.motions.following import TURNING_POINTS
from parley.table.words import fold, listed

# Each word stands for an action's kind, or for all the kinds that begin with it and a slash.
FAMILIES = {
    "bargains": ("bargain", "counter", "changed", "reopen", "hostile", "spend/conviction"),
    "befriending": ("befriend",),
    "negotiations": ("negotiate",),
    "clocks": ("clock", "downtime", "spend/fate"),
    "promises": ("promise",),
    "lies": ("lie",),
    "relationships": ("relate", "reason", "deed"),
    "motions": ("motion",),
    "deaths": ("retire", "unretire"),
    "notes": ("note",),
    "time": ("scene", "advance"),
    "bookkeeping": (
        *("announce", "reveal", "add", "edit", "remove", "refill"),
        *("import", "group", "house", "settings", "call"),
        *("promise/show", "motion/announce", "motion/hide"),
        *("promise/edit", "reason/edit", "motion/edit"),
    ),
}
# These belong in the story, but a GM also does them to tidy up or to get ready.
_PREPARATION = (
    *("note", "relate", "reason", "motion/open", "motion/set", "motion/close"),
    *("clock/start", "clock/debate", "downtime/start"),
)


def kinds_named(typed: str) -> list[str]:
    """The actions in a family, or of one kind."""
    word = fold(typed)
    kinds = [kind for kind in RULEBOOK.actions if _is_among(kind, FAMILIES.get(word, (word,)))]
    if not kinds and word not in FAMILIES:
        raise BadInputError(
            f"“{typed[:40]}” is no kind of entry.",
            f"Use {listed(FAMILIES, 'or')}, or an action's name such as befriend",
        )
    return kinds


def is_bookkeeping(kind: str) -> bool:
    return _is_among(kind, FAMILIES["bookkeeping"])


def is_dealing(kind: str) -> bool:
    return not (is_bookkeeping(kind) or _is_among(kind, FAMILIES["time"]))


def is_play(kind: str) -> bool:
    """Whether it is something that a GM would not do between two nights of play."""
    return is_dealing(kind) and not _is_among(kind, _PREPARATION)


def turning_points(lines: Iterable[Line]) -> list[Line]:
    """Those of an entry's lines that matter as much as its summary."""
    return [line for line in lines if line.label in TURNING_POINTS]


def _is_among(kind: str, words: tuple[str, ...]) -> bool:
    return kind in words or kind.partition("/")[0] in words
