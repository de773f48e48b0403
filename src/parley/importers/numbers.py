"""Numbers as stat blocks and spreadsheets write them. What cannot be read is never guessed."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from math import floor

from msgspec import Struct

from parley.errors import BadInputError
from parley.table.words import plain_minus

_BLANKS = {"", "-", "--", "n/a", "na", "none", "null", "nil", "?", "unknown", "tbd"}
_WHOLE = re.compile(r"([+-]?) ?(\d{1,9})(?:[.,]0+)?(?:st|nd|rd|th)?\*?")
_SCORE_AND_MODIFIER = re.compile(
    r"\d{1,3} ?(?:\( ?([+-]? ?\d{1,3}) ?\)|/? ?([+-]\d{1,3})(?: [+-]\d{1,3})?)"
)
_DICE = re.compile(r"(?<![\d.,/])(\d{1,6}|1/\d) ?d ?\d")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(
    rf"\d{{4}}-(\d\d)-(\d\d)(?:[ t].*)?|(\d\d?)[/.-](\d\d?)[/.-]\d{{2,4}}"
    rf"|(\d\d?)[ .-]*({_MONTHS})[a-z]*(?:[ -]\d+)?|({_MONTHS})[a-z]*[ .-]*(\d\d?)"
)
SKILL_NAMES = {
    "diplomacy": "diplomacy|persuasion|persuasión|persuasão|persuasione|überzeugen|убеждение",
    "bluff": "bluff|deception|engaño|enganação|tromperie|inganno|ingannare|täuschen|обман",
    "sense_motive": "sense motive|sensemotive|insight"
    "|perspicacia|intuição|perspicacité|intuizione|motiv erkennen|проницательность",
}
SKILLS = {name: field for field, names in SKILL_NAMES.items() for name in names.split("|")}
# True20 lists ranks, then the bonus in brackets: Bluff 6 (+8).
_SKILL = re.compile(
    rf"({'|'.join(SKILLS)}) ?:? ?(?:\d{{1,3}} ?\( ?([+-] ?\d{{1,9}}) ?\)|\(?\+?([+-]? ?\d{{1,9}}))"
)
_ABILITY_NAMES = (
    "str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
)
_VALUE = r"\d{1,3} ?\( ?[+-]? ?\d{1,3} ?\)|\d{1,3} [+-]\d{1,3}(?: [+-]\d{1,3})?|[+-]?\d{1,3}\b|-"
NAMED_ABILITY = re.compile(rf"\b({_ABILITY_NAMES})\b ?[:=.]? ?({_VALUE})")
ABILITY_VALUE = re.compile(r"\d{1,3} ?\( ?[+-]? ?\d{1,3} ?\)|[+-]?\d{1,9}|-")
_SPACED_DASH = re.compile(r"(\b[^\W\d]+(?: \(\w+\))?) ?- (?=[+-]?\d)")
_FIELDS = SKILLS | {"wis": "wisdom", "wisdom": "wisdom", "cha": "charisma", "charisma": "charisma"}
_DOUBTFUL_DASH = re.compile(rf"\b({'|'.join(_FIELDS)})(?: \(\w+\))?( ?- |-)(\d{{1,3}})")
SIX = ("str", "dex", "con", "int", "wis", "cha")


class Ability(Struct, frozen=True, gc=False):
    """A score or a modifier; `is_modifier` is None while it is not known which."""

    value: int
    is_modifier: bool | None = None
    signed: bool = False


def tidy(value: object) -> str:
    """Lower case, with plain letters, digits, spaces and minus signs."""
    if value is None or isinstance(value, dict | list):
        return "" if not value else "a list"
    return _tidy(str(value))


@lru_cache(maxsize=1024)
def _tidy(text: str) -> str:
    if not text.isascii():
        # NFKC alone would run 1½ together as 11/2.
        text = re.sub(r"(\d)([¼-¾⅐-⅞])", r"\1 \2", text)
        text = plain_minus(unicodedata.normalize("NFKC", text)).replace("⁄", "/")
    return " ".join(text.lower().split())


def keyword(value: object) -> str:
    """A program's fixed word, however it was retyped: `Wisdom  Score.` is `wisdom-score`."""
    return "-".join(re.findall(r"[^\W_]+", tidy(value)))


def unlinked(text: str) -> str:
    """Markdown or a wiki's text as it is shown: each link is only its label."""
    if "[" in text:
        text = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", r"\1", text)
        text = re.sub(r"\[([^\[\]]*)\]\((?:[^()\s]|\([^()\s]*\))*(?: \"[^\"]*\")?\)", r"\1", text)
    return text


def is_blank(value: object) -> bool:
    return tidy(value) in _BLANKS


def unreadable(what: str, value: object) -> BadInputError:
    text = tidy(value)[:40]
    # Accounts write a negative number so, and other people mean a plain one.
    either = re.fullmatch(r"\( ?(\d+) ?\)|(\d+) ?-", text)
    why = f": it may be {either[1] or either[2]} or -{either[1] or either[2]}" if either else ""
    return BadInputError(f"{what} “{text}” cannot be read{why}.")


def whole(value: object, what: str) -> int | None:
    """`3`, `+2`, `−1`, `2.0` or `3rd`; None for an empty cell or a dash."""
    if (text := tidy(value)) in _BLANKS:
        return None
    if "e" in text and re.fullmatch(r"[+-]?\d(?:\.\d{1,15})?e\+?0?\d", text):
        text = f"{float(text):f}"
    if not (match := _WHOLE.fullmatch(text)):
        raise unreadable(what, value)
    return int(match[1] + match[2])


def level(value: object) -> int | None:
    """Also `Level 3`, `3rd-level`, `4 (Bard)`, `Creature 16` and `Fighter 3 / Rogue 2`."""
    text = re.sub(r"[ -]?\b(?:level|lvl|lv|creature)\b\.? ?", "", tidy(value), count=1)
    text = re.sub(r"(?<=\w) ?\([a-z][^()]*\)$", "", text)
    if re.fullmatch(r"(?:[a-z][a-z ']* \d{1,3}(?: ?[/,] ?|$)){1,9}", text) and not _DATE.fullmatch(
        text
    ):
        return sum(map(int, re.findall(r"\d+", text)))
    return whole(text, "Level")


def hit_dice(value: object) -> int | None:
    """How many dice: `20d10+5d12+375` is 25, and `3 HD; 2d8+1d10+3` is 3."""
    text = tidy(value)
    if stated := re.search(r"(?<![\d/.])(\d{1,6}) ?hd\b", text):
        return int(stated[1])
    if counts := _DICE.findall(text):
        return floor(sum(int(n) if n.isdigit() else Fraction(n) for n in counts if n != "1/0"))
    text = re.sub(r"(?<=\d) ?(?:\(.*\)|[+-]\d+|\*+)$", "", text)
    return 0 if re.fullmatch(r"1/[2-8]|0[.,]\d+", text) else whole(text, "Hit Dice")


def challenge(value: object) -> tuple[int | None, str]:
    """A challenge rating rounded down, and a remark if it had to be recovered from a date."""
    text = re.sub(r"^cr ?| ?\(.*", "", tidy(value))
    if date := _DATE.fullmatch(text):
        parts = [part for part in date.groups() if part]
        numbers = sorted(int(p) if p.isdigit() else _MONTHS.split("|").index(p) + 1 for p in parts)
        if numbers[0] == 1 and numbers[1] in (2, 3, 4, 6, 8, 10):
            return 0, f"CR 1/{numbers[1]} recovered from a date"
    if re.fullmatch(r"\d{1,6}(?:[.,]\d{1,20}|/[1-9]\d?)", text):
        return floor(Fraction(text.replace(",", "."))), ""
    return whole(text, "CR"), ""


def ability(value: object, what: str, is_modifier: bool | None = None) -> Ability | None:
    """`14`, `+2` or `14 (+2)`."""
    return _ability(tidy(value), what, is_modifier)


@lru_cache(maxsize=4096)
def _ability(text: str, what: str, is_modifier: bool | None) -> Ability | None:
    if both := _SCORE_AND_MODIFIER.fullmatch(text):
        return Ability(int((both[1] or both[2]).replace(" ", "")), is_modifier=True)
    number = whole(text, what)
    return None if number is None else Ability(number, is_modifier, signed=text[0] in "+-")


def six_abilities(value: object, is_modifier: bool | None = None) -> dict[str, Ability | None]:
    """`Str 10, Dex 12, …`, or six numbers in the usual order."""
    text = undashed(tidy(value))
    found = {name[:3]: number for name, number in NAMED_ABILITY.findall(text)}
    if not found and text not in _BLANKS:
        numbers = ABILITY_VALUE.findall(text)
        if len(numbers) != len(SIX):
            raise unreadable("The list of abilities", value)
        found = dict(zip(SIX, numbers, strict=True))
    return {name: ability(number, name.title(), is_modifier) for name, number in found.items()}


def skill_bonuses(value: object) -> dict[str, int]:
    """Diplomacy, Bluff and Sense Motive, by any of their names, less conditional bonuses."""
    # A bracket that holds more than a number is a condition or a speciality.
    text = re.sub(r"\((?! ?[+-] ?\d+ ?\))[^()]*\)", "", undashed(tidy(value)))
    text = re.sub(" +", " ", re.sub("[*_]", " ", text.partition("racial mod")[0]))
    bonuses: dict[str, int] = {}
    for name, bracketed, bare in _SKILL.findall(text):
        bonuses.setdefault(SKILLS[name], int((bracketed or bare).replace(" ", "")))
    return bonuses


def undashed(text: str) -> str:
    """In `Wisdom - 15`, a dash with a space after it is taken for no minus sign."""
    return _SPACED_DASH.sub(r"\1: ", text) if "- " in text else text


def dash_doubts(text: str) -> dict[str, str]:
    """In `Bluff - 1` and `Bluff-1`, the dash could be a minus sign or only a dash."""
    if "-" not in text:
        return {}
    return {
        _FIELDS[label]: f"The dash before {number} may or may not be a minus sign."
        for label, dash, number in _DOUBTFUL_DASH.findall(text)
        if label in SKILLS or (dash != "-" and int(number) < 6)
    }


def modifier_of(score: int) -> int:
    return (score - 10) // 2
