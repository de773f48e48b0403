from parley.storage.faults import explained

__all__ = ["explained"]
