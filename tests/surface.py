"""The names that programs rely on, one a line. Run as a script, add new ones to surface.txt."""

import importlib
import inspect
from enum import Enum
from pathlib import Path

import click

from parley.campaign import Campaign, plain
from parley.cli.root import parley
from parley.demo import play_demo
from parley.engine.requests import Request
from parley.rulesets import RULEBOOK
from parley.web.app import routed, routers
from parley.web.network import Network
from parley.web.shelf.folder import Shelf
from parley.web.site import Site

RELEASED = Path(__file__).with_name("surface.txt")
PACKAGES = [
    "errors",
    "table",
    "diplomacy",
    "social_combat",
    "odds",
    "campaign",
    "campaign.export",
    "importers",
]
PAIR = {"hero": "Mira", "npc": "Orrow"}
# A question of each kind that the demo can answer.
ASKED = {
    "deed/preview": {"pleases": ("Council",)},
    "motion/show": {},
    "odds/motion": {"hero": "Mira"},
    **{f"odds/{what}": PAIR for what in ("bargain", "befriend", "clock")},
    **{f"advise/{what}": PAIR for what in ("deal", "bargain", "approach", "clock")},
    "odds/race": {"bonuses": (5, 4), "defenses": (9,), "successes": 4, "windows": 12},
    "advise/all": PAIR,
    "odds/negotiate": {"sides": ("Mira", "Orrow")},
}


def commands(group=parley, path=""):
    found, context = {}, click.Context(group)
    for name in group.list_commands(context):
        command = found[path + name] = group.get_command(context, name)
        if isinstance(command, click.Group):
            found |= commands(command, f"{path}{name} ")
    return found


def _parameters(function):
    """Those that can be given by position carry their place."""
    given = [
        p for p in inspect.signature(function).parameters.values() if p.name not in ("self", "cls")
    ]
    return [p.name if p.kind is p.KEYWORD_ONLY else f"{p.name}@{n}" for n, p in enumerate(given)]


def _library():
    for package in PACKAGES:
        module = importlib.import_module(f"parley.{package}")
        for name in module.__all__:
            thing, title = getattr(module, name), f"python {package}.{name}"
            if not inspect.isclass(thing):
                yield title, _parameters(thing)
                continue
            if issubclass(thing, Enum):
                yield title, [f"{each.name}={each.value}" for each in thing]
            elif issubclass(thing, Exception):
                yield title, [f"code={thing.code}"]
            else:
                yield title, _parameters(thing) if name not in ("Campaign", "Dice") else []
            for member, value in inspect.getmembers_static(thing):
                function = getattr(value, "fget", None) or getattr(value, "__func__", value)
                is_own = inspect.isfunction(function) and function.__module__.startswith("parley")
                # An action or a question is plain data; its methods are for `Campaign` to call.
                if is_own and member[0] != "_" and not issubclass(thing, Request):
                    yield f"{title}.{member}", _parameters(function)


def _json_keys():
    site = Site(None, Shelf(Path()), Network())
    for name, schema in routed(site).openapi()["components"]["schemas"].items():
        yield f"json {name.rpartition('__')[2]}", list(schema.get("properties", ()))
    with Campaign.in_memory() as demo:
        play_demo(demo)
        for kind, question in RULEBOOK.questions.items():
            if kind in ASKED:
                yield f"json {kind}", list(plain(demo.ask(question(**ASKED[kind]))))


def surface():
    """Each public name, with its parts: arguments, fields, keys or flags."""
    found = dict(_library())
    for name, keys in _json_keys():
        found.setdefault(name, []).extend(keys)
    for name, command in commands().items():
        options = [p for p in command.params if isinstance(p, click.Option)]
        found[f"command {name}"] = [flag for p in options for flag in p.opts + p.secondary_opts]
    for route in (route for router in routers() for route in router.routes):
        query = [p.name for p in route.dependant.query_params]
        methods = sorted(getattr(route, "methods", ["SOCKET"]))
        found[f"route {' '.join(methods)} {route.path}"] = query
    return found


def released():
    lines = (line.partition(": ") for line in RELEASED.read_text(encoding="utf-8").splitlines())
    return {name: parts.split() for name, _, parts in lines}


if __name__ == "__main__":
    old, new = released(), surface()
    merged = {name: dict.fromkeys(old.get(name, []) + new.get(name, [])) for name in old | new}
    lines = (f"{name}: {' '.join(parts)}".removesuffix(": ") for name, parts in merged.items())
    RELEASED.write_text("\n".join(sorted(lines)) + "\n", encoding="utf-8")
