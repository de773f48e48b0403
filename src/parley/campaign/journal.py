from parley.storage.journal import revision

__all__ = ["revision"]
