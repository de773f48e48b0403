"""The application, put together."""

from functools import cache, partial

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from parley.errors import BadInputError, ParleyError
from parley.web import assets
from parley.web.api import openapi, people, playing, reading, sockets
from parley.web.api.problems import Refusal, respond
from parley.web.areas import AREAS
from parley.web.live import Watch
from parley.web.pages import routes as pages
from parley.web.serving.guard import Guard, discreet, is_for_players, role_of, token_of
from parley.web.serving.site import Site
from parley.web.shelf import quick
from parley.web.shelf import routes as shelf


def routers() -> list[APIRouter]:
    shared = [playing.routes(), reading.router, people.router, sockets.router, pages.router]
    shared += [shelf.router, quick.router]
    return [*shared, *(router for area in AREAS for router in area.routers)]


def create_app(site: Site) -> ASGIApp:
    return Guard(routed(site), site)


def routed(site: Site) -> FastAPI:
    # FastAPI's documentation pages load scripts from other hosts, and its telemetry would send
    # addresses, tokens and all, to any collector that the environment names.
    app = FastAPI(
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    app.state.site, app.state.watch = site, Watch(site)
    app.router.routes += assets.mounts()
    # `include_router` would build each route a second time, while the first page waits.
    app.router.routes += [route for router in routers() for route in router.routes]
    for kind in (ParleyError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _explain)
    app.openapi = cache(partial(openapi.document, app))  # type: ignore[method-assign]
    return app


async def _explain(request: Request, fault: Exception) -> Response:
    match fault:
        case HTTPException(status_code=404):
            error: ParleyError = Refusal("not_found", "There is no such route.")
        case HTTPException(status_code=405):
            error = Refusal("method", f"That route does not take {request.method}.")
        case HTTPException():
            error = BadInputError(f"That request is malformed: {fault.detail}")
        case RequestValidationError():
            first = fault.errors()[0]
            error = BadInputError(f"That request is malformed: {first['loc'][-1]}: {first['msg']}.")
        case ParleyError() if is_for_players(request.scope["path"]):
            error = discreet(fault)
        case ParleyError():
            error = fault
        case _:
            error = Refusal("internal", "Parley met a fault of its own.", "See the server's output")
    site: Site = request.app.state.site
    is_gm = role_of(site, token_of(request)) == "gm"
    return respond(request, error, site.shelf if is_gm else None)
