from parley.world.cast.relating import Relate

__all__ = ["Relate"]
