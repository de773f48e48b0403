"""From format 1, in which only the GM acted and no real time was kept."""

from parley.storage.contents import Body


def row(table: str, body: Body) -> Body:
    return body


def entry(body: Body) -> Body:
    return body | {"actor": "GM", "at": None}
