"""The one way out to the terminal. Text is never markup, and control characters never leave."""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from parley.lazy import lazy_imports
from parley.table.words import one_line

with lazy_imports(globals()):
    from rich.cells import cell_len
    from rich.console import Console
    from rich.live import Live
    from rich.spinner import Spinner
    from rich.text import Text

# For a terminal that cannot show them. Letters that it lacks become question marks.
_STAND_INS = str.maketrans(
    {"●": "#", "○": ".", "█": "#", "░": ".", "−": "-", "“": '"', "”": '"', "×": "x", "…": "..."}
)
_ALARMS = ("Warning", "Forced", "Skipped")
_WIDEST = 110
_QUICK_SECONDS = 0.5


def _showable(text: str) -> str:
    text = one_line(text)
    return (
        text
        if (sys.stdout.encoding or "").lower().startswith("utf")
        else text.translate(_STAND_INS)
    )


def say(*parts: str | tuple[str, str], indent: int = 0, error: bool = False) -> None:
    """One line, from plain parts and (text, style) parts. On a terminal it wraps to `indent`."""
    styled = [(part, "") if isinstance(part, str) else part for part in parts]
    stream = sys.stderr if error else sys.stdout
    if not stream.isatty():
        print("".join(_showable(words) for words, _ in styled).rstrip(), file=stream)
        return
    console = Console(stderr=error, highlight=False)
    text = Text.assemble(*((_showable(words), style) for words, style in styled))
    text.rstrip()
    lines, width = [text], max(indent + 20, min(console.width, _WIDEST))
    if indent and text.cell_len > width:
        first, *rest = text[indent:].wrap(console, width - indent)
        lines = [text[:indent] + first, *(Text(" " * indent) + line for line in rest)]
    for line in lines:
        console.print(line, soft_wrap=True)


def labelled(rows: Iterable[tuple[str, str]]) -> None:
    """Lines with their labels in a column."""
    rows = list(rows)
    labels = _padded([label for label, _ in rows], most=24)
    for (label, text), padded in zip(rows, labels, strict=True):
        style = "yellow" if label in _ALARMS else ""
        say((f"  {padded}  ", "dim"), (text, style), indent=len(padded) + 4)


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    columns = [_padded(column, most=40) for column in zip(header, *rows, strict=True)]
    heading, *lines = ("  " + "  ".join(cells) for cells in zip(*columns, strict=True))
    say((heading, "dim"))
    print("\n".join(_showable(line).rstrip() for line in lines))


def _padded(column: Sequence[str], most: int) -> list[str]:
    cells = [one_line(cell) for cell in column]
    width = min(most, max(map(_width, cells), default=0))
    return [cell + " " * (width - _width(cell)) for cell in cells]


def _width(cell: str) -> int:
    return len(cell) if cell.isascii() else cell_len(cell)


@contextmanager
def progress(text: str) -> Iterator[Callable[[str], None]]:
    """A spinner for a job that proves long, and the way to change its text.

    It is on standard error, and only if that is a terminal.
    """
    finished, latest = threading.Event(), [text]

    def spin() -> None:
        if finished.wait(_QUICK_SECONDS):
            return
        began, spinner = time.monotonic(), Spinner("line")
        with Live(spinner, console=Console(stderr=True), transient=True, redirect_stdout=False):
            while not finished.wait(0.1):
                seconds = time.monotonic() - began + _QUICK_SECONDS
                spinner.update(text=Text(_showable(f"{latest[-1]} ({seconds:.0f} s)")))

    if not sys.stderr.isatty():
        yield latest.append
        return
    spinning = threading.Thread(target=spin)
    spinning.start()
    try:
        yield latest.append
    finally:
        finished.set()
        spinning.join()
