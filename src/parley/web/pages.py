"""Routes for the pages, and for the parts of them that the script asks for."""

from typing import Any

import msgspec
from fastapi import APIRouter, Request, Response

from parley.errors import BadInputError, NotFoundError, ParleyError
from parley.web.gm_screen import Place, Screen
from parley.web.playing import QUESTIONS
from parley.web.rendering import page
from parley.web.site import TheSite
from parley.web.wire import Body, decoded

router = APIRouter(include_in_schema=False)


@router.get("/")
def front_door() -> Response:
    return page("refused.html", error=None)


@router.get("/player")
def player_page(site: TheSite) -> Response:
    if site.path is None:
        return page("player.html", view=None)
    with site.opened() as book:
        return page("player.html", view=book.player_view())


@router.get("/gm")
def gm_page(request: Request, site: TheSite) -> Response:
    if site.path is None:
        return page("welcome.html", folder=site.folder.name)
    return _screen("gm.html", request, site)


@router.get("/gm/cast")
def cast_list(request: Request, site: TheSite) -> Response:
    return _screen("gm/cast.html", request, site)


def _screen(template: str, request: Request, site: TheSite) -> Response:
    try:
        place = msgspec.convert(dict(request.query_params), Place, strict=False)
    except msgspec.ValidationError as fault:
        raise BadInputError(f"That address is malformed: {fault}.") from None
    with site.opened() as book:
        return book.read(lambda store: page(template, screen=Screen(site, store, place)))


@router.post("/gm/answer/{kind:path}")
def answer(site: TheSite, kind: str, body: Body, brief: bool = False) -> Response:
    """The odds for a form as it stands; its dice and free text are no part of the question."""
    if (question := QUESTIONS.get(kind)) is None:
        raise NotFoundError("There is no such question.")
    form = decoded(body, dict[str, Any])
    asked = {key: value for key, value in form.items() if key in question.__struct_fields__}
    try:
        with site.opened() as book:
            told = book.ask(decoded(msgspec.json.encode(asked), question))
    except ParleyError as error:
        return page("gm/answer.html", answer=None, error=error)
    return page("gm/answer.html", answer=told, brief=brief)
