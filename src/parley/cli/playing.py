"""Running an action or a question for a command, and printing what comes of it."""

import json
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click
from msgspec.structs import replace

from parley.campaign.campaign import Campaign
from parley.cli.opening import opened
from parley.cli.terminal import say
from parley.engine.reports import CheckReport, Report, plain
from parley.engine.turn import Action
from parley.errors import DiceError
from parley.lazy import lazy_imports
from parley.table.words import one_line

with lazy_imports(globals()):
    from parley.cli.printing import print_answer, print_report
    from parley.engine.answers import Question
    from parley.engine.follow_ups import Step
    from parley.views.outcomes import steps_after_changes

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


def play(action: Action[Any], with_steps: bool = True) -> None:
    with opened() as campaign:
        report = asking_for_dice(campaign.play, action)
        steps = [] if wants_json() or not with_steps else _steps_after(campaign, report)
    show(report, lambda told: print_report(told, steps))


def _steps_after(campaign: Campaign, report: Report) -> list[Step]:
    if isinstance(report, CheckReport):
        return campaign.next_steps()
    return campaign.read(steps_after_changes) if report.told else []


def ask(question: Question, bare: bool) -> None:
    with Campaign.in_memory() if bare else opened() as campaign:
        show(campaign.ask(question), print_answer)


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
