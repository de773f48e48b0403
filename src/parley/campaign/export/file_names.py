"""Users' text as the names of files."""

import re
from collections.abc import Iterable
from itertools import count

from parley.table.words import fold, one_line

# What Windows forbids in a file name, and what would end an Obsidian link.
_UNSAFE = re.compile(r'[<>:"/\\|?*#^\[\]%`$]')
_RESERVED = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)", re.IGNORECASE)
_NAME_BYTES = 120


def file_stems(names: Iterable[str]) -> dict[str, str]:
    """Names that are safe, and distinct, on any file system."""
    stems, taken = {}, set()
    for name in names:
        safe = _UNSAFE.sub("_", one_line(name)).encode()[:_NAME_BYTES].decode(errors="ignore")
        safe = safe.strip(". ") or "_"
        safe = f"_{safe}" if _RESERVED.match(safe) else safe
        tries = (f"{safe} {n}" if n > 1 else safe for n in count(1))
        stems[name] = next(stem for stem in tries if fold(stem) not in taken)
        taken.add(fold(stems[name]))
    return stems
