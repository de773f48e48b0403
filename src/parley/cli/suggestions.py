"""A way on, spelt as the command that takes it."""

import os
import re
import shlex
from collections.abc import Iterator

import click

from parley.cli.root import parley
from parley.errors import Remedy

_PLAIN_WORD = re.compile(r"[\w./:=+-]+")


class _Blank(str):
    """A word that the user is to replace, and so is never quoted."""


def quoted(word: str, windows: bool = os.name == "nt") -> str:
    """The word as the user's shell must be given it, so that none of it is read as syntax."""
    if isinstance(word, _Blank) or _PLAIN_WORD.fullmatch(word):
        return word
    if not windows:
        return shlex.quote(word)
    # cmd.exe and PowerShell both take double quotes, but each expands something inside them.
    # Only PowerShell has quotes that expand nothing, and it counts curly ones among them.
    if re.search(r'[$`"“”„]|%.+%', word):
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    # A backslash before the closing quote would make that quote a part of the word.
    return '"' + re.sub(r"\\+$", r"\g<0>\g<0>", word) + '"'


def command_line(*words: str) -> str:
    return " ".join(["parley", *map(quoted, words)])


def command_for(remedy: Remedy) -> str:
    """The whole command or, where the same request is to be made again, the options to add."""
    if not remedy.kind:
        return " ".join(map(quoted, _options(remedy, [])))
    path = remedy.kind.split("/")
    command: click.Command | None = parley
    for name in path:
        if isinstance(command, click.Group):
            command = command.get_command(click.Context(command), name)
    if command is None:
        return ""
    if remedy.body.get("help"):
        return command_line(*path, "--help")
    arguments = list(_arguments(remedy, command.params))
    options = list(_options(remedy, command.params))
    if any(word.startswith("-") for word in arguments):
        return command_line(*path, *options, "--", *arguments)
    return command_line(*path, *arguments, *options)


def _arguments(remedy: Remedy, params: list[click.Parameter]) -> Iterator[str]:
    for name in (p.name for p in params if isinstance(p, click.Argument) and p.name):
        if name in remedy.asks:
            yield name.upper()
        elif value := remedy.body.get(name):
            yield from _words(value)


def _options(remedy: Remedy, params: list[click.Parameter]) -> Iterator[str]:
    """With no `params` to go by, a field's flag is its name."""
    options = {p.name: p for p in params if isinstance(p, click.Option)}
    for field in (*remedy.body, *remedy.asks):
        option = options.get(field)
        if params and option is None:
            continue
        flag = option.opts[0] if option else "--" + field.replace("_", "-")
        value = remedy.body.get(field)
        if field in remedy.asks:
            usual = option.metavar if option and option.metavar else field.upper()
            yield from (flag, _Blank("|".join(remedy.choices) or usual))
        elif value is True:
            yield flag
        elif value is False:
            yield from option.secondary_opts[:1] if option else ()
        elif value is not None:
            for word in _words(value):
                yield from (flag, word)


def _words(value: object) -> list[str]:
    return [str(each) for each in value] if isinstance(value, list | tuple) else [str(value)]
