"""Diplomacy checks in words, as a GM would say them."""

from collections.abc import Iterator

from parley.diplomacy.checks import Check
from parley.diplomacy.lies import LieResult
from parley.engine.reports import Line, sum_line
from parley.table.terms import signed, spelled, sum_of
from parley.table.words import listed
from parley.world.awards import AWARDED


def margin_line(margin: int) -> Line:
    return Line("Margin", signed(margin) if margin else "0")


def lie_lines(lie: LieResult | None) -> Iterator[Line]:
    if lie:
        yield sum_line("Bluff", lie.terms)
        yield sum_line("Against", lie.difficulty_terms)
        yield Line("The lie", "holds" if lie.held else "is seen through")


def aid_lines(check: Check | None) -> Iterator[Line]:
    for aid in check.aid if check else ():
        gives = signed(aid.gives) if aid.gives else "nothing"
        yield Line("Aid", f"{aid.name} rolls {aid.die}, total {aid.total}, and gives {gives}")


def check_lines(check: Check | None, label: str = "Check") -> Iterator[Line]:
    if check is None:
        yield AWARDED
        return
    if check.rerolls:
        first = f"the first roll was {check.die}" if check.die else "the first was called out"
        yield Line("Conviction", f"rerolled {listed(map(str, check.rerolls))}; {first}")
    yield sum_line(label, (*check.own, *check.added))


def own_dice(check: Check | None, lie: LieResult | None = None) -> str:
    """What the players saw fall, and can add up from their own sheets."""
    if check is None:
        return ""
    parts = [f"Bluff {lie.total} = {spelled(lie.terms)}"] if lie else []
    parts += [f"{aid.name} aids with {aid.total}" for aid in check.aid]
    if check.rerolls:
        faces = [face for face in (check.die, *check.rerolls) if face]
        parts.append(f"Conviction: rolled {', then '.join(map(str, faces))}")
    return "; ".join([*parts, f"{sum_of(check.own)} = {spelled(check.own)}"])
