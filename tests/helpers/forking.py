"""The parent of `processes.Fork`: it loads Parley once, then forks for each request it is sent."""

import gc
import importlib
import json
import mimetypes
import os
import pkgutil
import runpy
import select
import signal
import socket
import sys
import traceback
from contextlib import suppress
from functools import cache

import fastapi

import parley
from parley.web import app
from parley.web.discord import posting
from parley.web.rendering import _TEMPLATES

# Parley and its libraries load these only once they are needed.
LATE = [
    *("rich.console", "rich.live", "rich.spinner"),
    *("anyio._backends._asyncio", "httpx", "uvicorn.lifespan.off"),
    *("uvicorn.protocols.http.auto", "uvicorn.protocols.websockets.websockets_sansio_impl"),
]


def load():
    ours = [each.name for each in pkgutil.walk_packages(parley.__path__, "parley.")]
    for name in [*ours, *LATE]:
        if not name.endswith("__main__"):
            importlib.import_module(name)
    for template in _TEMPLATES.list_templates():
        _TEMPLATES.get_template(template)
    # Only a fresh child can have another rule set, and so other routes.
    app.routers = cache(app.routers)
    for route in (route for router in app.routers() for route in router.routes):
        # FastAPI reads a route's source when it is first asked for.
        getattr(fastapi.routing, "_extract_endpoint_context", str)(route.endpoint)
    # No test needs to wait for a server to look at the campaign again.
    posting._LOOK_SECONDS = 0.1
    mimetypes.init()


def become(streams, words, folder, variables, fresh):
    """Do as `python` would with these words."""
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    sys.stdin = os.fdopen(0, closefd=False)
    sys.stdout = os.fdopen(1, "w", closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, errors="backslashreplace", closefd=False)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    if fresh:
        for name in [name for name in sys.modules if name.partition(".")[0] == "parley"]:
            del sys.modules[name]
    match words:
        case ["-m", module, *rest]:
            sys.argv = [module, *rest]
            runpy.run_module(module, run_name="__main__")
        case ["-c", program, *rest]:
            sys.argv = ["-c", *rest]
            exec(program, {"__name__": "__main__"})
        case _:
            sys.argv = words
            runpy.run_path(words[0], run_name="__main__")


def status_of(streams, request):
    try:
        become(streams, **request)
    except SystemExit as end:
        return end.code or 0
    except BaseException:
        traceback.print_exc()
        return 1
    finally:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            with suppress(OSError):
                stream.flush()
    return 0


def main():
    gc.disable()
    load()
    gc.freeze()
    gc.enable()
    # Whoever asked for a child is told its number, and later how it ended.
    requests, children = socket.socket(fileno=os.dup(0)), {}

    def bury():
        for pid in list(children):
            if (ended := os.waitpid(pid, os.WNOHANG))[0]:
                with children.pop(pid) as news, suppress(OSError):
                    news.send(b"%d" % os.waitstatus_to_exitcode(ended[1]))

    # The signal only wakes the loop.
    woken, waking = socket.socketpair()
    waking.setblocking(False)
    signal.set_wakeup_fd(waking.fileno())
    signal.signal(signal.SIGCHLD, lambda *_: None)
    try:
        while True:
            if woken in select.select([woken, requests], [], [])[0]:
                woken.recv(4096)
                bury()
                continue
            request, ends, *_ = socket.recv_fds(requests, 2**17, 4)
            if not request:
                return
            streams, news = ends[:3], socket.socket(fileno=ends[3])
            if not (pid := os.fork()):
                status = 1
                try:
                    signal.set_wakeup_fd(-1)
                    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                    for each in (requests, woken, waking, news, *children.values()):
                        each.close()
                    status = status_of(streams, json.loads(request))
                finally:
                    os._exit(status if isinstance(status, int) else 1)
            children[pid] = news
            news.send(b"%d" % pid)
            for stream in streams:
                os.close(stream)
    finally:
        for pid in children:
            os.kill(pid, signal.SIGKILL)


if __name__ == "__main__":
    main()
