"""The command that shows what is under way."""

from parley.cli.commands import command
from parley.cli.diplomacy.printing import print_offers
from parley.cli.opening import opened
from parley.cli.playing import show
from parley.cli.social_combat.printing import print_clocks
from parley.cli.terminal import labelled, say
from parley.views.status import Status


@command("status", example="status")
def status() -> None:
    """Show running clocks, open windows and counter-offers."""
    with opened() as campaign:
        show(campaign.status(), print_status)


def print_status(now: Status) -> None:
    say((now.title, "bold"), f": {now.when}")
    labelled((hero.name, f"Conviction {hero.conviction}, fate {hero.fate}") for hero in now.heroes)
    print_clocks(now.clocks)
    print_offers(now.counter_offers)
    if not (now.clocks or now.counter_offers):
        say("No clock is running, and no counter-offer is open.")
