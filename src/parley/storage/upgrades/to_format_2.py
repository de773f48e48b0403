"""From format 1, in which only the GM acted, no real time was kept, and an NPC had one reason."""

from parley.storage.contents import Body


def row(table: str, body: Body) -> Body:
    return _standing(body) if table == "standings" else body


def entry(body: Body) -> Body:
    return body | {"actor": "GM", "at": None}


def _standing(body: Body) -> Body:
    """An inclination and its reason become one reason, with no date."""
    new = {key: value for key, value in body.items() if key not in ("inclination", "reason")}
    if inclination := body.get("inclination"):
        new["reasons"] = [{"text": body.get("reason", ""), "in_favor": inclination < 0}]
    return new
