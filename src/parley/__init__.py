"""The game master's tool for social encounters.

The public API is in the subpackages, so that a program loads only what it uses:
`table`, `diplomacy`, `social_combat`, `odds`, `campaign` and `importers`.
"""

from parley.lazy import lazy_exports

with lazy_exports(globals()):
    from parley.errors import ParleyError

__all__ = ["ParleyError"]
