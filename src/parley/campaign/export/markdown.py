"""Users' text in Markdown."""

import re

from parley.table.words import one_line

_ANYWHERE = re.compile(r"[\\`*_\[\]<>#|~$]|&(?=#?\w+;)|%(?=%)|=(?==)")
_AT_THE_START = re.compile(r"^(\d{1,9}(?=[.)](?: |$))|(?=[-+=]))")


def escaped(text: str) -> str:
    """Users' text, as one line of Markdown that shows it and does nothing else."""
    inert = _ANYWHERE.sub(r"\\\g<0>", one_line(text).strip())
    return _AT_THE_START.sub(r"\1\\", inert)


def list_item(text: str, depth: int = 0) -> str:
    """An item of a list, which keeps the text's line breaks."""
    indent = "  " * depth
    first, *rest = map(escaped, text.splitlines() or [""])
    return f"{indent}- {first}" + "".join(f"  \n{indent}  {line}" for line in rest) + "\n"
