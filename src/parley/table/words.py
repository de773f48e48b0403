"""Reading and writing the words of the game."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Self

from parley.errors import BadInputError

# Control characters, and the marks that reorder or break a line of text.
_CONTROL = "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]"
_ACCENTS = "[\u0300-\u036f]"
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "þ": "th"})
_ARTICLES = ("a", "an", "the")
_DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))


def one_line(text: str) -> str:
    """The text with a space in place of each control character."""
    return text if text.isprintable() else re.sub(_CONTROL, " ", text)


def fold(text: str) -> str:
    """The form in which names are compared: case and spacing do not count."""
    folded = unicodedata.normalize("NFKC", one_line(text)).casefold().replace("’", "'")
    return " ".join(folded.split())


def topic_key(topic: str) -> str:
    """Ruling: in a topic, case, spacing, punctuation and articles do not count.

    A topic that has nothing else, such as “A”, is still a topic.
    """
    words = unhyphenated(fold(topic)).replace("/", " ").split()
    bare = ("".join(c for c in word if unicodedata.category(c)[0] != "P") for word in words)
    return "".join(word for word in bare if word not in _ARTICLES) or fold(topic)


def unaccented(text: str) -> str:
    """The text as it is typed on a keyboard with no accents."""
    if text.isascii():
        return text
    return re.sub(_ACCENTS, "", unicodedata.normalize("NFD", text)).translate(_STROKED)


def plain_minus(text: str) -> str:
    return text.translate(_DASHES)


def unhyphenated(text: str) -> str:
    """With a space for each dash or underscore."""
    return plain_minus(text).replace("-", " ").replace("_", " ")


def capitalized(text: str) -> str:
    """With the rest as it is, since that may hold names."""
    return text[:1].upper() + text[1:]


def listed(words: Iterable[str], last: str = "and") -> str:
    """As a sentence lists them: `a, b and c`."""
    *head, tail = list(words) or [""]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def some_of(names: Sequence[str], most: int = 8) -> str:
    """A list of names that stays short enough for a sentence."""
    if len(names) <= most:
        return listed(names)
    return listed([*names[: most - 2], f"{len(names) - most + 2:,} others"])


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def pips(filled: int, size: int) -> str:
    count = f"{filled} of {size}"
    return f"{'●' * filled}{'○' * (size - filled)} {count}" if size <= 24 else count


class Word(StrEnum):
    """A closed set of words, read in any case or from the first three letters or more."""

    @classmethod
    def _missing_(cls, value: object) -> Self:
        typed = re.sub(r"[ _]", "-", fold(str(value))).replace("favour", "favor")
        exact = [word for word in cls if word == typed]
        begun = [word for word in cls if len(typed) >= 3 and word.startswith(typed)]
        if len(found := exact or begun) == 1:
            return found[0]
        raise BadInputError(
            f"“{value}” is no {cls.__name__.lower()} that Parley knows.",
            f"Use {listed(cls, 'or')}",
        )


def digest(text: str) -> str:
    """SHA-256, in hexadecimal."""
    # Loaded only now, since it brings OpenSSL and most commands never need it.
    import hashlib

    return hashlib.sha256(text.encode()).hexdigest()
