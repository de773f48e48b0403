"""Users' text in Markdown."""

import re

from parley.table.words import one_line

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$&!]|%(?=%)|=(?==)|^[-+]|(?<=\d)[.)](?=\s|$)")


def escaped(text: str) -> str:
    """Users' text, as Markdown that shows it and does nothing else."""
    return _MARKUP.sub(lambda mark: "\\" + mark[0], one_line(text))
