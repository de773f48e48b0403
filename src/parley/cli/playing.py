"""Running an action or a question for a command, and printing what comes of it."""

import json
import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click
from msgspec.structs import replace

from parley.campaign import Campaign, Numbers, Report, plain
from parley.campaign.questions.answers import Question
from parley.campaign.reports import CheckReport
from parley.campaign.turn import Action
from parley.cli import screen
from parley.cli.opening import opened
from parley.cli.terminal import say
from parley.errors import BadInputError, DiceError
from parley.table.words import listed, one_line

T = TypeVar("T")
A = TypeVar("A", bound=Action[Any])


def wants_json() -> bool:
    return bool(click.get_current_context().meta.get("parley.json"))


def show(value: T, view: Callable[[T], None]) -> None:
    """Print the value as JSON, or else through a view from `screen`."""
    if wants_json():
        click.echo(json.dumps(plain(value)))
    else:
        view(value)


def done(summary: str, **keys: object) -> None:
    show({"summary": summary, **keys}, lambda _: say(summary))


def play(action: Action[Any]) -> None:
    with opened() as campaign:
        report = asking_for_dice(campaign.play, action)
        offered = isinstance(report, CheckReport) and not wants_json()
        steps = campaign.next_steps() if offered else []
    show(report, lambda told: screen.report(told, steps))


def ask(question: Question, bare: bool) -> None:
    with Campaign.in_memory() if bare else opened() as campaign:
        show(campaign.ask(question), screen.answer)


def asking_for_dice(run: Callable[[A], Report], action: A) -> Report:
    """At a terminal, ask for each die that is missing or impossible. No lock is held meanwhile."""
    while True:
        try:
            return run(action)
        except DiceError as error:
            if not error.wanted or wants_json() or not sys.stdin.isatty():
                raise
            face = click.prompt(one_line(f"Roll {error.wanted}"), type=int, err=True)
            action = replace(action, roll=(*error.used, face))  # type: ignore[type-var]


def pairs(typed: Iterable[str], form: str) -> list[tuple[str, str]]:
    """Read each `KEY=VALUE`."""
    split = [each.rpartition("=") for each in typed]
    for key, equals, value in split:
        if not key or not equals:
            raise BadInputError(f"“{key}{equals}{value}” is not in the form {form}.")
    return [(key, value) for key, _, value in split]


def by_side(modifiers: Iterable[str]) -> dict[str, tuple[str, ...]]:
    named = pairs(modifiers, "NAME=MODIFIER")
    return {side: tuple(text for name, text in named if name == side) for side, _ in named}


def house_changes(options: dict[str, Any]) -> dict[str, str | int | bool]:
    return dict(pairs(options.pop("house", ()), "KEY=VALUE"))


def bare_numbers(options: dict[str, Any]) -> Numbers | None:
    """Take the options that stand in for a hero and an NPC out of `options`."""
    given = {key: options.pop(key) for key in Numbers.__struct_fields__ if key in options}
    if not given and "npc" in options:
        return None
    if "hero" in options or "npc" in options:
        cause = "Names and bare numbers do not mix." if given else "No NPC is named."
        raise BadInputError(cause, "Give HERO and NPC, or --level, --wisdom and --bonus")
    if "total" in options:
        given.setdefault("bonus", 0)
    if missing := [f"--{key}" for key in ("level", "wisdom", "bonus") if key not in given]:
        raise BadInputError(f"With no hero and NPC named, this needs {listed(missing)}.")
    return Numbers(**given)
