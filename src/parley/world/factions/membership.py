"""Where the front door finds the released actions on groups."""

from parley.world.factions.editing import RemoveGroup, SaveGroup

__all__ = ["RemoveGroup", "SaveGroup"]
