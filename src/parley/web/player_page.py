"""The players' page, which is drawn from their view and from nothing else."""

from parley.views.players import PlayerView
from parley.web.areas import panels
from parley.web.rendering import render


def player_page(view: PlayerView | None) -> str:
    """The whole page. There is no view until a campaign has been started."""
    return render("player.html", view=view, panels=panels)


def player_page_content(view: PlayerView) -> str:
    """The part that a live page replaces."""
    return render("player_view.html", view=view, panels=panels)
