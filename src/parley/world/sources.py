"""Where imported characters came from."""

from msgspec import Struct


class Source(Struct, frozen=True, omit_defaults=True):
    """Enough to know an imported character again."""

    format: str
    name: str
    occurrence: int = 1
    id: str = ""
    file: str = ""
