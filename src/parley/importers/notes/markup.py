"""Markdown, wiki text or plain text as the lines that a reader would see."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from html import unescape
from itertools import groupby

from markdown_it import MarkdownIt

from parley.errors import LimitError
from parley.importers import numbers
from parley.importers.details import FOR_THE_GM
from parley.importers.notes import osr_cards
from parley.importers.notes.neighbours import SAVES, settle_titles
from parley.importers.notes.outline import BODY, BOLD, DASHED, GOES_ON, PARAGRAPH, Line
from parley.importers.notes.titles import (
    NAME_LABEL,
    Kind,
    title_of,
    title_of_note,
)
from parley.table import limits

_BAR = r"(?<!\\)\|"
_LONGEST_LINE = 5_000
_UNSEEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<style.*?(?:</style>|\Z)|\AContent-Type:.*?\n\n|\x1b\[[\d;]*m", re.DOTALL
)
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,500}>")
_NOISE = re.compile(
    r"`(?:=|\$=|INPUT|VIEW|BUTTON|dice:)[^`]*`|https?://\S+|^\[![^\]]*\][+-]?|^\{\{[\w,]*$|^\}\}"
    r"|^\\(?:page|column)|^Created \w+ \d\d \w+ \d{4}$|\[/?(?:b|i|u|size|color|sblock)\b[^\]]*\]"
    r"| \^[\w-]+$|^\{ \.block-language-\w+\}$"
)
_TAGS = re.compile(r"(?:#[\w/-]+ +)+#[\w/-]+|#[a-z][\w/-]*")
_MARKER = re.compile(
    r"^[ \t>]*(?:#{1,6} +|-\[.?\] |(?:(?:[-*+•]|\d{1,3}[.)])(?: +|$))+(?:\[.\] )?)?"
)
_LEAD = re.compile(
    r"(\*\*\*?|__|\[b\])(.+?)(?:\1|\[/b\])"
    r"|\[\[?([^\[\]]+)\](?:\]|\((?:[^()]|\([^()]*\))*\))(?![\w'’])"
)
_LINK = re.compile(r"(?<!!)\[\[[^\[\]]+\]\]|(?<![!\[])\[[^\[\]]+\]\((?:[^()]|\([^()]*\))*\)")
_BOLD = re.compile(r"\*\*([^*]{2,60})\*\*")
_EMBED = re.compile(r"!\[\[([^\]|]*)[^\]]*\]\]|!\[[^\]]*\]\(([^)]*)\)")
# The line that only a stat block has: its Strength, or the head of its table of abilities.
_ABILITIES = re.compile(
    r"^(?:\w+(?: \w+)?: )?str(?:ength)?\b\W{0,4}(?:\d|dex|int|con|$)"
    r"|\bstr(?:ength)?\b[^a-z]{1,14}(?:dex|int|con)\w*\b[^a-z]{1,14}(?:con|int|wis|dex|cha)"
    r"|\bstr\W{1,3}\d.*\bwis\W{1,3}\d|^\W*dex\W+str\W+\w|\bst \d+ dx \d"
    r"|\b(?:fue|for|stä)\b[^a-z]{1,14}(?:des|dex|ges)\b[^a-z]{1,14}(?:con|cos|kon)\b",
    re.IGNORECASE,
)
# Markup that folds text away, and its end.
_FOLDS = re.compile(
    r"<details|\[(?:spoiler|sblock)|<\w+ [^<>]{0,200}(?:secret|spoiler|hidden|gm)|^:{3,} ?\w",
    re.IGNORECASE,
)
_UNFOLDS = re.compile(
    r"</(?:details|section|div|span|p)>|\[/(?:spoiler|sblock)|^:{3,}$", re.IGNORECASE
)
_BROKEN = re.compile(r" [-–—] |[,:(]")


@cache
def _parser() -> MarkdownIt:
    # People indent to nest, and never to mean code.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return parser.disable(["code", "reference", "inline"])


def plain(text: str) -> str:
    """A line as it is shown."""
    text = _NOISE.sub("", numbers.unlinked(_EMBED.sub("", text)))
    text = re.sub(r"(?<!\\)(?:[*`]+|~~|==|\b_+|_+\b)|\\(?=\W|_)| #+$", "", _TAG.sub(" ", text))
    # Ligatures come from PDFs; the rest of a name stays as it was typed.
    text = re.sub("[\ufb00-\ufb06]", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return " ".join(unescape(text).replace("::", ":").split())


def _as_markdown(text: str) -> str:
    """Wikis' and HTML's headings as Markdown's, and comments as empty lines."""
    text = _UNSEEN.sub(lambda found: "\n" * found[0].count("\n"), text.replace("\xa0", " "))
    text = "\n".join(line.rstrip(" ") for line in text.split("\n"))
    # A longer fence may hold a whole statblock.
    text = re.sub(r"(?ms)^````(?!statblock|dataview)[\w-]*$(.{0,20000}?)^````$", r"\1", text)
    # Zim's largest heading has six signs, and other wikis' has one.
    is_zim = re.search(r"^====== \S", text, re.MULTILINE)
    text = re.sub(
        r"(?m)^(={1,6}) ?([^=\n]+?) ?=+ *$",
        lambda found: f"{'#' * (7 - len(found[1]) if is_zim else len(found[1]))} {found[2]}",
        text,
    )
    text = re.sub(r"(?m)^ *<li\b[^<>]*>\s*", "- ", re.sub(r"</?(?:strong|b)>", "**", text))
    text = re.sub(r"(?m)^ *<h([1-6])[^<>]*>", lambda found: "#" * int(found[1]) + " ", text)
    text = re.sub(r"(?m)^([> ]{0,9}#{2,6})(?=[^\s#])", r"\1 ", text)
    text = re.sub(r"</t[dh]> *(?=<t[dh])", "\t", text).replace("</tr><", "\n<")
    if re.search(r"(?m)^\[[^\[\]\n]+\]: \S+$", text):
        text = re.sub(r"(?m)^\[[^\[\]\n]+\]: \S+$", "", text)
        text = re.sub(r"(\[[^\[\]\n]+\])\[[^\[\]\n]*\]", r"\1()", text)
    # The bar in a wiki link does not end a table's cell.
    text = re.sub(r"(?<!!)\[\[[^\[\]|\n]*\|", "[[", text)
    # People seldom count the cells of a table's rule.
    text = re.sub(
        r"(?m)^(\|.*\|)\n\|[-:| ]*-[-:| ]*$",
        lambda found: f"{found[1]}\n{'|-' * (len(re.findall(_BAR, found[1])) - 1)}|",
        text,
    )
    text = re.sub(r"(?<!!)\[\[(?:[^\[\]/\n]+/){1,9}", "[[", text)
    return "\n".join(_column_by_column(text.split("\n"))) if "\t" in text else text


def _column_by_column(lines: list[str]) -> Iterator[str]:
    """A table with a creature in each column becomes one block after another."""
    for is_table, run in groupby(lines, lambda line: line.count("\t") > 1):
        rows = [line.split("\t") for line in run]
        labels = [plain(row[0]).lower() for row in rows] if is_table else []
        if labels and not labels[0] and any(each.startswith("hit dice") for each in labels):
            for n in range(1, min(len(rows[0]), limits.CROWD)):
                yield f"# {rows[0][n]}"
                yield from (f"{row[0]} {row[n]}" for row in rows[1:] if n < len(row))
        else:
            yield from map("\t".join, rows)


def lines_of(text: str) -> list[Line]:
    if len(text) > limits.TEXT_CHARACTERS or text.count("\n") > limits.TEXT_LINES:
        raise LimitError(
            f"The text is past the limit of {limits.TEXT_CHARACTERS:,} characters"
            f" or {limits.TEXT_LINES:,} lines.",
            "Split it",
        )
    raws = [
        raw[:_LONGEST_LINE] for raw in _as_markdown(unicodedata.normalize("NFC", text)).split("\n")
    ]
    lines = [Line(n + 1, "") for n in range(len(raws))]
    tokens = _parser().parse("\n".join(raws))
    for n, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type == "fence" and token.info.strip().lower() == "statblock":
            lines[start].block, lines[start].has_abilities = token.content or "\n", True
            raws[start:end] = [""] * (end - start)
        elif token.type == "fence" and re.match(
            r"dataview|base|leaflet|mermaid|meta|query|RpgManager", token.info
        ):
            raws[start:end] = [""] * (end - start)
        elif token.type == "fence":
            raws[start] = ""
            for line in lines[start:end] if FOR_THE_GM.search(token.info) else ():
                line.is_hidden = True
            _rank_paragraph(lines[start + 1 : end], raws[start + 1 : end], False)
        elif token.type == "table_open":
            # The parser runs a table on to the next empty line.
            for line in lines[start:end]:
                line.table = (start + 1) * ("|" in raws[line.number - 1])
        elif (token.type == "blockquote_open" and _is_for_the_gm(raws[start])) or (
            token.type == "inline" and _is_classed_as_secret(raws[start:end])
        ):
            for line in lines[start:end]:
                line.is_hidden = True
        elif token.type == "heading_open" and _is_a_heading(token.markup, raws[start:end]):
            lines[start].rank = int(token.tag[1])
        elif token.type in ("paragraph_open", "heading_open"):
            is_item = tokens[n - 1].type == "list_item_open"
            _rank_paragraph(lines[start:end], raws[start:end], is_item)
    for line, raw in zip(lines, raws, strict=True):
        if raw.strip():
            _read(line, raw)
    _hide(lines, raws)
    shown = [line for line in lines if line.block or re.search(r"[^\W_]", line.text)]
    settle_titles(shown)
    return shown


def _is_for_the_gm(raw: str) -> bool:
    return "[!" in raw and ("]-" in raw or bool(FOR_THE_GM.search(raw)))


def _is_classed_as_secret(raws: Sequence[str]) -> bool:
    """A line such as `{: .secret}` gives its class to the whole paragraph."""
    return any(raw.lstrip().startswith(("{:", "{.")) and FOR_THE_GM.search(raw) for raw in raws)


def _hide(lines: Sequence[Line], raws: Sequence[str]) -> None:
    """Mark what is in a comment, folded away, or under any heading or label for the GM alone."""
    under: Line | None = None
    is_comment = is_folded = is_empty = False
    for line, raw in zip(lines, raws, strict=True):
        if under and line.text:
            # A label with nothing under it is a divider, and reaches to the next heading.
            if is_empty and not line.is_heading and line.rank <= under.rank:
                under = Line(0, "", BOLD - 1)
            under, is_empty = under if line.rank > under.rank else None, False
        is_label = line.is_heading or re.fullmatch(r"[^:.,]{2,40}:?", line.text)
        name = line.title.name if line.title.kind is Kind.NAME else ""
        if not under and is_label and FOR_THE_GM.search(name or line.text):
            under, is_empty = line, True
        is_comment ^= raw.count("%%") % 2 == 1
        is_folded |= bool(_FOLDS.search(raw))
        is_spoiler = re.search("%%|~~|>!", raw) or ("||" in raw and not line.cells)
        line.is_hidden |= bool(is_comment or is_folded or is_spoiler or under)
        is_folded &= not _UNFOLDS.search(raw)


def _is_a_heading(markup: str, raws: Sequence[str]) -> bool:
    """A rule that is drawn under a line of text does not make a heading of a sentence."""
    return "#" in markup or (len(raws) == 2 and raws[0].count(" ") < 6 and ":" not in raws[0])


def _rank_paragraph(lines: Sequence[Line], raws: Sequence[str], is_item: bool) -> None:
    """Its first line opens a section. So does a change of indent, or each of a run of names."""
    bare = [raw.expandtabs(4).lstrip(">") for raw in raws]
    indents = [min(len(raw) - len(raw.lstrip()), 40) for raw in bare]
    texts = [plain(raw) for raw in bare[: limits.CROWD]] if len(bare) > 1 else []
    named = sum(title_of(t, False).kind is Kind.NAME or bool(DASHED.match(t)) for t in texts)
    is_a_list = not is_item and named > 1 and named >= 0.6 * len(texts)
    # A first line that is unlike the rest heads them.
    is_headed = is_a_list and len(texts) > 2 and all(map(DASHED.match, texts[1:]))
    is_headed = is_a_list and (
        texts[0][-1:] == ":" != texts[1][-1:] or (is_headed and not _BROKEN.search(texts[0]))
    )
    for n, line in enumerate(lines):
        is_apart = n == 0 or indents[n] != indents[n - 1] or not _EMBED.sub("", bare[n - 1]).strip()
        is_bullet = (is_item and n == 0) or (is_headed and n > 0)
        is_bullet |= bool(re.match(r"\s*[•*-] ", bare[n]))
        if is_a_list or is_apart or is_bullet or indents[n + 1 : n + 2] > [indents[n]]:
            line.rank = PARAGRAPH + 2 * (indents[n] // 2) + is_bullet + (is_item and n > 0)


def _read(line: Line, raw: str) -> None:
    bare = _MARKER.sub("", raw).strip()
    # A table of one column is a list.
    if bare.startswith("|") and "|" not in bare.strip("| ") and not line.table:
        bare, line.rank = bare.strip("| "), PARAGRAPH + 1
    if picture := re.match(r"\W*(?:portrait|image|picture)\b", bare, re.IGNORECASE):
        bare = _EMBED.sub(lambda found: found[1] or found[2] or "", bare)
    if line.table or bare.startswith("|"):
        cells = re.split(_BAR, _EMBED.sub(r"\1\2", bare).removeprefix("|").removesuffix("|"))
        line.cells, line.rank = tuple(map(plain, cells)), BODY
    line.text = " | ".join(line.cells) or plain(bare)
    line.has_abilities = osr_cards.opens(line.text) or bool(
        _ABILITIES.search(line.text) and not SAVES.search(line.text[:30].partition("|")[0])
    )
    if "[" in bare:
        line.links = tuple(filter(None, map(plain, _LINK.findall(bare)[: limits.CROWD])))
    if line.cells or picture or _TAGS.fullmatch(bare):
        return
    bare = _EMBED.sub("", bare).lstrip('~" ')
    lead = _LEAD.match(bare)
    # Outside a list, a sentence may well open with a link.
    if lead and lead[3] and GOES_ON.match(bare, lead.end()):
        lead = lead if PARAGRAPH < line.rank < BODY else None
    line.spans = (*line.links, *filter(None, map(plain, _BOLD.findall(bare))))
    line.is_set_off = line.is_heading or bool(lead)
    if NAME_LABEL.match(line.text):
        line.rank, line.title = min(line.rank, BOLD), title_of(line.text)
    elif lead and not line.is_heading:
        line.title = title_of(plain(lead[2])) if lead[2] else title_of_note(plain(lead[3]))
        line.rank = BOLD if line.rank in (PARAGRAPH, BODY) else line.rank
    elif line.rank < BODY:
        line.title = title_of(line.text, line.is_heading or line.is_dashed)
    elif ":" in line.text[:30] and (label := title_of(line.text, False)).kind is Kind.PERSONAL:
        line.title = label
