"""The command that shows what the players see."""

from parley.cli.commands import command
from parley.cli.opening import opened
from parley.cli.playing import show
from parley.cli.printing import heading
from parley.cli.terminal import labelled, say
from parley.table.words import listed, pips
from parley.views.players import PlayerView


@command("players", example="players")
def players() -> None:
    """Show what the players can see."""
    with opened() as campaign:
        show(campaign.player_view(), print_players)


def print_players(view: PlayerView) -> None:
    def joined(*parts: str) -> str:
        return "; ".join(filter(None, parts))

    say((view.title, "bold"), f": {view.when}, as the players see it")
    sections = {
        "Known": [
            (
                n.name,
                joined(n.retired, ", ".join(f"{r} to {h}" for h, r in n.relationships.items())),
            )
            for n in view.npcs
        ],
        "Clocks": [
            (
                f"{c.hero} with {c.npc}",
                joined(c.goal, pips(c.progress or 0, c.size) if c.size else "", c.when, c.stakes),
            )
            for c in view.clocks
        ],
        "Groups": [
            (
                g.name,
                joined(
                    listed(g.members),
                    f"allied with {listed(g.allies)}" if g.allies else "",
                    f"rivals of {listed(g.rivals)}" if g.rivals else "",
                ),
            )
            for g in view.groups
        ],
        "Motions": [
            (
                m.about,
                joined(
                    m.state,
                    f"for: {listed(m.in_favor)}" if m.in_favor else "",
                    f"against: {listed(m.against)}" if m.against else "",
                ),
            )
            for m in view.motions
        ],
        "Promises": [("", promise.words) for promise in view.promises],
        "Rolls": [(r.hero, joined(r.title, r.dice, r.stakes, r.outcome)) for r in view.rolls],
    }
    for title, rows in sections.items():
        if rows:
            heading(title)
            labelled(rows)
