"""Preparing, asking for, editing and withdrawing calls."""

from typing import Any, ClassVar

from msgspec.structs import replace

from parley.engine.reports import Report, Tone, optional_lines
from parley.engine.requests import Request
from parley.engine.seating import CallKind
from parley.engine.turn import Turn
from parley.errors import BadInputError, Remedy
from parley.table import limits
from parley.table.dice import new_seed
from parley.table.words import listed
from parley.world.calls import bodies
from parley.world.calls.asking import asked, led_by
from parley.world.calls.naming import hero_of, names_of, title_of
from parley.world.calls.rows import Call, CallState, seat_rules, waiting_call

MOST_SAID = 500


class CallSaved(Report, frozen=True, kw_only=True):
    number: int
    state: CallState


def _saved(turn: Turn, call: Call, verb: str) -> CallSaved:
    call = turn.store.put(call)
    title = title_of(turn.store, turn.rules, call)
    if verb == "Asked":
        rollers = listed(names_of(turn.store, [share.part.hero for share in call.unrolled]))
        verb = f"Asked {rollers or 'again'} to roll{' blind' if call.blind else ''} for"
    return CallSaved(summary=f"{verb} call {call.id}: {title}.", number=call.id, state=call.state)


def _worded(call: Call, note: str | None, say: str | None, blind: bool | None) -> Call:
    return replace(
        call,
        note=call.note if note is None else limits.short(note, "The note"),
        say=call.say if say is None else limits.short(say, "What the player reads", MOST_SAID),
        blind=call.blind if blind is None else blind,
    )


def _forced(check: Any, force: bool) -> Any:
    return replace(check, force=True) if force and hasattr(check, "force") else check


class MakeCall(Request, frozen=True, rename={"check": "kind"}):
    """Ask a hero's seat to roll a check or, if it is `prepared`, keep it for later.

    `kind` is the check's route, such as `bargain`, and `body` is that route's, without dice. A
    prepared call needs no hero. The `note` is the GM's alone, and `say` is for the player to read.
    A `blind` call hides the dice from every player. In Python, `kind` is called `check`.
    """

    kind: ClassVar[str] = "call"
    aside: ClassVar[bool] = True
    check: str
    body: dict[str, Any] = {}
    prepared: bool = False
    blind: bool = False
    note: str = ""
    say: str = ""
    force: bool = False

    def apply(self, turn: Turn) -> CallSaved:
        kind = bodies.kind_named(turn.rules, self.check)
        check = _forced(bodies.read_check(kind, self.body), self.force)
        call = _worded(Call(state=CallState.PREPARED), self.note, self.say, self.blind)
        with bodies.mended_through(Remedy(), self.body):
            call = bodies.holding(turn.store, kind, call, check)
            if self.prepared:
                return _saved(turn, call, "Prepared")
            return _saved(turn, asked(turn, call), "Asked")


class OnCall(Request, frozen=True):
    """A waiting call, by its number."""

    aside: ClassVar[bool] = True
    number: int

    @property
    def editing(self) -> Remedy:
        return Remedy("call/edit", {"number": self.number})


class EditCall(OnCall, frozen=True, kw_only=True, rename={"check": "kind"}):
    """Change a call. `body` has only the fields to change, and an empty one is cleared.

    A `kind` makes a player's proposal into a check. With `ask`, the seat is then asked to roll.
    """

    kind: ClassVar[str] = "call/edit"
    check: str | None = None
    body: dict[str, Any] = {}
    note: str | None = None
    say: str | None = None
    blind: bool | None = None
    ask: bool = False
    force: bool = False

    def apply(self, turn: Turn) -> CallSaved:
        store, before = turn.store, waiting_call(turn.store, self.number)
        call = _worded(before, self.note, self.say, self.blind)
        if not (call.kind or self.check or self.body or self.ask):
            return _saved(turn, call, "Edited")
        kind, body = self._kind_and_body(turn, call)
        check = _forced(bodies.read_check(kind, body | self.body), self.force)
        with bodies.mended_through(Remedy(), self.body):
            call = bodies.holding(store, kind, call, check)
            is_asked = before.state is CallState.ASKED
            if self.ask or is_asked:
                call = asked(turn, call, before if is_asked else None)
        return _saved(turn, call, "Asked" if self.ask else "Edited")

    def _kind_and_body(self, turn: Turn, call: Call) -> tuple[CallKind[Any], dict[str, Any]]:
        store, rules = turn.store, turn.rules
        kind = bodies.kind_named(rules, self.check) if self.check else bodies.kind_of(rules, call)
        if kind.action.kind == call.kind:
            return kind, bodies.body_of(store, kind, call)
        npc = names_of(store, call.npcs[:1])
        body = kind.proposed(hero_of(store, rules, call), "".join(npc), call.proposal)
        if body is None or not call.proposer:
            raise BadInputError(f"That call cannot become a {kind.title}.", "Make a new one")
        return kind, body


class AskCall(OnCall, frozen=True, kw_only=True):
    """Ask the seats to roll a call, with this `hero` in place of its own, if it has one.

    Asking again gives new dice to those who have not rolled.
    """

    kind: ClassVar[str] = "call/ask"
    hero: str | None = None
    blind: bool | None = None
    force: bool = False

    def apply(self, turn: Turn) -> CallSaved:
        store, before = turn.store, waiting_call(turn.store, self.number)
        kind = bodies.kind_of(turn.rules, before)
        check = led_by(store, kind, bodies.check_of(store, kind, before), self.hero)
        with bodies.mended_through(self.editing, {}):
            call = bodies.holding(store, kind, before, _forced(check, self.force))
            call = asked(turn, call, before if before.state is CallState.ASKED else None)
        call = _worded(replace(call, seed=new_seed()), None, None, self.blind)
        return _saved(turn, call, "Asked")


class WithdrawCall(OnCall, frozen=True, kw_only=True):
    """Withdraw a call, or dismiss a proposal. With `keep`, it only leaves the players' phones."""

    kind: ClassVar[str] = "call/withdraw"
    keep: bool = False

    def apply(self, turn: Turn) -> CallSaved:
        call = waiting_call(turn.store, self.number)
        if self.keep:
            bodies.kind_of(turn.rules, call)
            kept = replace(call, state=CallState.PREPARED, shares=(), fault="")
            return _saved(turn, kept, "Put aside")
        verb = "Dismissed" if call.state is CallState.PROPOSED else "Withdrew"
        return _saved(turn, replace(call, state=CallState.WITHDRAWN), verb)


class LapseCall(OnCall, frozen=True, kw_only=True):
    """A player tried to roll a call that can no longer be played. Only a seat plays this."""

    kind: ClassVar[str] = "call/lapse"
    why: str

    def apply(self, turn: Turn) -> Report:
        call = waiting_call(turn.store, self.number)
        turn.store.put(replace(call, state=CallState.LAPSED, shares=(), fault=self.why))
        title = title_of(turn.store, turn.rules, call)
        return Report(
            summary=f"Call {call.id} could not be played: {title}. {self.why}",
            lines=tuple(optional_lines(Players="were told only that it was withdrawn")),
            tone=Tone.MIXED,
        )


class AllowTypedDice(Request, frozen=True):
    """Let players type the faces of their own dice at their seats, or stop them."""

    kind: ClassVar[str] = "call/dice"
    aside: ClassVar[bool] = True
    typed: bool = True

    def apply(self, turn: Turn) -> Report:
        turn.store.put(replace(seat_rules(turn.store), typed_dice=self.typed))
        rule = "Players may type their own dice" if self.typed else "Parley rolls players' dice"
        return Report(summary=f"{rule} at their seats.")
