"""Which part of a line is the name, where it may be the second, as in `Cook: Dora Finch`.

The entries of one list are set out alike, so they decide together.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from parley.importers.details import SECRET_NAME
from parley.importers.notes.evidence import NAME_LIKE, Evidence, is_a_place, is_an_office
from parley.importers.notes.outline import GOES_ON, Line, Section
from parley.importers.notes.titles import (
    LISTS,
    NAME_LABEL,
    TOPICS,
    Kind,
    Title,
    overlap,
    title_of,
    words_in,
)
from parley.importers.notes.vocabulary import RACES

_PARTY = re.compile(
    r"(?<!non.)(?<!non.player.)\b(?:players?|pcs?|party|characters|heroes)\b", re.IGNORECASE
)
_ASIDE = re.compile(r" \([^()]*\)")
_BETWEEN = re.compile(
    r" ?[:—|] ?| ?[-–] |, | (?:is playing|plays) (?:.{1,40} (?:called|named) |as )?"
)


class _Pair(NamedTuple):
    """`gain` is how much more the second part of a line looks like a name than the first."""

    line: Line
    first: str
    sign: str
    second: Title
    gain: float
    is_a_name: bool
    is_an_office: bool
    may_be_a_player: bool


def settle_names(
    section: Section, evidence: Evidence, is_listed: bool = False, is_a_party: bool = False
) -> None:
    """Give the second part for its title to each line under this one whose name stands there."""
    is_listed = section.kind is Kind.PEOPLE or (is_listed and section.kind not in TOPICS)
    is_a_party |= bool(_PARTY.search(section.lead.text[:60] or section.name))
    is_a_party |= any(each.lead.text.endswith((" DM", " GM")) for each in section.children)
    alike = defaultdict(list)
    for child in section.children:
        is_a_head = child.kind in TOPICS or (child.kind in LISTS and len(child.lines) > 1)
        if not (is_a_head or NAME_LABEL.match(child.lead.text)):
            alike[child.lead.rank, child.lead.is_set_off].append(child)
    for entries in alike.values():
        if pairs := [pair for each in entries if (pair := _pair(each, evidence))]:
            _settle(pairs, len(entries), is_listed, is_a_party)
    for child in (each for each in section.children if each.children):
        is_someone = child.kind is Kind.NAME and evidence.is_a_name(child.name)
        settle_names(child, evidence, is_listed and not is_someone, is_a_party and not is_someone)


def _pair(entry: Section, evidence: Evidence) -> _Pair | None:
    line, text = entry.lead, _ASIDE.sub("", entry.lead.text[:200])
    link = next((each for each in line.links if text.startswith(each)), "")
    if between := _BETWEEN.search(text, len(link)):
        sign, rest = between[0].strip(), text[between.end() :]
        span = next((each for each in line.spans if rest.startswith(each)), "")
        span *= not GOES_ON.match(rest, len(span))
        first = line.title if entry.name else title_of(text[: between.start()])
        second = title_of(span or rest)
    elif entry.lines[1:] and NAME_LABEL.match(entry.lines[1].text):
        sign, span, first, second = ":", "", line.title, entry.lines[1].title
    else:
        return None
    if not second.is_proper or first.kind in TOPICS or overlap(second.name, first.name):
        return None
    # Players will see the name, and the second may be who someone secretly is.
    is_secret = line.is_hidden or any(SECRET_NAME.search(it.text) for it in entry.lines[:2])
    words = words_in(second.name)
    is_described = len(words) > 1 and (is_an_office(second.name) or words[0] in RACES)
    if is_secret or is_described:
        return None
    is_held = bool(between) and (is_an_office(first.name) or first.kind in LISTS)
    looks = evidence.of_name(second) + NAME_LIKE * (span in line.links)
    gain = looks - evidence.of_name(first) + NAME_LIKE * (is_held - bool(link))
    # A name that alone is in bold type is the one that matters, unless it is a label.
    is_stressed = first.name in line.spans and not (span or sign == ":")
    may_be_a_player = len(entry.name.split()) == 1 and sign != "," and not is_stressed
    return _Pair(line, first.name, sign, second, gain, looks > NAME_LIKE, is_held, may_be_a_player)


def _settle(pairs: Sequence[_Pair], entries: int, is_listed: bool, is_a_party: bool) -> None:
    # Races, places and labels come again and again. A name does only if it holds two offices.
    firsts = Counter(each.first for each in pairs)
    seconds = Counter(each.second.name for each in pairs if not each.is_an_office)
    named = [each for each in pairs if each.is_a_name and seconds[each.second.name] < 2]
    better = [each for each in named if each.gain > NAME_LIKE or firsts[each.first] > 2]
    # One who only sounds like an office does not outvote the names around them.
    offices = sum(each.is_an_office for each in better)
    names = sum(not each.is_an_office and each.gain <= NAME_LIKE for each in pairs)
    has_offices = offices >= max(names, 1)
    votes = sum(is_listed or _may_list_people(each) for each in better)
    are_second = votes > 1 and votes * 2 >= entries
    most = max(entries * 2 / 3, 2)
    are_players = is_a_party and _are_players(named, most)
    for line, first, sign, second, gain, _, is_held, _ in pairs:
        is_moved = are_players or (are_second and gain > -NAME_LIKE)
        is_moved |= has_offices and is_held and gain > NAME_LIKE
        is_held |= has_offices and gain > NAME_LIKE
        # `The Beggar` may be all that the players know of someone.
        is_a_label = firsts[first] > 1 or (is_held and not first.startswith("The "))
        if is_moved:
            line.title, line.beside = second, first * (not is_a_label)
        elif len(named) >= most and gain >= 0 and sign != "," and not is_a_label:
            line.beside = second.name


def _are_players(pairs: Sequence[_Pair], most: float) -> bool:
    """A player's name may be a label. Or it is one word, where a hero's is more often two."""
    players = [each for each in pairs if each.may_be_a_player]
    leaning = sum(each.gain + (each.sign not in ("-", "–", "—", "|")) for each in players)
    is_turned = any(" " in each.first and " " not in each.second.name for each in pairs)
    return len(players) >= most and leaning > 0 and not is_turned


def _may_list_people(pair: _Pair) -> bool:
    """Outside a list of people, most pairs are like `Capital: Karst` or `Chapter 2: Karst`."""
    if pair.is_an_office or (pair.line.is_heading and not re.search(r"\d", pair.first)):
        return True
    return " " in pair.second.name and is_a_place(pair.first)
