"""What makes an NPC a person: looks, wants, fears, secrets, a place and a portrait."""

import re

from parley.importers import numbers
from parley.importers.drafts import Draft
from parley.table import limits
from parley.table.words import one_line
from parley.world.importing.claims import FACTS

HEADINGS = {
    "line": "looks|look|appearance|physical description|physical appearance",
    "want": "wants|want|goal|goals|motivation|motivations|desire|desires",
    "fear": "fears|fear",
    "secret": "secret|secrets",
    "place": "location|place|current location|residence|whereabouts",
    "portrait": "portrait|image|picture|img|art",
    "mask_of": "mask of",
}
_FIELDS = {word: field for field, words in HEADINGS.items() for word in words.split("|")}
# How the words for a secret begin, in the languages whose headings Parley knows.
SECRET = (
    "se[ck]r[eè]t|segre[td]|(?:ins)?geheim|heimlich|hemm?e?li[gk]|salai|tajn|tajem"
    "|titok|titk|тайн|таєм|секрет"
)
FOR_THE_GM = re.compile(
    rf"\b(?:{SECRET}|spoiler|[gd]m\b|hidden|tru(?:e|th)\b|real\b|private|twist|reveal|behind the)",
    re.IGNORECASE,
)
# What is said of a name that the players do not know.
SECRET_NAME = re.compile(
    rf"\b(?:secretly|disguis|(?:true|real) (?:name|identity|self|form)|^(?:{SECRET})\w* \w)"
    rf"|[(\[,-] ?(?:{SECRET}|hidden|spoiler)\w* ?(?:[)\].,;]|$|name|identity)",
    re.IGNORECASE,
)
_SECRETIVE = re.compile(
    rf"\b(?:{SECRET}|actual|really|truth|true (?:form|self|name|identity)|in (?:fact|reality)"
    r"|disguis|hid(?:e|den|ing)|conceal|illusion|glamou?r|pretend|pos(?:es|ing)|beneath|underneath"
    r"|unknown|unbeknown|spoiler|[gd]m\b|dc ?\d|shapech|shapesh|polymorph|players?\b|pcs?\b|reveal"
    r"|claim|twist|(?:but|yet|(?:al)?though) (?:is|was|has|s?he|they|an?)\b)"
    r"|\b(?:want|fear|goal|plan|motiv|desire|note)\w*:|%%|\|\||~~|>!|<|[(\[]",
    re.IGNORECASE,
)


def field_of(label: str) -> str | None:
    label = re.sub(r"^what (?:he|she|they) ", "", numbers.tidy(label).replace("_", " "))
    return _FIELDS.get(label.strip(": "))


def add_detail(draft: Draft, field: str, text: str, is_hidden: bool = False) -> bool:
    """Fill a field. False if the text does not fit it whole, and so belongs in the note.

    A row of Parley's own export is taken as it stands.
    """
    if not text.strip() or (numbers.is_blank(text) and not draft.mark):
        return True
    if field in FACTS:
        items = [item for each in text.splitlines() if (item := _one_line(each))]
        fits = len(items) <= limits.LIST and all(len(item) <= limits.LINE for item in items)
        # Only NPCs have facts.
        fits &= not draft.fields.get("hero")
        draft.facts += [(field, item) for item in items if fits]
        return fits
    if field in draft.details:
        return False
    whole = _one_line(text)
    # A section that begins with someone's looks often goes on to other things.
    text = _one_line(text.strip().splitlines()[0]) if field == "line" and not draft.mark else whole
    if field == "portrait" and is_hidden:
        draft.doubts["portrait"] = "It stands among the secrets, so it is left out."
        return False
    if field == "line" and not draft.mark and (is_hidden or _SECRETIVE.search(whole)):
        draft.doubts["line"] = "The looks may give a secret away, so they are kept in your note."
        return False
    if field == "line" and len(text) > limits.LINE:
        text = re.split(r"(?<=[a-z]{3}[.!?]) ", text)[0]
    if len(text) <= (limits.NAME if field == "place" else limits.LINE):
        draft.details[field] = text
    return draft.details.get(field) == whole


def _one_line(text: str) -> str:
    return " ".join(one_line(text).split())
