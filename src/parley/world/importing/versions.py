"""Whether a file is a version of an earlier one. The less its name says, the more must agree."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from parley.world.importing.evidence import (
    bare_name,
    could_be,
    is_alike,
    is_same_place,
    mostly_agree,
    published_id,
)
from parley.world.importing.readings import PASTED, PIPED, Reading
from parley.world.importing.rows import Earlier, Row

Named = Mapping[str, Sequence[Row]]
Members = Mapping[str, Sequence[Earlier]]


class Overlap:
    """What a file's rows have in common with an earlier file's characters, name by name."""

    def __init__(self, reading: Reading, named: Named, members: Members) -> None:
        pairs = ((named[key][0], members[key][0]) for key in named.keys() & members.keys())
        self._reading = reading
        self._pairs = [pair for pair in pairs if could_be(*pair)]
        self._fewer, self._more = sorted([len(named), len(members)])
        self.common = len(self._pairs)
        self.alike = sum(is_alike(*pair) for pair in self._pairs)

    def is_version(self) -> bool:
        """Two towns' lists can be much alike, so the rows alone never show it."""
        sources = [earlier.source for _, earlier in self._pairs]
        if any(is_same_place(self._reading, source) for source in sources):
            return self._is_plausible()
        file = self._reading.file
        related = {each.file for each in sources if bare_name(each.file) == bare_name(file)}
        is_copy = any(PurePosixPath(each).name != PurePosixPath(file).name for each in related)
        if is_copy and self.common > 1 and self.alike and self.common * 2 > self._more:
            return True
        return bool(related) and self.alike == self._more

    def may_be_version(self) -> bool:
        """Whether it would be one, if the GM said that the file was only renamed or moved."""
        return self._is_plausible() and (self.common > 1 or self.alike == self._more)

    def is_known_by_its_rows(self) -> bool:
        """Whether it has most names, and a row that is known by its id or as an unchanged paste."""
        if self.common * 2 <= self._fewer:
            return False
        return bool(self.alike and self._reading.file in (PASTED, PIPED)) or any(
            published_id(row.reading.format, row.found.origin, row.found.source_id)
            and row.found.source_id == earlier.source.id
            for row, earlier in self._pairs
        )

    def _is_plausible(self) -> bool:
        # Many a list has a Guard and an Innkeeper, so names alone must be all there.
        is_whole = self.common == self._fewer and self.common * 2 >= self._more
        return self.common * 2 + bool(self.alike) > self._fewer and (
            self.alike > 0 or is_whole or mostly_agree(self._pairs)
        )
