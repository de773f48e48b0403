"""The page on which the GM lets the players in."""

from parley.web.screen import Area, Page


class SharingArea(Area):
    name = "sharing"
    pages = {"players": Page("gm/players.html", "Players", order=70)}
