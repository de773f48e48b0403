"""The templates, and the words that they may use."""

import operator
from collections.abc import MutableMapping
from functools import lru_cache
from typing import Any

import jinja2
from markupsafe import Markup, escape
from starlette.responses import HTMLResponse

from parley.diplomacy import Believability
from parley.odds.wording import chance_words, percent
from parley.social_combat import Attribute
from parley.table.house import STANDARD
from parley.table.terms import signed, spelled
from parley.table.words import listed, one_line
from parley.web.api.wire import encoded
from parley.web.assets import STATIC
from parley.web.pages import pictures, stage
from parley.web.pages.arms import arms_of
from parley.web.pages.outcome_layout import forms_for, laid_out
from parley.world.characters import STAT_NAMES
from parley.world.secrecy.rolls import titled
from parley.world.stock import STOCK


def _shown(value: object) -> object:
    """Nothing for None, and no control character that could reorder a line."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return one_line(value)
    return "" if value is None else value


@lru_cache(maxsize=2000)
def _drawn_arms(name: str) -> Markup:
    """A page has dozens, and has them again each time that it is drawn."""
    return Markup("".join(map(str.strip, render("arms.html", coat=arms_of(name)).splitlines())))


class _Templates(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """No template has globals of its own, and the usual chain of two is slow to search."""
        return self.globals


_TEMPLATES = _Templates(
    loader=jinja2.PackageLoader("parley.web"),
    autoescape=True,
    finalize=_shown,
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
    cache_size=-1,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {
    "signed": signed,
    "percent": percent,
    "chance": chance_words,
    "listed": listed,
    "titled": titled,
    "spelled": spelled,
    "sentence": lambda text: text[:1].upper() + text[1:],
    "json": lambda value: escape(encoded(value)),
    "multiline": escape,
}
_TEMPLATES.tests["holding"] = operator.contains
_TEMPLATES.globals |= {
    "pictures": pictures,
    "stage": stage,
    "drawn_arms": _drawn_arms,
    "laid_out": laid_out,
    "forms_for": forms_for,
    "STATIC": STATIC,
    "STOCK": STOCK,
    "BOOK": STANDARD,
    "BELIEVABILITIES": list(Believability),
    "ATTRIBUTES": list(Attribute),
    "STAT_NAMES": STAT_NAMES,
}


def add_globals(**names: object) -> None:
    """Let every template use these."""
    _TEMPLATES.globals |= names


def render(template: str, **context: Any) -> str:
    return _TEMPLATES.get_template(template).render(context)


def page(template: str, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(render(template, **context), status)
