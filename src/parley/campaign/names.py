from parley.world.names import checked

__all__ = ["checked"]
