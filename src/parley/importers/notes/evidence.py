"""What speaks for a section's being a person, by itself: its title, and what its lines say.

Each cue is worth some points, and the points add up. `weighing` adds those of its surroundings.
"""

import re
from collections import Counter
from collections.abc import Sequence

from parley.importers.notes import vocabulary as known
from parley.importers.notes.outline import Line, Section
from parley.importers.notes.titles import (
    AND,
    NAME_LABEL,
    Kind,
    Title,
    head_of,
    is_everyday,
    title_of,
    words_in,
)

# Enough for a title to read like a name, with nothing else to go by.
NAME_LIKE = 3
_SOMEONE = known.RACES | known.TRADES | known.CLASSES - {"war", "exp", "com"}
_KINDS = known.RACES | known.CLASSES - {"knight", "hunter"}
_TITLES = known.HONORIFICS | {each for each in _SOMEONE if each[-1] != "s"}
_NO_NAMES = known.COMMON | known.PLACES | _SOMEONE | _TITLES
_JOINTS = {"in", "to", "at", "on", "for", "from", "with", "or", "vs", "by", "as"}
_BEFORE_A_THING = {"the", "in", "at", "der", "die", "das", "im", "la", "el", "le", "il", "en"}
_WHAT_IT_IS = {"role", "occupation", "profession", "job", "race", "class", "type", "description"}
_NUMBERS = re.compile(r"[a-z] [+-]\d|stat ?block|\b(?:level|lvl|hp|ac|cr):? \d", re.IGNORECASE)
_ABSTRACT = re.compile(
    r"\w{3,}(?:[ts]ion|ment|ture|ness|ship|ity|ities|ing|ogy|ism|ical|ous|ive|ized|ance|ence"
    r"|ung(?:en)?|heit|keit|schaft|ción|ciones|dad|ção|ções|zion[ei]|ità|ние|ция|ость)s?"
)
# Jonas, Marcus and Doris are no plurals.
_PLURAL = re.compile(r"\w{2,}(?:[^aiuosy'’]s|folk)")
_CLAUSE_END = re.compile(
    r"[.,;:()|]| (?:[-–—]|that|which|who|with|of|in|at|on|for|from|to|and|\w+ed by) "
)
_IT_IS = re.compile(r"^\W*(?:(?:He |She |It |They )?(?:is|was|are) )?")
_OF_SEVERAL = re.compile(r" ?(?:are|were|they(?! them)|these)\b")
_OF_A_PLACE = re.compile(
    r"(?:population|leader(?:ship)?|members?|owner|proprietor|headquarters|government|ruler"
    r"|territory|founded)\b.{0,12}:|type: (?:faction|location|place|org|city|town|village)"
    r"|\W*(?:run|owned|led|ruled) by",
    re.IGNORECASE,
)


def total(*cues: tuple[int, float]) -> float:
    """Each cue is its points, and whether or how far it holds."""
    return sum(points * holds for points, holds in cues)


def is_a_place(name: str) -> bool:
    """Whether it names a place, a body of people or an event."""
    words = words_in(name)
    if not words or ("the" in words[1:] and "of" not in words):
        return False
    first = words[words[0] in known.PARTICLES and len(words) > 1]
    return first in known.PLACES_FIRST or head_of(words) in known.PLACES


def is_an_office(name: str) -> bool:
    """Whether it says what someone is, as `Cook` and `Karst Clan Lorekeeper` do."""
    words = re.findall(r"\w+", name.lower())
    # Baker may be Tom's surname.
    is_a_surname = len(words) == 2 and words[1] not in _KINDS
    is_a_surname = is_a_surname and (words[0] in known.HONORIFICS or not is_everyday(words[0]))
    if not words or is_a_surname or ("the" in words[1:] and "of" not in words):
        return False
    head = head_of(words)
    return head in _TITLES or head.endswith(("master", "keeper"))


def is_no_one(title: Title) -> bool:
    """Whether a title plainly names a topic, a place or several of something."""
    words = words_in(title.name)
    if not words or title.kind not in (Kind.NAME, Kind.OTHER) or set(words) <= known.COMMON:
        return True
    return len(words) > 1 and (is_a_place(title.name) or bool(_PLURAL.fullmatch(head_of(words))))


def _first_said(name: str, said: str) -> list[str]:
    """The words that say what it is, such as `a wet town` in `Karst is a wet town of elves`."""
    said = said[:200].removeprefix("The ").removeprefix(name) if name in said[:80] else said[:200]
    said = _IT_IS.sub("", said)
    if label := re.match(r"([\w ]{2,20}): ", said):
        said = said[label.end() :] * (label[1].lower() in _WHAT_IT_IS)
    words = words_in(_CLAUSE_END.split(f" {said}")[0])[:6]
    # In `runs the mill` or `she keeps guards`, the last word is something else.
    is_a_deed = words[:1] in (["he"], ["she"]) or not {"a", "an", "the"}.isdisjoint(words[1:])
    return words[:1] if is_a_deed else words


class Evidence:
    """No list has every word of every language, so a text is asked about its own words too."""

    def __init__(self, root: Section) -> None:
        pairs = re.findall(r"(\w+) (?=(\w+))", "\n".join(line.text for line in root.lines))
        pairs = [pair for pair in pairs if pair[0].islower()]
        self._uses = Counter(word for _, word in pairs)
        things = Counter(word for before, word in pairs if before in _BEFORE_A_THING)
        self._things = {it.lower() for it, n in things.items() if n * 3 > self._uses[it]}
        self._form = _form_of(root)
        english = sum(word in known.EVERYDAY for word, _ in pairs)
        self.is_foreign = len(pairs) > 20 and english < len(pairs) / 3

    def _is_rare(self, word: str) -> bool:
        """A text that keeps giving Shadow a capital has someone called that."""
        capitals = self._uses[word.title()] - self._uses[word]
        if is_everyday(word):
            return capitals > 1 and not (word in _NO_NAMES or word in self._things)
        return capitals >= 0

    def is_a_name(self, text: str) -> bool:
        return self.of_name(title_of(text)) > NAME_LIKE + 1

    def of_name(self, title: Title) -> float:
        if title.is_proper and len(pair := AND.split(title.name)) == 2:
            return min(self.of_name(title_of(each)) for each in pair)
        words = words_in(title.name) or [""]
        own = [word for word in words if word not in known.PARTICLES] or words
        rare = [word for word in own if self._is_rare(word) and not word.isdigit()]
        has_epithet = "the" in words[1:] and words[0] in rare
        head = words[0] if has_epithet else head_of(words)
        before = words[: words.index(rare[0])] if rare else words[:-1]
        is_titled = bool(before and rare) and before[-1] in _TITLES
        is_titled |= len(words) > 1 and words[0] in known.HONORIFICS and words[1] != "of"
        is_plural = bool(_PLURAL.fullmatch(head)) and not is_titled
        is_of_someone = bool(rare) and not (head in rare or head in _TITLES or is_titled)
        return total(
            (4, bool(rare)),
            (2, len(rare) > 1),  # Dora Finch
            (2, words[0] in rare),
            (4, is_titled),  # Captain Finch
            (1, has_epithet or bool(re.search("(?:^| )[\"“'‘]", title.name))),  # Dora the Bold
            (-2, len(own) > 1 and _SOMEONE.issuperset(own) and not is_titled),  # Elf Bard
            (-3, is_a_place(title.name) and not is_titled),  # Karst Tavern
            (-4, is_of_someone),  # Karst Log
            (-4, is_of_someone and "of" in words),  # Siege of Karst
            (-3, is_plural and words[0] == "the"),
            (-3, is_plural),
            (-8, is_plural and (head in _SOMEONE or head.endswith(("ists", "ians", "ites")))),
            (-5, bool(_ABSTRACT.fullmatch(head)) or bool(_ABSTRACT.fullmatch(words[0]))),
            (-4, own[0] in self._things and own[0] in rare),  # The text says `in Karst`.
            (-3, not _JOINTS.isdisjoint(words)),
            (-2, "and" in words or "&" in title.name),
            (-3, len(own) > 4),
            (-3, max(map(len, own)) > 10),  # Kampfrelevanz
            (-5, bool(re.search(r"\d|^[B-DF-HJ-NP-TV-XZ]+$", title.name))),
            (-4, bool(re.search(r"\w['’]s |s['’] ", title.name))),
            (-20, not title.name),
            (-1, self.is_foreign and not is_titled),
            (-5, not title.is_proper),
            (-7, title.kind not in (Kind.NAME, Kind.OTHER)),
        )

    def of_lines(self, lead: Line, lines: Sequence[Line]) -> float:
        """`lines` are the section's own, less those of anyone who is listed in it."""
        name = lead.title.name
        under = [line for line in lines if line is not lead]
        texts = [
            lead.text.partition(name)[2] if name and name in lead.text else lead.text,
            *(line.text for line in under[:8]),
        ]
        texts = [text for text in texts if len(text) > 2]
        words = words_in(" ".join(text[:300] for text in texts))
        said = _first_said(name, texts[0]) if texts else []
        called = next((it for it in reversed(said) if it in _SOMEONE or it in known.PLACES), "")
        labels = {
            line.text
            for line in under
            if line.number in self._form
            or (title_of(line.cells[0]) if line.cells else line.title).kind is Kind.PERSONAL
        }
        opening = " ".join(words[:12]).removeprefix("the ").removeprefix(name.lower())
        return total(
            (5, any(line.has_abilities for line in lines)),
            (2, bool(labels)),
            (1, len(labels) > 3),
            (2, bool(_NUMBERS.search(" ".join(texts)))),
            (1, not known.PRONOUNS.isdisjoint(words)),
            (1, called not in known.PLACES and not _TITLES.isdisjoint(words)),
            (3, called in _TITLES),  # a gruff smith
            (-3, bool(called) and called not in _TITLES),  # a wet town, or smiths
            (-7, called in known.PLACES and said[0] in ("a", "an", "the") and said[-1] == called),
            (-8, called not in _TITLES and bool(_OF_SEVERAL.match(opening))),
            (-3, bool(re.match(r" ?(?:its?|this|here|located)\b", opening))),
            (-4, any(map(_OF_A_PLACE.match, texts))),
            (1, any(line.title.name == name and line.text != name for line in under[:4])),
        )

    def of_layout(self, section: Section) -> float:
        lead = section.lead
        rest = lead.text.removeprefix(section.name)
        is_a_sentence = bool(re.match(" [a-z]", rest)) or (rest == "." and not lead.is_set_off)
        is_a_label = rest.startswith(": ") and rest.count(" ") < 4
        return total(
            (-6, lead.number in self._form),
            (4, lead.is_dashed),
            (2, lead.is_linked),
            (-1, rest[:1] == ":"),
            (-3, is_a_sentence),  # Dora paid the toll.
            (-1, rest == ":" and len(section.lines) > 1),
            (-1, is_a_label and _TITLES.isdisjoint(words_in(rest))),  # Colour: deep red
        )


def _form_of(root: Section) -> set[int]:
    """The lines of a form that several entries fill in: titles that come again and again."""

    def titles(section: Section) -> dict[tuple[str, int], Line]:
        leads = (each.lead for each in section.children if not NAME_LABEL.match(each.lead.text))
        return {
            (lead.title.name, lead.rank): lead
            for lead in leads
            if lead.title.kind is Kind.NAME and (lead.is_set_off or ":" in lead.text[:40])
        }

    filled = [titles(each) for each in root.descendants() if each.kind is not Kind.PEOPLE]
    counts = Counter(key for each in filled for key in each)
    form: set[int] = set()
    for each in filled:
        again = [key for key in each if counts[key] > 1]
        form.update(each[key].number for key in again if len(again) > 1 or counts[key] > 2)
    return form
