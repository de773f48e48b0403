"""What a title is: someone's name, the head of a list of people, or the name of a topic."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from parley.importers.columns import NAME_ABROAD
from parley.importers.notes import other_languages
from parley.importers.notes import vocabulary as known

_MOST_WORDS = 7
AND = re.compile(rf",? (?:{'|'.join(sorted(known.AND))}) ")
_ENDING = re.compile(r"(?:['’]s|ies|ied|s|es|d|ed|ing|ly|r|er|al|ful|less|ment|ion|age)s?$")
NAME_LABEL = re.compile(
    rf"(?:(?:character|npc|full) )?(?:name|{NAME_ABROAD.replace(' ', '.')})(?: ?[:|=·] ?)+(?=\S)",
    re.IGNORECASE,
)
_CODE = re.compile(
    r"(?i:(?:npc|pc|character|villain|bbeg)"
    r"(?: (?:sheet|profile|state|stats|summary|overview|bio|card))?)?\W*(?:[A-Z]*\d+)?"
)
_OFFICES_IN_PLURAL = {
    f"{it}s" for it in known.TRADES - known.CLASSES | known.HONORIFICS if it[-1] != "s"
}
_NEXT_LABEL = re.compile(
    rf" (?:(?:{'|'.join(sorted(known.PERSONAL))}|player|&) ?)+:", re.IGNORECASE
)
_CLASS = "|".join(sorted(known.CLASSES))
# Where a name ends, and what is said of its bearer begins.
_BREAK = re.compile(
    r" [-–—|/~=·•]+>? |[—:;(\[|]|, (?![JS]r\b)|[-–] | aka "
    r"|(?<=[a-z]{4})(?<!\b(?:capt|corp|prof|cmdr|insp|mlle|supt))\. "
    r"|(?:\b|(?-i:(?<=[a-z])(?=[A-Z])))(?:CR|CL|HD|XP|Creature|NPC|Level|Lvl?)\.? ?[-–−]?[\d½¼⅓⅛]"
    r"|(?<! the) \d+(?:st|nd|rd|th)\b|\bcharacter sheet\b|\bstat ?block\b",
    re.IGNORECASE,
)
_NICKNAME = re.compile(r"[A-Z]\w+ \([A-Z]\w+\)(?: [A-Z]\w+){1,2}(?=$|[,:]| [-–—(])")
_CLASS_AND_LEVEL = re.compile(rf" (?:{_CLASS}) ?\d+(?:/.*)?$", re.IGNORECASE)
_SURNAME_FIRST = re.compile(r"[^\W\d]+, [^\W\d]+")
# The subject of a sentence. It takes two capitals to be sure of one before just any verb.
_SUBJECT = re.compile(
    r"(.+?) (?:is|was|runs|owns|works|leads|serves) "
    r"|((?:[A-Z][\w.'’-]+ ){2,4})(?<!['’]s )(?:[a-z]{2,}s \w|[a-z]{5})"
)
_SENTENCE = re.compile(
    r"(?:what|how|why|when|where|who|if|as|it|he|she|they|we|you|i|this|these|there|his|her|their"
    r"|our|my|your|has|is|was|can|in|on|at|to|for|with|from|after|before|during|using|playing"
    r"|however|hence|thus|meanwhile|although|though|while|but|and|so|then|now|also"
    r"|\w+ing (?:an?|the)|running|a|an|not|all|some|each|both"
    rf"|{'|'.join(other_languages.OPENERS.split())})\b(?![-'’.])",
    re.IGNORECASE,
)
# A title that ends in one of these is a topic, whatever stands before it. Bond may be a surname.
_TOPIC_WORDS = {
    word for word in known.PERSONAL | known.THINGS if len(word) > 6 or word.endswith("s")
}
_TOPIC_WORDS |= {"notes", "summary", "overview", "details", "info", "information", "history"}
_TOPIC_WORDS |= {"rules", "status", "description", "points", "dice", "bonus", "template", "list"}
_INDEXES = {"list", "index", "ledger", "tracker", "database", "directory", "homepage", "log"}
_INDEXES |= {"compendium", "registry", "register", "reference", "guide", "gallery", "codex"}
_INDEXES |= {"catalog", "catalogue", "glossary", "roster"}
_HEADS_FIRST = {"characters", "players", *other_languages.PEOPLE.split()}
_SUBTITLED_LIST = re.compile(
    r"[-–—:] (?:\w+ ){0,2}(?:npcs|pcs|characters|personajes|personagens"
    rf"|(?:npc|character) (?:{'|'.join(sorted(_INDEXES))}))$",
    re.IGNORECASE,
)


class Kind(Enum):
    NAME = auto()
    PEOPLE = auto()
    RELATIONS = auto()
    PERSONAL = auto()
    THINGS = auto()
    OTHER = auto()


LISTS, TOPICS = (Kind.PEOPLE, Kind.RELATIONS), (Kind.THINGS, Kind.PERSONAL)


class Title(NamedTuple):
    """`is_proper` says that the name has its capitals, as a name would.

    A title of any other kind keeps its words as its `name` too, if they are few enough for one.
    """

    kind: Kind
    name: str = ""
    is_proper: bool = False


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:[-'’!][^\W_]+)*", text.lower())


@lru_cache(maxsize=4096)
def is_everyday(word: str) -> bool:
    stem = _ENDING.sub("", word)
    stems = {word, stem, f"{stem}e", f"{stem}y"} if len(stem) > 3 and stem != word else {word}
    return not known.EVERYDAY.isdisjoint([*stems, word.removesuffix("s")])


def is_short_for(name: str, other: str) -> bool:
    """Whether two names could be one's, as `Dora` and `Dora Finch` could."""
    words, others = words_in(name), words_in(other)
    return set(words) <= set(others) or words[: len(others)] == others != []


def only_pads(longer: str, name: str) -> bool:
    """Whether it adds nothing to a name, as `Dora Finch Profile` adds nothing to `Dora Finch`."""
    return longer.removeprefix(f"{name} ").lower() in known.COMMON


def overlap(name: str, other: str) -> bool:
    words, others = (set(re.findall(r"\w+", each.lower())) for each in (name, other))
    return bool(words & others - known.PARTICLES - {"s"})


@lru_cache(maxsize=4096)
def title_of(text: str, is_set_off: bool = True) -> Title:
    """A heading or bold type `is_set_off`. It takes more for running text to be a name."""
    text = re.sub(
        r"^(?:\d{1,3}[.)] |[IVX]{2,6}\. |About |\([^()]*\) (?=\w)|[^\w\"“'(\[]+)+", "", text[:300]
    )
    text = re.sub(r"^\[([A-Z][a-z][^\[\]]*)\](?=:|$)", r"\1", text)
    text = re.sub(r"(?i)\b(n?pc)['’]s$", r"\1s", text)
    label = NAME_LABEL.match(text)
    if (nicked := _NICKNAME.match(text, label.end() if label else 0)) and known.EVERYDAY.isdisjoint(
        words_in(nicked[0])
    ):
        return Title(Kind.NAME, nicked[0], True)
    if label:
        name = _trimmed(_BREAK.split(_NEXT_LABEL.split(text[label.end() :])[0])[0])
        return Title(Kind.NAME, name, True) if words_in(name) else Title(Kind.OTHER)
    if is_set_off and _SUBTITLED_LIST.search(text):
        return Title(Kind.PEOPLE)
    parts = _BREAK.split(text)
    subject = None if is_set_off else _SUBJECT.match(parts[0])
    first = _trimmed(subject[1] or subject[2] if subject else parts[0])
    title = _judged(first, is_set_off)
    # A filing code may come first, as in `NPC - Ilse` or `07: Ilse`.
    if is_set_off and _CODE.fullmatch(first):
        later = (_judged(_trimmed(part), True) for part in parts[1:3])
        return next((each for each in later if each.is_proper), title)
    return title


def title_of_note(name: str) -> Title:
    """A file's name, or a link to it, may put the surname first, as in `Finch, Dora`."""
    is_turned = name.istitle() and _SURNAME_FIRST.fullmatch(name)
    if is_turned and not any(map(is_everyday, words_in(name))):
        return Title(Kind.NAME, name, True)
    return title_of(name)


def _trimmed(name: str) -> str:
    name = _CLASS_AND_LEVEL.sub("", name).strip(" -–—,:)]")
    name = re.sub(r"[^\w\"”'’.)?!]+$", "", name)
    return name if re.search(r"(?:\b[JS]r|\.\w)\.$", name) else name.removesuffix(".")


def head_of(words: Sequence[str]) -> str:
    """The word that a phrase is about comes last, or just before its `of` or `in`."""
    return next((a for a, b in pairwise(words) if b in ("of", "in")), words[-1])


def _judged(name: str, is_set_off: bool) -> Title:
    words = [word for word in words_in(name) if not word.isdigit()]
    if not words or words == ["the"] or len(words) > _MOST_WORDS + 2:
        return Title(Kind.OTHER)
    title = _sorted(name, words, is_set_off)
    return title if title.name or len(words) > 4 else title._replace(name=name)


def _sorted(name: str, words: list[str], is_set_off: bool) -> Title:
    head = head_of(words)
    # `Allies and Powers` lists people, among other things.
    if " and " in name.replace("&", "and") and words[0] in known.PEOPLE | known.RELATIONS:
        head = words[0]
    is_common = all(word in known.COMMON or word in known.RACES for word in words)
    is_epithet = "the" in words[1:] and words[0] not in known.COMMON and "of" not in words
    is_common &= not known.PARTICLES.issuperset(words)
    is_of_people = not known.PEOPLE.isdisjoint([*words, *(f"{w}s" for w in words[:-1])])
    is_index = is_of_people and not _INDEXES.isdisjoint([head, words[-1]])
    is_index |= not {"npcs", "pcs", "personajes", "personagens"}.isdisjoint(words)
    is_index |= words[0] in _HEADS_FIRST
    is_ordinary = len(words) > 1 and known.EVERYDAY.issuperset(it.removesuffix("s") for it in words)
    is_common |= is_ordinary and words[-2] in known.THINGS and head not in known.TRADES
    is_index |= head in _OFFICES_IN_PLURAL and (
        words == [head] or (is_ordinary and words[0] != "the")
    )
    is_index |= is_common and head in ("npc", "pnj", "nsc")
    is_index |= words[0] in known.PEOPLE and known.EVERYDAY.issuperset(words) and not is_common
    if is_index or (head in known.PEOPLE and not is_epithet):
        return Title(Kind.PEOPLE)
    if head in known.RELATIONS:
        return Title(Kind.RELATIONS)
    if is_common or (head in _TOPIC_WORDS and not is_epithet):
        if not known.PERSONAL.isdisjoint(words) or words[0] in ("hit", "armor", "armour"):
            return Title(Kind.PERSONAL)
        return Title(Kind.OTHER if known.THINGS.isdisjoint(words) else Kind.THINGS)
    if _SENTENCE.match(name):
        return Title(Kind.OTHER if known.PRONOUNS.isdisjoint(words[1:]) else Kind.PERSONAL)
    tokens = [token.lstrip("\"“'(") for token in name.split()]
    lower = [t for t in tokens if t.islower() and t not in known.PARTICLES]
    is_proper = not lower and not name.islower()
    if re.search(r"['’]s$", words[0]) and len(words) > 1 and head not in known.TRADES:
        return Title(Kind.OTHER)
    is_described = words[0] in known.SIZES or not {"male", "female"}.isdisjoint(words)
    if (
        is_described
        or words[0] in known.PRONOUNS
        or len(words) > _MOST_WORDS
        or re.search(r"^(?:\d\w|[A-Z])$|[+=%{}@\\]|\d[d/]\d|[?!]$", name)
    ):
        return Title(Kind.OTHER)
    # `Duke the lifedrinker` is a name too.
    is_nearly = is_epithet and len(lower) == 1 and len(words) <= 4 and name[0].isupper()
    is_nearly &= words[1:2] == ["the"] and not words[0].endswith(("s", "ed", "ing"))
    if is_set_off or ((is_proper or is_nearly) and not re.search(r"\b\d", name)):
        return Title(Kind.NAME, name, is_proper or is_nearly)
    return Title(Kind.OTHER)


def from_file_name(stem: str) -> str:
    """`pc-ilse_marr` and `IlseMarr` are both Ilse Marr."""
    if " " not in stem:
        stem = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])(?<!Mac)|[_.]", " ", stem)
        stem = stem.replace("-", " ").title() if stem.islower() else stem
    stem = re.sub(r" [0-9a-f]{32}$", "", stem)
    if title_of(stem).kind is Kind.PEOPLE and not re.match(r"(?i)n?pcs\b", stem):
        return stem
    return re.sub(r"^(?:\d+|n?pcs?|sheet|\w(?= - ))[ .-]+(?=\w)", "", stem, flags=re.IGNORECASE)
