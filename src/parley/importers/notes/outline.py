"""A text as plain lines, and as the sections that its headings, bold leads and lists open."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from html import unescape
from itertools import groupby, pairwise

from markdown_it import MarkdownIt

from parley.errors import LimitError
from parley.importers import numbers
from parley.importers.notes import osr_cards
from parley.importers.notes.titles import (
    NAME_LABEL,
    Kind,
    Title,
    is_plain,
    parts_of,
    title_of,
    words_in,
)
from parley.table import limits

# A line's rank is 1 to 6 for a heading. Paragraphs and list items rank lower as they are indented.
BOLD, PARAGRAPH, BODY = 7, 8, 1_000
_BAR = r"(?<!\\)\|"
_UNTITLED = Title(Kind.OTHER)
_LONGEST_LINE = 5_000
_UNSEEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<style.*?(?:</style>|\Z)|\AContent-Type:.*?\n\n|\x1b\[[\d;]*m", re.DOTALL
)
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,500}>")
_NOISE = re.compile(
    r"`(?:=|\$=|INPUT|VIEW|BUTTON|dice:)[^`]*`|https?://\S+|^\[![^\]]*\][+-]?|^\{\{[\w,]*$|^\}\}"
    r"|^\\(?:page|column)|^Created \w+ \d\d \w+ \d{4}$|\[/?(?:b|i|u|size|color|sblock)\b[^\]]*\]"
    r"|^\{ ?[:.][^{}]*\}$| \^[\w-]+$|^(?:#[\w/-]+ +)+#[\w/-]+$|^#[a-z][\w/-]*$"
)
_MARKER = re.compile(r"^[ \t>]*(?:#{1,6} +|(?:(?:[-*+•]|\d{1,3}[.)])(?: +|$))+(?:\[.\] )?)?")
_LEAD = re.compile(
    r"(\*\*\*?|__|\[b\])(.+?)(?:\1|\[/b\])"
    r"|\[\[?([^\[\]]+)\](?:\]|\((?:[^()]|\([^()]*\))*\))(?= ?(?:$|[^a-z'’ ]|and ))"
)
_EMBED = re.compile(r"!\[\[([^\]|]*)[^\]]*\]\]|!\[[^\]]*\]\(([^)]*)\)")
# The line that only a stat block has: its Strength, or the head of its table of abilities.
_ABILITIES = re.compile(
    r"^(?:\w+(?: \w+)?: )?str(?:ength)?\b\W{0,4}(?:\d|dex|int|con|$)"
    r"|\bstr(?:ength)?\b[^a-z]{1,14}(?:dex|int|con)\w*\b[^a-z]{1,14}(?:con|int|wis|dex|cha)"
    r"|\bstr\W{1,3}\d.*\bwis\W{1,3}\d|^\W*dex\W+str\W+\w|\bst \d+ dx \d"
    r"|\b(?:fue|for|stä)\b[^a-z]{1,14}(?:des|dex|ges)\b[^a-z]{1,14}(?:con|cos|kon)\b",
    re.IGNORECASE,
)
_FOR_THE_GM = re.compile(
    r"\b(?:secret|spoiler|[gd]m\b|hidden|tru(?:e|th)\b|real\b|private|twist|reveal|behind the)",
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
_DASHED = re.compile(r"[^\W\d]+(?: [^\W\d]+){0,2} [-–—] [^\W\d]")
_BROKEN = re.compile(r" [-–—] |[,:(]")
_LABELLED = re.compile(r"[^:,.]{2,30}:(?: |$)")
_SAVES = re.compile(r"sav(?:es?|ing)\b", re.IGNORECASE)
_SIZE = r"(?:[lnc][gne]? ?)?(?:tiny|small|medium|large|huge|gargantuan|colossal)"
_TYPE_LINE = re.compile(rf"{_SIZE}[^.:\d]{{3,70}}$", re.IGNORECASE)
_RATED = re.compile(r"[^:;]{2,60}(?:CR|Creature|NPC|CREATURE) ?[-–−]?[\d/½¼⅓⅛]+\)?(?:/MR \d+)?")
_ORIGIN = re.compile(r"(?:origin|class|race) ", re.IGNORECASE)
_OPENS_STATS = re.compile(
    rf"{_SIZE}|(?:fe)?male\b|(?:armou?r class|ac|hit points|hp|hit dice|hd|level|cr|xp|size|type"
    r"|race|class|origin|init|perception)\b|.*\(L ?: ?\d",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Line:
    """`table` is the number of its table's first line, and `block` a statblock's own text."""

    number: int
    text: str
    rank: int = BODY
    title: Title = _UNTITLED
    is_set_off: bool = False
    cells: tuple[str, ...] = ()
    table: int = 0
    block: str = ""
    has_abilities: bool = False
    is_hidden: bool = False
    bold: tuple[str, ...] = ()

    @property
    def is_heading(self) -> bool:
        return self.rank < BOLD

    @property
    def is_dashed(self) -> bool:
        """The dash in `hob - ferryman` sets a name off, as its capital would have."""
        return self.text[:1].islower() and bool(_DASHED.match(self.text))


@dataclass(slots=True)
class Section:
    """`lines` begin with the one that opens it, and run on through its children's.

    `blocks` counts the stat blocks among them.
    """

    lead: Line
    lines: list[Line] = field(default_factory=list)
    children: list["Section"] = field(default_factory=list)
    blocks: int = 0

    @property
    def kind(self) -> Kind:
        return self.lead.title.kind

    @property
    def name(self) -> str:
        return self.lead.title.name

    def descendants(self) -> Iterator["Section"]:
        for child in self.children:
            yield child
            yield from child.descendants()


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
    if re.search(r"(?mi)^#\+(?:title|startup):", text):
        # Org mode has stars for its headings, and tags after them.
        text = re.sub(r"(?m)^#\+.*|^ *:[A-Z]+: *$| +:[\w:]+:$", "", text)
        text = re.sub(r"(?m)^(\*{1,6}) (?:TODO |DONE )?", lambda it: "#" * len(it[1]) + " ", text)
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
    raws = [raw[:_LONGEST_LINE] for raw in _as_markdown(text).split("\n")]
    lines = [Line(n + 1, "") for n in range(len(raws))]
    tokens = _parser().parse("\n".join(raws))
    for n, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type == "fence" and token.info.strip().lower() == "statblock":
            lines[start].block, lines[start].has_abilities = token.content or "\n", True
            raws[start:end] = [""] * (end - start)
        elif token.type == "fence" and re.match(r"dataview|base|leaflet|mermaid|meta", token.info):
            raws[start:end] = [""] * (end - start)
        elif token.type == "fence":
            raws[start] = ""
            for line in lines[start:end] if _FOR_THE_GM.search(token.info) else ():
                line.is_hidden = True
            _rank_paragraph(lines[start + 1 : end], raws[start + 1 : end], False)
        elif token.type == "table_open":
            # The parser runs a table on to the next empty line.
            for line in lines[start:end]:
                line.table = (start + 1) * ("|" in raws[line.number - 1])
        elif token.type == "blockquote_open" and _is_for_the_gm(raws[start]):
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
    _settle_labels(shown)
    _settle_second_names(shown)
    _settle_stat_blocks(shown)
    return shown


def _is_for_the_gm(raw: str) -> bool:
    return "[!" in raw and ("]-" in raw or bool(_FOR_THE_GM.search(raw)))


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
        if not under and is_label and _FOR_THE_GM.search(name or line.text):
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
    named = sum(title_of(t, False).kind is Kind.NAME or bool(_DASHED.match(t)) for t in texts)
    is_a_list = not is_item and named > 1 and named >= 0.6 * len(texts)
    # A first line that is unlike the rest heads them.
    is_headed = is_a_list and len(texts) > 2 and all(map(_DASHED.match, texts[1:]))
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
        _ABILITIES.search(line.text) and not _SAVES.search(line.text[:30].partition("|")[0])
    )
    if line.cells or picture:
        return
    lead = _LEAD.match(bare)
    line.bold = tuple(map(plain, re.findall(r"\*\*([^*:]{2,60})\*\*(?!:)", bare)))
    line.is_set_off = line.is_heading or bool(lead)
    if NAME_LABEL.match(line.text):
        line.rank, line.title = min(line.rank, BOLD), title_of(line.text)
    elif lead and not line.is_heading:
        line.title = title_of(plain(lead[2] or lead[3]))
        line.rank = BOLD if line.rank in (PARAGRAPH, BODY) else line.rank
    elif line.rank < BODY:
        line.title = title_of(line.text, line.is_heading or line.is_dashed)
    elif ":" in line.text[:30] and (label := title_of(line.text, False)).kind is Kind.PERSONAL:
        line.title = label


def _is_labelled(line: Line) -> bool:
    """A bare `NPCs:` is no label among others, but the head of a list."""
    is_a_head = line.is_heading or (line.title.kind is Kind.PEOPLE and line.text.endswith(":"))
    return not is_a_head and bool(_LABELLED.match(line.text))


def _stretches(lines: list[Line]) -> Iterator[list[Line]]:
    """Each heading, with the lines up to the next."""
    starts = [0, *(n for n, line in enumerate(lines) if line.is_heading and n), len(lines)]
    return (lines[start:end] for start, end in pairwise(starts) if start < end)


def _settle_second_names(lines: list[Line]) -> None:
    """A name may come after a word for them all, a player's name or an office."""
    openings = Counter(it.title.name for it in lines if it.is_heading and ": " in it.text)
    for head, *rest in _stretches(lines):
        stated = [line for line in rest if NAME_LABEL.match(line.text)]
        if not head.is_heading:
            continue
        if head.title.kind is Kind.PEOPLE:
            _pass_offices([line for line in rest if line.rank == rest[0].rank < BODY])
        elif head.title.kind is Kind.NAME and openings[head.title.name] > 2 and ": " in head.text:
            head.title = title_of(head.text.partition(": ")[2])  # Wanted: Dora
        elif head.title.kind is Kind.NAME and stated == rest[:1] != []:
            is_another = set(words_in(head.text)).isdisjoint(words_in(stated[0].title.name))
            head.title = stated[0].title if is_another else head.title


def _pass_offices(items: Sequence[Line]) -> None:
    """Where most of a list of people runs like `Cook: Dora Finch`, the names come second."""
    parts = [parts_of(line.text) for line in items]
    offices = sum(
        first.kind is Kind.NAME and is_plain(first.name) and not is_plain(second.name)
        for first, second in parts
        if second.is_proper
    )
    for line, (_, second) in zip(items, parts, strict=True):
        if offices > 1 and offices * 2 >= len(items) and second.is_proper:
            line.title = second


def _settle_labels(lines: list[Line]) -> None:
    """In a run of labelled lines, a label that we do not know is still no name."""
    before, firsts = None, set()
    for is_run, run in groupby(lines, _is_labelled):
        labels = list(run)
        titles = [title_of(line.text, False) for line in labels] if is_run else []
        if titles and before and before.rank == BODY and titles[0] in firsts:
            # The labels begin again, so the line over them is the next name.
            title = title_of(before.text, False)
            if title.is_proper and title.name == before.text:
                before.rank, before.title = PARAGRAPH, title
        firsts.update(titles[:1])
        share = 1.5 if before and before.title.kind is Kind.PEOPLE else 3
        if sum(title.kind is not Kind.NAME for title in titles) * share >= len(labels):
            # The first may be the name that the rest are about, if no name stands over it.
            is_named = before is not None and before.title.kind is Kind.NAME
            for line in labels[not is_named and " " in labels[0].title.name :]:
                if line.title.kind is Kind.NAME and not NAME_LABEL.match(line.text):
                    line.title = _UNTITLED
        before = labels[-1]


def _settle_stat_blocks(lines: list[Line]) -> None:
    """A stat block is full of capitals and bold type, and only its own title is a name."""
    heading = ""
    for line in lines:
        heading = line.text if line.is_heading else heading
        line.has_abilities &= bool(line.block) or not _SAVES.match(heading)
    for line, following in pairwise(lines):
        is_title = _TYPE_LINE.match(following.text) or _RATED.fullmatch(line.text)
        if is_title and not line.is_heading and not line.cells and line.text[-1:] != ".":
            title = title_of(line.text)
            is_race = re.search(r"\d$", line.text.partition("CR")[0])
            if (
                _RATED.fullmatch(line.text)
                and title.name[:1].isupper()
                and title.kind is Kind.OTHER
            ):
                title = Title(Kind.NAME, title.name, True)
            if title.is_proper and not (is_race and not _RATED.fullmatch(line.text)):
                line.rank, line.title = min(line.rank, PARAGRAPH), title
    for stretch in _stretches(lines):
        is_listing = stretch[0].title.kind is Kind.PEOPLE
        if any(line.has_abilities for line in stretch):
            titles = _block_titles(stretch)
            for line in stretch:
                is_kept = line.is_heading or NAME_LABEL.match(line.text) or line.number in titles
                if line.title.kind is Kind.NAME and not (
                    is_kept or (is_listing and line.is_set_off)
                ):
                    line.title = Title(Kind.OTHER)


def _block_titles(lines: Sequence[Line]) -> set[int]:
    """For each set of abilities, the number of the last name before it that stats follow."""
    titles: set[int] = set()
    best = None
    for n, line in enumerate(lines):
        if line.title.kind is Kind.NAME:
            near = lines[n : n + 3]
            opens = any(each.has_abilities or _OPENS_STATS.match(each.text) for each in near)
            is_bare = (len(line.text) < 80 and line.text[-1] != ".") or line.has_abilities
            # The line after a title says what the creature is, whatever its capitals.
            is_settled = best is not None and (
                NAME_LABEL.match(best.text)
                or _RATED.fullmatch(best.text)
                or line.number == best.number + 1
                or (best.is_heading and line.is_set_off)
                or _ORIGIN.match(line.text)
            )
            if best is None or (opens and is_bare and not is_settled):
                best = line
        if line.has_abilities and best:
            titles.add(best.number)
            best = None
    return titles


def outline(lines: Sequence[Line], title: Title) -> Section:
    """The whole text as one section, under this title."""
    open_ = [Section(Line(0, "", 0, title))]
    for line in lines:
        # A table is no part of the last item of a list above it.
        while line.table and open_[-1].lead.rank > PARAGRAPH:
            open_.pop()
        if line.rank < BODY:
            while len(open_) > 1 and _closes(line, open_[-1], open_[-2]):
                open_.pop()
            open_[-1].children.append(section := Section(line))
            open_.append(section)
        for section in open_:
            section.lines.append(line)
            section.blocks += line.has_abilities
    return open_[0]


def _closes(line: Line, section: Section, parent: Section) -> bool:
    """A section ends at a line of its own rank or higher, unless that line goes on about it."""
    lead, kind = section.lead, line.title.kind
    # Someone who is described between two stat blocks has no part in the second.
    is_between = section.kind is Kind.NAME and lead.rank > 1 and _RATED.fullmatch(line.text)
    if is_between and kind is Kind.NAME and parent.blocks > section.blocks:
        return True
    if section.kind is not Kind.NAME:
        # A whole sentence before a list does not say what the list is.
        if lead.rank == PARAGRAPH and lead.text.endswith(".") and lead.text.count(" ") > 3:
            return True
        is_aside = not lead.is_heading and section.kind is not Kind.PEOPLE
        return line.rank <= lead.rank or (is_aside and lead.rank == BOLD and line.rank == PARAGRAPH)
    if line.rank > lead.rank:
        # Bold type that was forgotten does not make an entry a part of the one before it.
        is_alike = line.title.is_proper and _DASHED.match(line.text) and _DASHED.match(lead.text)
        is_bare = line.text.partition(" (")[0] == line.title.name and len(section.lines) > 2
        is_next = is_alike or (line.title.is_proper and is_bare and parent.kind is Kind.PEOPLE)
        return (lead.rank, line.rank) == (BOLD, PARAGRAPH) and bool(is_next)
    if _DASHED.match(line.text) and _DASHED.match(lead.text) and kind is Kind.OTHER:
        return True
    if kind is Kind.NAME:
        # `Ilse is a warden`, under `Ilse Marr`.
        is_prose = not line.is_set_off and len(line.text) > len(line.title.name) + 20
        return not (is_prose and set(words_in(line.title.name)) <= set(words_in(section.name)))
    if line.is_heading:
        is_theirs = parent.kind is not Kind.NAME or section.blocks or len(section.lines) == 1
        is_level = line.rank == lead.rank or not lead.is_heading
        return not (kind is Kind.PERSONAL and is_theirs and is_level)
    return kind is Kind.PEOPLE or (lead.rank > PARAGRAPH and kind is not Kind.PERSONAL)
