"""Promises and lies on the GM screen."""

from parley.web.screen import Area


class StoryArea(Area):
    name = "story"
