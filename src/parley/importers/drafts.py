"""The record that every format yields, and how a file's records become characters."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from statistics import median
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from parley.errors import AmbiguousError, BadInputError, LimitError, ParleyError, Remedy
from parley.importers import numbers
from parley.importers.choices import Abilities, LevelFrom, System
from parley.importers.numbers import Ability
from parley.table import limits
from parley.world import names
from parley.world.cast.editing import Sheet
from parley.world.importing.readings import FOUNDRY, PREVIEWED, SHEET, Found, Reading, Skip, Toward
from parley.world.sources import Choices

_LEVEL_WORDS = {LevelFrom.LEVEL: "level", LevelFrom.HD: "Hit Dice", LevelFrom.CR: "CR"}
_KEPT_ABILITIES = {"wis": "wisdom", "cha": "charisma"}
FORMULA_ERROR = re.compile(
    r"#(?:REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|N/A|ERROR!|SPILL!|CALC!)|Err:\d{3}"
)
# A terminal's colours, and the padding of a fixed-width export.
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|\x00")
_LONGEST_SOURCE = 1_500
AS_CHOSEN = "as you chose"
UNTRAINED: dict[str, int | None] = dict.fromkeys(["diplomacy", "bluff", "sense_motive"])


# A large import keeps many of these, and the garbage collector would walk them again and again.
class Draft(Struct, gc=False):
    """A character as its file has it.

    `levels` holds the unread text of each place that a level could come from. `abilities` is
    by three-letter name. `fields` are those of `Sheet` that are ready as they are.
    `details` has the line, the place and the portrait's file.
    """

    name: str
    levels: dict[LevelFrom, object] = {}
    abilities: dict[str, Ability | None] = {}
    fields: dict[str, Any] = {}
    source_id: str = ""
    derived: list[str] = []
    standings: list[Toward] = []
    origin: str = ""
    attitude: str = ""
    groups: list[str] = []
    mark: str = ""
    note_cells: tuple[tuple[str, str], ...] = ()
    details: dict[str, str] = {}
    facts: list[tuple[str, str]] = []
    doubts: dict[str, str] = {}


class Place(NamedTuple):
    """Where a record is in its file, and the function that reads it or says why it cannot.

    `name` is what the record seems to be called, in case it cannot be read. `source` is its text.
    """

    where: str
    read: Callable[[], Draft]
    name: str = ""
    source: str = ""


def skip(where: str, reason: str) -> Place:
    def refuse() -> Draft:
        raise BadInputError(reason)

    return Place(where, refuse)


def doubted(place: Place, field: str, why: str) -> Place:
    def read() -> Draft:
        draft = place.read()
        draft.doubts[field] = why
        return draft

    return place._replace(read=read)


def drop_unreadable_levels(draft: Draft) -> None:
    """Outside a table, a word where a number should be is a doubt, and refuses nobody."""
    readers = {LevelFrom.LEVEL: numbers.level, LevelFrom.HD: numbers.hit_dice}
    for source, text in list(draft.levels.items()):
        try:
            readers.get(source, numbers.challenge)(text)
        except BadInputError as error:
            del draft.levels[source]
            draft.doubts["level"] = error.message


def reading(
    file: str, form: str, places: Iterable[Place], choices: Choices, notes: Iterable[str] = ()
) -> Reading:
    """Read each place, decide once between scores and modifiers, and note every skip."""
    skipped: dict[int, Skip] = {}
    drafts: dict[int, tuple[str, str, Draft]] = {}
    for n, place in enumerate(places):
        limits.within(n + 1, f"The number of entries in {file}", 0, limits.IMPORT_NPCS)
        try:
            drafts[n] = place.where, place.source[:_LONGEST_SOURCE], place.read()
        except BadInputError as error:
            skipped[n] = _skipped(place.where, error, place.name)
    abilities = [each for *_, d in drafts.values() for each in d.abilities.values() if each]
    are_modifiers, why = _decide(abilities, file, choices)
    order = list(dict.fromkeys([LevelFrom(choices.level_from or LevelFrom.LEVEL), *LevelFrom]))
    found = []
    for n, (where, source, draft) in drafts.items():
        try:
            each = _finished(draft, are_modifiers, order)
            is_shown = n < PREVIEWED or each.doubts
            found.append(replace(each, where=where, source=source) if is_shown else each)
        except (BadInputError, LimitError) as error:
            skipped[n] = _skipped(where, error, draft.name)
    skips = tuple(skipped[n] for n in sorted(skipped))
    kind = Abilities.MODIFIERS if are_modifiers else Abilities.SCORES
    is_decided = any(each.is_modifier is None for each in abilities)
    used = _used(choices, form, kind if is_decided else None)
    return Reading(file, form, tuple(found), skips, (*notes, *filter(None, [why])), choices=used)


def _used(choices: Choices, form: str, abilities: Abilities | None) -> Choices:
    """The choices that bear on this format, each in one spelling."""
    return Choices(
        abilities=abilities.value if abilities else None,
        level_from=LevelFrom(choices.level_from).value if choices.level_from else None,
        columns=tuple(choices.columns) if form == SHEET else (),
        encoding=choices.encoding,
        system=System(choices.system).value if choices.system and form == FOUNDRY else None,
    )


def _skipped(where: str, error: ParleyError, name: str) -> Skip:
    name = numbers.unlinked(name[: limits.NOTE]).strip().strip("*")
    return Skip(where, error.message, "" if FORMULA_ERROR.fullmatch(name) else name[: limits.NAME])


def _decide(abilities: list[Ability], file: str, choices: Choices) -> tuple[bool, str]:
    """Whether this file's undecided abilities are modifiers, and a note that says why."""
    undecided = [each for each in abilities if each.is_modifier is None]
    if not undecided:
        kinds = {"modifiers" if each.is_modifier else "scores" for each in abilities}
        return True, f"abilities are {' and '.join(sorted(kinds))}, as labelled" if kinds else ""
    if choices.abilities:
        kind = Abilities(choices.abilities)
        return kind is Abilities.MODIFIERS, f"abilities are {kind}, {AS_CHOSEN}"
    plain = [each.value for each in undecided if not each.signed]
    signed, middle, highest = len(plain) < len(undecided), median(plain or [0]), max(plain or [0])
    if signed and middle < 8:
        return True, "abilities are modifiers, by their signs"
    if not signed and (highest <= 5 or (middle <= 4 and highest < 10)):
        return True, "abilities are modifiers, by their range"
    if not signed and middle >= 8 and highest >= 10:
        return False, "abilities are scores, by their range"
    values = [each.value for each in undecided]
    raise AmbiguousError(
        f"The abilities in {file} run from {min(values)} to {max(values)},"
        " so they could be scores or modifiers.",
        "Say which",
        remedy=Remedy(asks=("abilities",), choices=tuple(Abilities)),
    )


def _finished(draft: Draft, are_modifiers: bool, order: list[LevelFrom]) -> Found:
    fields, derived, level_from = dict(draft.fields), list(draft.derived), ""
    for short, stat in _KEPT_ABILITIES.items():
        if short in draft.abilities:
            fields[stat] = _modifier(draft.abilities[short], are_modifiers)
    if draft.levels:
        fields["level"], level_from = next(_levels(draft, order, derived), (None, ""))
    # Text copied from a web page has spaces that do not break, and nobody would type those.
    name = draft.name.replace("\xa0", " ")
    sheet = Sheet(names.checked(name if draft.mark else _UNSEEN.sub("", name))[0], **fields)
    sheet.values()
    return Found(
        sheet,
        draft.source_id[: limits.NAME],
        level_from,
        tuple(derived),
        tuple(draft.standings),
        draft.origin[: limits.NAME],
        draft.attitude[: limits.NAME],
        tuple(names.checked(group)[0] for group in draft.groups),
        draft.mark,
        draft.note_cells,
        draft.details,
        tuple(dict.fromkeys(draft.facts)),
        draft.doubts,
    )


def _modifier(ability: Ability | None, are_modifiers: bool) -> int | None:
    if ability is None:
        return None
    is_modifier = are_modifiers if ability.is_modifier is None else ability.is_modifier
    if not is_modifier and ability.value < 0:
        raise BadInputError(f"An ability score cannot be {ability.value}.")
    return ability.value if is_modifier else numbers.modifier_of(ability.value)


def _levels(draft: Draft, order: list[LevelFrom], derived: list[str]) -> Iterator[tuple[int, str]]:
    for source in order:
        text = draft.levels.get(source)
        if source is LevelFrom.CR:
            level, remark = numbers.challenge(text)
            derived += filter(None, [remark])
        else:
            level = numbers.hit_dice(text) if source is LevelFrom.HD else numbers.level(text)
        if level is not None:
            yield level, _LEVEL_WORDS[source]


def at(data: object, *paths: str) -> Any:
    """The first value found in nested maps along one of these dotted paths, or None."""
    for path in paths:
        value = data
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if value is not None:
            return value
    return None


def maps_in(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def text_of(value: object) -> str:
    return str(value).strip() if isinstance(value, str | int | float) else ""


score = partial(numbers.ability, is_modifier=False)
