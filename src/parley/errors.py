"""Every error that Parley raises on purpose."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

__all__ = [
    "AmbiguousError",
    "BadInputError",
    "ConflictError",
    "DiceError",
    "FileError",
    "LimitError",
    "MissingStatError",
    "NotFoundError",
    "ParleyError",
    "Remedy",
    "RuleError",
    "WouldRevealError",
]


class Remedy(Struct, frozen=True):
    """The way on from an error, as data. Each front end offers it in its own form.

    `kind` names an action or a view as the HTTP API does, such as `scene` or `status`; an empty
    one means the refused request again. `body` holds the fields that are known, and `asks`
    names those that the user has still to give, from among `choices` if there are any. `label`
    is what a button for it would say. `otherwise` is the body of a second way on.
    """

    kind: str = ""
    body: dict[str, Any] = {}
    asks: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    label: str = ""
    otherwise: dict[str, Any] = {}


def abridged(message: str) -> str:
    """The message with only the start of each long quotation, and never more than a paragraph."""
    if "“" in message:
        message = re.sub(r"(“[^“”]{80})[^“”]+", r"\1…", message)
    return message if len(message) <= 1_000 else f"{message[:600]}… {message[-300:]}"


class ParleyError(Exception):
    """The root error. Whatever raised it has changed nothing.

    `message` names the cause, `fix` says what to do next (with no full stop), and `remedy` is
    that step as data. `code` is stable; the wording is not.
    """

    code = "error"

    def __init__(self, message: str, fix: str = "", *, remedy: Remedy | None = None) -> None:
        self.message = abridged(message)
        self.fix = abridged(fix)
        super().__init__(self.message)
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.message} {self.fix}." if self.fix else self.message


class BadInputError(ParleyError):
    """A word, number or file that cannot be understood."""

    code = "bad_input"


class LimitError(ParleyError):
    """Input past one of the stated limits."""

    code = "limit"


class NotFoundError(ParleyError):
    """No character, clock, offer or entry matches."""

    code = "not_found"


class AmbiguousError(ParleyError):
    """The input has more than one reading."""

    code = "ambiguous"


class MissingStatError(ParleyError):
    """A character lacks a number that the check needs."""

    code = "missing_stat"


class ConflictError(ParleyError):
    """The request does not fit the campaign as it now stands."""

    code = "conflict"


class WouldRevealError(ParleyError):
    """An undo or redo would show the players something that is hidden now."""

    code = "would_reveal"


class FileError(ParleyError):
    """A file is missing, unwritable, damaged, or not a campaign."""

    code = "file"


class RuleError(ParleyError):
    """A rule of the game forbids the action. The GM may force it; `rule` is a stable name."""

    code = "rule"

    def __init__(
        self, rule: str, message: str, fix: str = "", *, remedy: Remedy | None = None
    ) -> None:
        super().__init__(message, fix, remedy=remedy)
        self.rule = rule


class DiceError(ParleyError):
    """Typed dice do not fit the check.

    `used` holds the faces that did fit. `wanted` describes the die that comes next, and is
    empty if there were too many.
    """

    code = "dice"

    def __init__(self, message: str, fix: str, used: tuple[int, ...], wanted: str = "") -> None:
        super().__init__(message, fix)
        self.used = used
        self.wanted = wanted


def enforce(prohibitions: Iterable[RuleError], force: bool) -> list[str]:
    """Raise the first prohibition or, if the GM forces the action, return what was overruled."""
    overruled = []
    for prohibition in prohibitions:
        if not force:
            raise prohibition
        overruled.append(prohibition.message)
    return overruled
