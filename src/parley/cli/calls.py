"""Commands for calls: checks that are set up and not yet rolled."""

from collections.abc import Iterable, Sequence
from typing import Any

import click
import msgspec
from msgspec import inspect

from parley.cli.commands import command, family
from parley.cli.opening import opened
from parley.cli.options import FORCE, flag, pairs, text, who, word
from parley.cli.playing import play, show
from parley.cli.terminal import say
from parley.engine.marks import DICE, fields_holding
from parley.errors import BadInputError
from parley.rulesets import RULEBOOK
from parley.table.words import fold, listed
from parley.world.calls.cards import CallCard, call_cards
from parley.world.calls.preparing import (
    AllowTypedDice,
    AskCall,
    EditCall,
    MakeCall,
    Propose,
    WithdrawCall,
)
from parley.world.calls.rolling import PlayCall, RollPart
from parley.world.calls.rows import waiting_call
from parley.world.calls.stored_checks import kind_named, kind_of

call = family("call", "Checks that are prepared, or asked of a player's seat.", "call list")
_NUMBER = click.Argument(["number"], type=int)
_FIELDS = click.Argument(["fields"], nargs=-1, metavar="[KEY=VALUE]...")
_HERO = text("--hero", "Who makes the check, if the call has no hero or another.", "HERO")
_ROLL = text("--roll", "The table's dice, in the order the rule uses them, as in 5,6.", "DICE")
_BLIND = flag("--blind/--open", "Hide the dice from every player.")
_YES_OR_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_WORDS = [
    text("--note", "A note that only you see."),
    text("--say", "What the player reads on their phone."),
    _BLIND,
]


@command(
    "add",
    click.Argument(["kind"], metavar="KIND"),
    _FIELDS,
    *_WORDS,
    flag("--ask", "Ask the hero's seat to roll it now."),
    FORCE,
    within=call,
    example='call add bargain npc=Voss "about=the ferry" deal=favorable --note "He is bluffing"',
)
def add(kind: str, fields: Sequence[str] = (), ask: bool = False, **options: Any) -> None:
    """Prepare a check of any kind, such as bargain, befriend or clock/try.

    The keys are those of the check's own route, and a key is repeated for a list.
    """
    meant = kind_named(RULEBOOK, kind)
    body = typed_body(meant.action, fields, fields_holding(DICE, meant.action))
    play(MakeCall(kind, body, prepared=not ask, **options))


@command("list", who("npc", required=False), within=call, example="call list")
def list_(npc: str | None = None) -> None:
    """List the calls and proposals that wait, with their odds."""
    with opened() as campaign:
        show(campaign.read(lambda store: call_cards(store, RULEBOOK, npc)), _print_calls)


def _print_calls(cards: Sequence[CallCard]) -> None:
    for card in cards:
        say(f"{card.number}. {card.title} ({card.state}{', blind' if card.blind else ''})")
        lines = [
            card.proposal and f"“{card.proposal}”",
            "; ".join(card.details),
            card.note and f"Note: {card.note}",
            *(f"{hero}: {odds}" for hero, odds in card.odds.items()),
            f"Waiting for {listed(card.waiting)}." if card.waiting else "",
            card.warning,
        ]
        for line in filter(None, lines):
            say(f"   {line}")
    if not cards:
        say("No call is waiting.")


@command(
    "edit",
    _NUMBER,
    _FIELDS,
    word("--kind", list(RULEBOOK.calls), "Make a player's proposal into a check"),
    *_WORDS,
    flag("--ask", "Then ask the hero's seat to roll it."),
    FORCE,
    within=call,
    example="call edit 1 deal=even",
)
def edit(number: int, fields: Sequence[str] = (), kind: str | None = None, **options: Any) -> None:
    """Change a call. A key with no value clears that field."""
    body = {}
    if fields:
        with opened() as campaign:
            row = campaign.read(lambda store: waiting_call(store, number))
        meant = kind_named(RULEBOOK, kind) if kind else kind_of(RULEBOOK, row)
        body = typed_body(meant.action, fields, fields_holding(DICE, meant.action))
    play(EditCall(number, check=kind, body=body, **options))


@command("ask", _NUMBER, _HERO, _BLIND, FORCE, within=call, example="call ask 1 --hero Mira")
def ask(**options: Any) -> None:
    """Ask the players' seats to roll a call."""
    play(AskCall(**options))


@command("play", _NUMBER, _HERO, _ROLL, FORCE, within=call, example="call play 1 --hero Mira")
def play_(**options: Any) -> None:
    """Play a call now. Parley rolls for whoever has not."""
    play(PlayCall(**options))


@command("roll", _NUMBER, who("hero"), _ROLL, within=call, example="call roll 1 Mira --roll 14")
def roll(**options: Any) -> None:
    """Roll for one hero who was asked. The last to roll plays the call."""
    play(RollPart(**options))


@command(
    "withdraw",
    _NUMBER,
    flag("--keep", "Only take it off the players' phones."),
    within=call,
    example="call withdraw 1",
)
def withdraw(**options: Any) -> None:
    """Withdraw a call, or dismiss a proposal."""
    play(WithdrawCall(**options))


@command(
    "propose",
    who("hero"),
    who("npc"),
    click.Argument(["text"]),
    text("--about", "The topic of a vote that it is about.", "TOPIC"),
    flag("--against", "The hero argues against that motion."),
    within=call,
    example='call propose Tobin Ilse "I mend her ferry"',
)
def propose(**options: Any) -> None:
    """Write down what a player proposes, to finish or dismiss later."""
    play(Propose(**options))


@command(
    "dice",
    click.Argument(["whose"], type=click.Choice(["typed", "rolled"], case_sensitive=False)),
    within=call,
    example="call dice typed",
)
def dice(whose: str) -> None:
    """Let players type their own dice at their seats, or have Parley roll them."""
    play(AllowTypedDice(whose == "typed"))


def typed_body(action: Any, typed: Iterable[str], hidden: Iterable[str] = ()) -> dict[str, Any]:
    """A key is repeated for a list, `a.b` is key b inside a, and an empty value clears a field."""
    types = {each.name: inspect.type_info(each.type) for each in msgspec.structs.fields(action)}
    body: dict[str, Any] = {}
    for key, value in pairs(typed, "KEY=VALUE", str.partition):
        name, _, inner = key.partition(".")
        name = fold(name).replace("-", "_")
        if name not in types:
            usable = [each for each in types if each not in hidden]
            raise BadInputError(f"That check has no “{key}”.", f"Use {listed(usable, 'or')}")
        shapes = {type(each) for each in getattr(types[name], "types", [types[name]])}
        if not value:
            body[name] = None
        elif inner:
            body[name] = body.get(name) or {}
            body[name].setdefault(inner, []).append(value)
        elif inspect.VarTupleType in shapes:
            body[name] = [*(body.get(name) or ()), value]
        elif inspect.BoolType in shapes:
            body[name] = _YES_OR_NO.get(fold(value), value)
        elif inspect.IntType in shapes and value.isdecimal() and len(value) < 10:
            body[name] = int(value)
        else:
            body[name] = value
    return body
