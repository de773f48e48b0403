"""Commands for motions."""

import sys
from typing import Any

import click

from parley.cli.commands import Option, Params, command, family, odds
from parley.cli.diplomacy.options import options_of
from parley.cli.opening import opened
from parley.cli.options import (
    deal,
    flag,
    house_changes,
    number,
    text,
    who,
    word,
)
from parley.cli.playing import ask, asking_for_dice, play, show, wants_json
from parley.cli.printing import print_report
from parley.engine.follow_ups import Step
from parley.rulesets.diplomacy.motions.actions import (
    Choice,
    CloseMotion,
    EditMotion,
    OpenMotion,
    SetVote,
)
from parley.rulesets.diplomacy.motions.calling import CallMotion, OddsOfMotion
from parley.rulesets.diplomacy.motions.cards import ShowMotion
from parley.rulesets.diplomacy.motions.secrets import AnnounceMotion, HideMotion, TellVote
from parley.table.words import one_line

motion = family(
    "motion", "Put a topic to a group's vote.", "motion open Council --about 'the salt tax'"
)
NEEDS = number("--needs", "The votes that it needs; by default, more than half.")
_YES = flag("--yes -y", "Do not ask, even if it gives away something hidden.")
WHICH: Params = [
    text("--about", "Its topic, if there are several motions.", "TOPIC"),
    text("--group", "Its group, if several have that topic.", "NAME"),
]


@command(
    "open",
    who("group"),
    text("--about", "The topic. A bargain about it is that member's vote.", "TOPIC"),
    NEEDS,
    within=motion,
    example="motion open Council --about 'the salt tax'",
)
def open_motion(**options: Any) -> None:
    """Put a topic before a group, whose members each vote alone."""
    play(OpenMotion(**options))


@command(
    "set",
    who("member"),
    deal("--deal", "The deal as this member sees it"),
    word("--vote", Choice, "Its vote, or none to take back one that you set"),
    *WHICH,
    within=motion,
    example="motion set Orrow --deal unfavorable",
)
def set_vote(**options: Any) -> None:
    """Set how a member rates the deal, or set its vote."""
    play(SetVote(**options))


@command(
    "call",
    *options_of(
        CallMotion,
        who("hero"),
        *WHICH,
        text("--only", "Lobby just this member.", "NPC", many=True),
    ),
    within=motion,
    example="motion call Mira --roll 12,7,2",
)
def call_motion(**options: Any) -> None:
    """Roll, in the group's order, for each member who is still to be asked."""
    with opened() as campaign:
        report = asking_for_dice(campaign.play, CallMotion(**options))
        steps = _likeliest(campaign.next_steps())
    show(report, lambda told: print_report(told, steps))


def _likeliest(steps: list[Step]) -> list[Step]:
    """For each member, a reroll and one other step, so that they do not bury the result."""
    firsts: dict[tuple[int | None, bool], Step] = {}
    for step in steps:
        firsts.setdefault((step.verdict, step.chance is None), step)
    return list(firsts.values())


@command("show", *WHICH, within=motion, example="motion show")
def show_motion(**options: Any) -> None:
    """Show the tally, and each member's rating, vote and best chance."""
    ask(ShowMotion(**options), bare=False)


@command("edit", NEEDS, *WHICH, within=motion, example="motion edit --needs 1")
def edit_motion(**options: Any) -> None:
    """Change how many votes a motion needs."""
    play(EditMotion(**options))


@command(
    "tell", who("member", required=False), _YES, *WHICH, within=motion, example="motion tell Ilse"
)
def tell_vote(yes: bool = False, **options: Any) -> None:
    """Tell the players how one member voted: this one, or the next whom they know."""
    _tell(TellVote(**options), yes)


@command(
    "announce",
    Option("--votes/--no-votes", "Whether to say who voted how.", default=True),
    _YES,
    *WHICH,
    within=motion,
    example="motion announce",
)
def announce_motion(yes: bool = False, **options: Any) -> None:
    """Tell the players how a motion stands now."""
    _tell(AnnounceMotion(**options), yes)


def _tell(telling: TellVote | AnnounceMotion, yes: bool) -> None:
    """Only someone at a terminal can be warned first; a script that calls this has decided."""
    if sys.stdin.isatty() and not (yes or wants_json()):
        with opened() as campaign:
            lines = campaign.play(telling, dry_run=True).lines
        for warning in (line.text for line in lines if line.label == "Warning"):
            click.confirm(one_line(f"Careful: {warning}. Tell them?"), abort=True, err=True)
    play(telling)


@command("hide", *WHICH, within=motion, example="motion hide")
def hide_motion(**options: Any) -> None:
    """Take a motion off the players' view and out of their recap."""
    play(HideMotion(**options))


@command("close", *WHICH, within=motion, example="motion close")
def close_motion(**options: Any) -> None:
    """Put a motion away. The journal keeps its last tally."""
    play(CloseMotion(**options))


@command(
    "motion",
    *options_of(OddsOfMotion, who("hero"), *WHICH),
    within=odds,
    example="odds motion Mira",
)
def odds_of_motion(**options: Any) -> None:
    """The chance that a motion passes, and whose deal is most worth sweetening."""
    house = house_changes(options)
    ask(OddsOfMotion(**options, house=house), bare=False)
