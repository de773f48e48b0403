from parley.world.cast.sheets import Sheet

__all__ = ["Sheet"]
