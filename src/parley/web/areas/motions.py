"""Motions on the GM screen."""

from parley.web.screen import Area


class MotionsArea(Area):
    name = "motions"
