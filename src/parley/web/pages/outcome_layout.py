"""The outcome card: what it says, and where each step goes."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from parley.engine.follow_ups import Blank, Step, Verdict
from parley.engine.reports import Line
from parley.engine.requests import given_fields
from parley.odds.wording import percent
from parley.rulesets.diplomacy.bargain.counter_offers import CounterOffer, Decision
from parley.rulesets.diplomacy.wording import a_deal
from parley.rulesets.social_combat.saving import is_standing_line
from parley.rulesets.social_combat.trying import TryClock
from parley.views.outcomes import OutcomeCard
from parley.web.pages.remedies import takes_number
from parley.world.secrecy.untold import Announce

_HEADLINES = {
    "accepted": "{} agrees",
    "counter-offer": "{} counters",
    "refused": "{} refuses",
    "talks are over": "{} ends the talks",
    "counter-offer taken": "It is a deal",
    "counter-offer declined": "No deal",
    "offer": "{} makes an offer",
    "offer taken": "It is a deal",
    "offer declined": "No deal",
}
# The card has words of its own for these lines.
_SUMS = ("Check", "Difficulty")
_RESTATED = (
    *_SUMS,
    "Defense",
    "Margin",
    "Offers",
    "Asks",
    "Counter",
    "Vote",
    "Vote decided",
    "Learned",
)
_TELLING = (Decision.MAKE, Decision.WITHHOLD)


class Button(Struct, frozen=True):
    """One that `answers` tells how the check came out, and decides nothing for the hero."""

    label: str
    kind: str
    body: dict[str, Any]
    leads: bool
    tells: bool
    answers: bool


class Controls(Struct, frozen=True):
    """One form: buttons that all send the same blanks, each of which has its type."""

    id: str
    blanks: list[tuple[Blank, str]]
    buttons: list[Button]


class Row(Struct, frozen=True):
    """What comes `next`, the `points` that could turn it, and the `rare` steps."""

    verdict: Verdict | None
    next: list[Controls]
    points: list[Controls]
    rare: list[Controls]


class Layout(Struct, frozen=True):
    """`rows` are for a check of several rolls. `whole` has the steps about no one of them.

    `turn` is the step for an NPC who tries next, which leads to the one form for that try.
    """

    headline: str
    tone: str
    remark: str
    sums: list[str]
    followed: list[Line]
    rows: list[Row]
    whole: Row
    turn: Step | None


def laid_out(card: OutcomeCard) -> Layout:
    turn = next((step for step in card.steps if isinstance(step.action, TryClock)), None)
    steps, entry = [step for step in card.steps if step is not turn], card.entry
    lines = [line for line in entry.lines if line.label not in _RESTATED]
    if len(card.verdicts) != 1:
        names = {verdict.name for verdict in card.verdicts}
        lines = [line for line in lines if line.label not in names]
        rows = [
            _row(verdict, [s for s in steps if s.verdict == n], f"step-{entry.id}-{n}")
            for n, verdict in enumerate(card.verdicts)
        ]
        whole = _row(None, [s for s in steps if s.verdict is None], f"step-{entry.id}")
        return Layout(card.headline, entry.tone, "", [], lines, rows, whole, turn)
    (verdict,) = card.verdicts
    headline = _HEADLINES.get(verdict.outcome, verdict.outcome.capitalize()).format(verdict.name)
    if entry.report.get("won"):
        headline = f"{verdict.name} is won over"
    if card.kind == "try":
        # The clocks are drawn above the card.
        lines = [line for line in lines if line.label != "Dice" and not is_standing_line(line)]
    said = {line.label: line.text for line in entry.lines}
    sums = [_working(said[label]) for label in _SUMS if label in said]
    whole = _row(verdict, steps, f"step-{entry.id}")
    offer = entry.report.get("counter_offer") if _has_offer(steps) else None
    remark = f"{a_deal(offer).capitalize()} would do." if offer else ""
    return Layout(headline, verdict.tone, remark, sums, lines, [], whole, turn)


def _working(sum_line: str) -> str:
    """A sum without its total, which the card has said, and without the terms that are 0."""
    return re.sub(r" \+ 0 [^+−]*[^ +−]", "", sum_line.partition(" = ")[2] or sum_line)


def _has_offer(steps: Sequence[Step]) -> bool:
    return any(isinstance(step.action, CounterOffer) for step in steps)


def forms_for(steps: Sequence[Step], prefix: str) -> list[Controls]:
    return _row(None, steps, prefix).next


def _row(verdict: Verdict | None, steps: Sequence[Step], prefix: str) -> Row:
    if verdict:
        # A terminal needs each step to name its member, but here the row does.
        steps = [replace(s, label=s.label.removesuffix(f" ({verdict.name})")) for s in steps]
    points = [step for step in steps if not step.rare and step.chance is not None]
    usual = sorted((s for s in steps if not s.rare and s not in points), key=_urgency)
    if _has_offer(usual):
        usual = [step for step in usual if isinstance(step.action, CounterOffer)]
        # An offer that has been made is on the hero's seat alone, until its terms are told.
        if _urgency(usual[0]):
            usual += filter(_tells_terms, steps)
    rare = [step for step in steps if step not in usual and step not in points]
    return Row(
        verdict,
        _forms(usual, f"{prefix}-next", usual[0] if usual else None),
        _forms(points, f"{prefix}-points"),
        _forms(rare, f"{prefix}-rare"),
    )


def _tells_terms(step: Step) -> bool:
    return isinstance(step.action, Announce) and step.action.terms


def _urgency(step: Step) -> int:
    """A counter-offer is told before it is answered, and any outcome before what follows it."""
    if isinstance(step.action, CounterOffer):
        return 0 if step.action.decision in _TELLING else 1
    return 2 if step.action.kind == "announce" else 3


def _forms(steps: Sequence[Step], prefix: str, lead: Step | None = None) -> list[Controls]:
    """Steps that ask for the same things share their fields, so nothing typed is passed over."""
    forms: dict[str, Controls] = {}
    for step in steps:
        asked, kind = [blank.name for blank in step.blanks], type(step.action)
        blanks = [(each, "int" if takes_number(kind, each.name) else "") for each in step.blanks]
        body = {key: value for key, value in given_fields(step.action).items() if key not in asked}
        name = "-".join((prefix, *asked))
        form = forms.setdefault(name, Controls(name, blanks, []))
        label = step.label
        if step.chance is not None:
            label = f"{label.partition(':')[0]} ({percent(step.chance)})"
        leads, urgency = step is lead and not _tells_terms(step), _urgency(step)
        answers = leads and urgency in (0, 2)
        form.buttons.append(Button(label, kind.kind, body, leads, urgency < 3, answers))
    return list(forms.values())
