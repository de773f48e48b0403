"""Knowing a character again. Where the evidence is thin, two characters stay two.

A row is known by the mark of Parley's own export, by an id that its publisher gave it, or by its
name within an earlier version of the same file. A name alone is never enough.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from parley.storage.row_history import changes_by, every_form
from parley.table.words import fold
from parley.world.characters import Character
from parley.world.importing.claims import Claims, held_by
from parley.world.importing.evidence import (
    TYPED,
    bare_name,
    could_be,
    is_alike,
    is_in_words,
    is_renamed,
    is_same_place,
    is_that_namesake,
    places_of,
    published_id,
    stands_where_it_stood,
)
from parley.world.importing.format_1 import names_known_again
from parley.world.importing.marks import Mark, digest, identity
from parley.world.importing.pairing import Pair, equal_pairs, likeliest_first, likeness
from parley.world.importing.readings import PASTED, PIPED, Reading
from parley.world.importing.roster import Roster
from parley.world.importing.rows import Earlier, Row, sources_of
from parley.world.importing.versions import Members, Named, Overlap
from parley.world.sources import Source

# Format 1 kept no series, so there a file's name stands for one.
Series = int | str


class Matcher:
    """Gives each row its character. No two rows of one import get the same."""

    def __init__(self, roster: Roster) -> None:
        self.taken: set[int] = set()
        self._roster = roster
        self._doubted: set[int] = set()
        self._once_listed: list[Earlier] = []
        self._by_id: dict[tuple[str, str] | None, list[Earlier]] = defaultdict(list)
        self._series: dict[Series, dict[str, list[Earlier]]] = {}
        self._by_file: dict[str, dict[Series, None]] = defaultdict(dict)
        self._by_place: dict[str, dict[Series, None]] = defaultdict(dict)
        self._by_name: dict[str, dict[Series, None]] = defaultdict(dict)
        for character in roster.by_id.values():
            for source in sources_of(character):
                # An edit to our own export is in no series, and is found only by its mark.
                if source.series or source.said is None:
                    self._index(character, source)
        self._latest = max((n for n in self._series if isinstance(n, int)), default=0)

    def _earlier(self, character: Character, source: Source) -> Earlier:
        said = self._said_in_format_1(character) if source.said is None else source.said
        return Earlier(character.id, source, fold(source.name), said)

    def _index(self, character: Character, source: Source) -> None:
        earlier = self._earlier(character, source)
        series = source.series or source.file
        self._by_id[published_id(source.format, source.origin, source.id)].append(earlier)
        self._series.setdefault(series, {}).setdefault(earlier.key, []).append(earlier)
        self._by_file[bare_name(source.file)][series] = None
        for place in places_of(source):
            self._by_place[place][series] = None
        self._by_name[earlier.key][series] = None

    def _said_in_format_1(self, character: Character) -> Claims:
        """What imports wrote. A note or an attitude that they only left alone is not the file's."""
        said: Claims = {}
        for before, after in changes_by(self._roster.store, "import", Character, character.id):
            old, new = held_by(before) if before else {}, held_by(after)
            said |= {f: v for f, v in new.items() if f not in TYPED or v != old.get(f)}
        return said

    def match(self, files: Sequence[Sequence[Row]]) -> None:
        for rows in files:
            self._by_marks(rows)
            self._by_published_ids(rows)
        for rows in files:
            self._by_series(rows)
        for rows in files:
            self._as_an_export(rows)
            self._as_format_1_did(rows)
            for row in rows:
                if row.character:
                    row.may_be = self._doubted_before(row)

    def unlisted(self) -> list[str]:
        """Those whom the files no longer list."""
        left = (each for each in self._once_listed if each.character not in self.taken)
        gone = (self._roster.by_id[each.character] for each in left)
        return list(dict.fromkeys(each.name for each in gone if not each.removed))

    def give(self, row: Row, character: int) -> None:
        row.character = character
        self.taken.add(character)

    def _link(self, row: Row, earlier: Earlier) -> None:
        if not row.character and earlier.character not in self.taken and could_be(row, earlier):
            self.give(row, earlier.character)
            row.last, row.said = earlier.source, earlier.said

    @cached_property
    def _by_name_digest(self) -> dict[str, list[int]]:
        return {digest("name", key): rows for key, rows in self._roster.ever_called.items()}

    def _by_marks(self, rows: Sequence[Row]) -> None:
        if not rows[0].reading.export:
            return
        # An export that has no marks is still known by each row that nobody has edited.
        marks = [Mark(row.found.mark or identity(row.key, row.claims)) for row in rows]
        for has_new_name in (False, True):
            for row, mark in zip(rows, marks, strict=True):
                if (mark.name != digest("name", row.key)) != has_new_name:
                    continue
                # A row with a new name and new cells is a new person, typed over the old one.
                if has_new_name and not all(mark.said(*claim) for claim in row.claims.items()):
                    continue
                free = (n for n in self._by_name_digest.get(mark.name, ()) if n not in self.taken)
                if found := next((n for n in free if self._has_been(n, mark)), None):
                    self._from_our_export(row, found)
                    if not row.found.mark:
                        row.said = row.last.said if row.last else row.claims

    def _has_been(self, character: int, mark: Mark) -> bool:
        now = self._roster.by_id[character]
        past = every_form(self._roster.store, "import", Character, character)
        return identity(now.key, held_by(now)) == mark.identity or any(
            identity(each.key, held_by(each)) == mark.identity for each in past
        )

    def _from_our_export(self, row: Row, character: int) -> None:
        self.give(row, character)
        sources = sources_of(self._roster.by_id[character])
        if row.found.mark:
            row.mark = Mark(row.found.mark)
            earlier = (each for each in sources if each.id == row.found.mark)
        else:
            here = (each for each in sources if is_same_place(row.reading, each))
            earlier = (each for each in here if each.series and fold(each.name) == row.key)
        row.last = next(earlier, None)
        row.said = row.last.said if row.last else None

    def _as_an_export(self, rows: Sequence[Row]) -> None:
        """A grid only speaks of people who exist, and so does a cast that is mostly ours."""
        export, known = rows[0].reading.export, sum(bool(row.character) for row in rows)
        if export == "grid" or (export and known * 2 >= len(rows)):
            has_marks = export == "cast" and any(row.found.mark for row in rows)
            for row in rows:
                free = [c for c in self._roster.once_called(row.key) if c.id not in self.taken]
                if free and not row.character and (row.found.mark or not has_marks):
                    self._from_our_export(row, free[0].id)

    @cached_property
    def _known_in_format_1(self) -> set[tuple[str, str]]:
        found = names_known_again(self._roster.store)
        return {(bare_name(file), fold(name)) for file, name in found}

    def _as_format_1_did(self, rows: Sequence[Row]) -> None:
        """Format 1 joined a row to a namesake made by hand, and the two stay joined."""
        file = rows[0].reading.file
        if file in (PASTED, PIPED):
            return
        for row in rows:
            holder = self._roster.by_key.get(row.key)
            if row.character or not holder or holder.source:
                continue
            if (bare_name(file), row.key) in self._known_in_format_1:
                source = Source(row.reading.format, row.name, file=file)
                said = self._said_in_format_1(holder)
                self._link(row, Earlier(holder.id, source, row.key, said))

    def _by_published_ids(self, rows: Sequence[Row]) -> None:
        sharing: dict[tuple[str, str] | None, list[Row]] = defaultdict(list)
        for row in rows:
            published = published_id(row.reading.format, row.found.origin, row.found.source_id)
            sharing[published].append(row)
        for mark, those in sharing.items():
            if mark:
                self._pair(those, self._by_id.get(mark, []))

    def _by_series(self, rows: Sequence[Row]) -> None:
        """Match rows within the earlier version of their file."""
        reading = rows[0].reading
        named: dict[str, list[Row]] = defaultdict(list)
        for row in rows:
            if not row.mark:
                named[row.key].append(row)
        series = self._series_of(reading, named) if named else None
        members = {} if series is None else self._series.pop(series)
        # A row that could not be read is still in the file.
        skipped = {fold(skip.name) for skip in reading.skipped}
        earlier = [each for key in members if key not in skipped for each in members[key]]
        self._by_either_name(named, members, skipped)
        self._by_names(named, members)
        self._by_new_names(rows, [each for each in earlier if each.key not in named])
        self._by_sameness(reading, named)
        for key in (members.keys() - skipped) & {row.key for row in rows if not row.character}:
            self._weigh_leftovers(rows, named[key], members[key])
        if series is None:
            self._doubt_renaming(reading, named)
        if not isinstance(series, int):
            series = self._latest = self._latest + 1
        for row in rows:
            row.series = series
        if reading.file not in (PASTED, PIPED) and not reading.export:
            self._once_listed += earlier

    def _series_of(self, reading: Reading, named: Named) -> Series | None:
        """The file that this one is a version of."""
        here = self._closest(reading, named, self._series_at(reading), Overlap.is_version)
        if here is not None or not (related := self._by_file.get(bare_name(reading.file))):
            return here
        sharing = (series for series in self._sharing(named) if series in related)
        return self._closest(reading, named, sharing, Overlap.is_version)

    def _doubt_renaming(self, reading: Reading, named: Named) -> None:
        """A new file that is much like an earlier one may be that file under another name."""
        series = self._closest(reading, named, self._sharing(named), Overlap.may_be_version)
        members = {} if series is None else self._series[series]
        for key in named.keys() & members.keys():
            self._doubt(likeliest_first(*self._free(named[key], members[key])))

    def _sharing(self, named: Named) -> Iterator[Series]:
        return (series for key in named for series in self._by_name.get(key, ()))

    def _closest(
        self,
        reading: Reading,
        named: Named,
        candidates: Iterable[Series],
        fits: Callable[[Overlap], bool],
    ) -> Series | None:
        unclaimed = (each for each in dict.fromkeys(candidates) if each in self._series)
        overlaps = ((each, Overlap(reading, named, self._series[each])) for each in unclaimed)
        ranked = {each: (it.alike, it.common) for each, it in overlaps if fits(it)}
        return max(ranked, key=ranked.__getitem__, default=None)

    def _series_at(self, reading: Reading) -> list[Series]:
        return [series for place in places_of(reading) for series in self._by_place.get(place, ())]

    def _by_sameness(self, reading: Reading, named: Named) -> None:
        """Whatever else has changed, a row that is just as it was in the same place is known."""
        for series in self._series_at(reading):
            members = self._series.get(series, {})
            for key in named.keys() & members.keys():
                here = [
                    each
                    for each in members[key]
                    if reading.file in (PASTED, PIPED) or is_same_place(reading, each.source)
                ]
                self._pair(named[key], here, is_alike)

    def _free(
        self, rows: Sequence[Row], earlier: Sequence[Earlier]
    ) -> tuple[list[Row], list[Earlier]]:
        waiting = [each for each in earlier if each.character not in self.taken]
        return [row for row in rows if not row.character] if waiting else [], waiting

    def _pair(
        self,
        rows: Sequence[Row],
        earlier: Sequence[Earlier],
        fits: Callable[[Row, Earlier], bool] = could_be,
    ) -> None:
        for pair in likeliest_first(*self._free(rows, earlier)):
            if fits(*pair):
                self._link(*pair)

    def _by_names(self, named: Named, members: Members) -> None:
        for key in named.keys() & members.keys():
            for pair in self._namesakes(named[key], members[key]):
                self._link(*pair)

    def _namesakes(self, rows: Sequence[Row], earlier: Sequence[Earlier]) -> list[Pair]:
        pairs = likeliest_first(*self._free(rows, earlier))
        is_only = len(rows) == len(earlier) == 1
        return pairs if is_only else [pair for pair in pairs if is_that_namesake(*pair)]

    def _by_either_name(self, named: Named, members: Members, skipped: set[str]) -> None:
        """Someone renamed may have a row under each name. The one that agrees better is theirs."""
        renamed: dict[str, list[Earlier]] = defaultdict(list)
        for each in chain.from_iterable(members.values()):
            if (key := self._roster.by_id[each.character].key) != each.key and key in named:
                renamed[key].append(each)
        pairs = [pair for key in renamed for pair in likeliest_first(named[key], renamed[key])]
        # A row that could not be read may be the better one.
        pairs = [pair for pair in pairs if pair[1].key not in skipped or is_alike(*pair)]
        contested = {each.key for pair in pairs for each in pair} & named.keys() & members.keys()
        pairs += [pair for key in contested for pair in self._namesakes(named[key], members[key])]

        def rank(pair: Pair) -> tuple[object, ...]:
            # A tie goes to the new name, unless the file already had that for someone else.
            row, earlier = pair
            return *likeness(pair), row.key not in members, row.key == earlier.key

        for pair in sorted(pairs, key=rank, reverse=True):
            self._link(*pair)

    def _by_new_names(self, rows: Sequence[Row], left: Sequence[Earlier]) -> None:
        """An id in words may carry a change of name."""
        rows, left = self._free(rows, [each for each in left if is_in_words(each.source.id)])
        for pair in equal_pairs(rows, lambda r: r.found.source_id, left, lambda e: e.source.id):
            if is_renamed(*pair):
                self._link(*pair)
            elif not self._roster.by_id[pair[1].character].removed:
                self._doubt([pair])

    def _weigh_leftovers(
        self, file: Sequence[Row], namesakes: Sequence[Row], earlier: Sequence[Earlier]
    ) -> None:
        """Namesakes that no cell has paired stay apart, unless that undoes a removal."""
        rows, left = self._free(namesakes, earlier)
        now = self._roster.by_id
        removed = [each for each in left if now[each.character].removed]
        is_one_for_one = len(namesakes) == len(earlier) and len(rows) == len(left) == 1
        if removed and is_one_for_one and stands_where_it_stood(rows[0], removed[0], file):
            self._link(rows[0], removed[0])
            return
        self._doubt(likeliest_first(rows, [e for e in left if not now[e.character].removed]))
        for row, each in likeliest_first([row for row in rows if not row.may_be], removed):
            row.may_be_removed |= could_be(row, each)

    def _doubt(self, pairs: Sequence[Pair]) -> None:
        """Note whom each row may be, for the GM to settle with a merge."""
        for row, earlier in pairs:
            if not row.may_be and earlier.character not in self._doubted and could_be(row, earlier):
                row.may_be = earlier
                self._doubted.add(earlier.character)

    def _doubted_before(self, row: Row) -> Earlier | None:
        other = self._roster.by_id.get(row.last.may_be) if row.last else None
        if not other or not (sources := sources_of(other)):
            return None
        return self._earlier(other, max(reversed(sources), key=lambda s: fold(s.name) == row.key))
