"""Commands for what follows a bargain, for befriending and for opposed checks."""

from typing import Any

import click

from parley.cli.commands import command, spend
from parley.cli.diplomacy.options import (
    SIDE_MODIFIERS,
    numbers_by_name,
    options_of,
)
from parley.cli.options import (
    DICE,
    FORCE,
    SPENDER,
    flag,
    number,
    text,
    who,
    word,
)
from parley.cli.playing import play
from parley.diplomacy import Grade
from parley.diplomacy.bargaining import STANCES
from parley.rulesets.diplomacy.bargain.counter_offers import CounterOffer, Decision
from parley.rulesets.diplomacy.bargain.opening import MakeOffer
from parley.rulesets.diplomacy.bargain.reopening import Reopen, SituationChanged
from parley.rulesets.diplomacy.befriend.action import Befriend
from parley.rulesets.diplomacy.combat import SetCombat, SetStance
from parley.rulesets.diplomacy.conviction import SpendConviction
from parley.rulesets.diplomacy.opposed import Negotiate


@command(
    "counter",
    click.Argument(["decision"], type=click.Choice(list(map(str, Decision)), case_sensitive=False)),
    who("npc", required=False),
    text("--about", "Pick one by its topic.", "TOPIC"),
    number("--number", "Pick one by the number that `status` shows."),
    text("--terms", "What the NPC wants."),
    flag("--tell", "With withhold: tell the players that it is refused."),
    FORCE,
    example='counter take --terms "double the toll"',
)
def counter(**options: Any) -> None:
    """Make, withhold, take or decline a counter-offer or an offer."""
    play(CounterOffer(**options))


@command(
    "offer",
    who("npc"),
    who("hero"),
    text("--about", "The topic. A bargain on it is haggling, and replaces the offer.", "TOPIC"),
    text("--offer", "What the NPC gives."),
    text("--ask", "What the NPC wants."),
    text("--due", "When those promises fall due, as in '3 days' or 'day 12'.", "TIME"),
    example='offer Voss party --about "the smugglers" --offer "free passage" --ask "their names"',
)
def offer(**options: Any) -> None:
    """An NPC makes an offer to a hero, or to `party`. Nobody rolls."""
    play(MakeOffer(**options))


@command(
    "changed",
    who("npc", many=True),
    text("--about", "Only this topic.", "TOPIC"),
    text("--reason", "What is new."),
    example='changed Voss --reason "new evidence"',
)
def changed(**options: Any) -> None:
    """The situation has changed: allow a second try."""
    play(SituationChanged(**options))


@command("reopen", who("npc", many=True), example="reopen Voss")
def reopen(**options: Any) -> None:
    """Reopen talks that are over."""
    play(Reopen(**options))


@command(
    "befriend",
    *options_of(
        Befriend,
        who("hero"),
        who("npc"),
        flag("--combat", "In combat, where the rules forbid it."),
        number("--scenes", "For that advice: the scenes left, this one included. Given once."),
        word("--award", Grade, "Decide it with no check"),
    ),
    example="befriend Mira Ilse --die 12",
    scales=True,
)
def befriend(**options: Any) -> None:
    """Try to befriend an NPC, once a scene."""
    play(Befriend(**options))


@command(
    "negotiate",
    *options_of(
        Negotiate,
        who("sides", many=True),
        text("--judge", "Who hears the two advocates.", "NAME"),
        text("--about", "The topic.", "TOPIC"),
        SIDE_MODIFIERS,
        numbers_by_name("--die-of --die dice", "One side's d20. Parley rolls the rest."),
        numbers_by_name("--total totals", "One side's called-out sum."),
    ),
    example="negotiate Mira Sefa --judge Orrow --roll 11,15",
)
def negotiate(**options: Any) -> None:
    """Roll an opposed check among two or more."""
    play(Negotiate(**options))


@command(
    "combat",
    who("npc", many=True),
    flag("--off", "Take them out of combat."),
    example="combat Voss",
)
def combat(npc: tuple[str, ...], off: bool = False) -> None:
    """Put NPCs in combat for this scene: every bargain is a plea."""
    play(SetCombat(npc, not off))


@command(
    "stance",
    who("npc"),
    click.Argument(["stance"], type=click.Choice(list(map(str, STANCES)), case_sensitive=False)),
    example="stance Voss indifferent",
)
def stance(**options: Any) -> None:
    """Set how an opponent stands for the rest of this fight."""
    play(SetStance(**options))


@command(
    "conviction",
    SPENDER,
    text("--on", "Which die, if the check had several: the NPC, or the negotiating hero.", "NAME"),
    number("--die", "The new d20. Parley rolls any dice that break a tie."),
    *DICE,
    FORCE,
    within=spend,
    example="spend conviction --die 7",
)
def conviction(**options: Any) -> None:
    """Reroll the d20: 1 to 10 gains 10, and the better roll stands."""
    play(SpendConviction(**options))
