"""Diplomacy checks in words, as a GM would say them."""

from collections.abc import Iterable, Iterator

from parley.diplomacy.checks import Check
from parley.diplomacy.lies import LieResult
from parley.engine.reports import Die, Line, Tone, Who, sum_line
from parley.lazy import lazy_imports
from parley.table.terms import Term, signed, spelled, sum_of
from parley.table.words import listed
from parley.world.checks import AWARDED

with lazy_imports(globals()):
    from parley.engine.follow_ups import Verdict


def a_deal(deal: str) -> str:
    """As in `an even deal`."""
    return f"{'an' if deal[0].lower() in 'aeiou' else 'a'} {deal} deal"


def as_said(difficulty: Iterable[Term], hero: Who) -> tuple[Term, ...]:
    """A Difficulty's terms, with an inclination as a GM would say it: `likes Mira`.

    A hero who is only bare numbers has no name to say.
    """
    return tuple(
        Term(f"{'likes' if term.value < 0 else 'dislikes'} {hero.name}", term.value)
        if term.label == "inclination" and hero.id
        else term
        for term in difficulty
    )


def margin_line(margin: int) -> Line:
    return Line("Margin", signed(margin) if margin else "0")


def lie_lines(lie: LieResult | None) -> Iterator[Line]:
    if lie:
        yield sum_line("Bluff", lie.terms)
        yield sum_line("Against", lie.difficulty_terms)
        yield Line(
            "The lie",
            "holds, and is believed until you expose it" if lie.held else "is seen through",
        )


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


def seen_roll(check: Check | None, lie: LieResult | None = None) -> dict[str, object]:
    """The fields of a sighting that hold what the players saw fall, and can add up themselves."""
    if check is None:
        return {}
    declared = (*check.own, *(Term(f"{aid.name}'s aid", aid.gives) for aid in check.aid))
    parts = [f"Bluff {lie.total} = {spelled(lie.terms)}"] if lie else []
    parts += [f"{aid.name} aids with {aid.total}" for aid in check.aid]
    if check.rerolls:
        faces = [face for face in (check.die, *check.rerolls) if face]
        parts.append(f"Conviction: rolled {', then '.join(map(str, faces))}")
    # Said of every roll, so that the words do not betray a modifier.
    parts.append(f"{sum_of(declared)} = {spelled(declared)}, before the GM's modifiers")
    return {"dice": "; ".join(parts), "faces": dice_of(check), "total": sum_of(declared)}


def dice_of(check: Check | None) -> tuple[Die, ...]:
    """The hero's d20 and its rerolls, of which at most one counts."""
    if check is None:
        return ()
    kept = check.own[0]
    dice = [Die(20, check.die, counts=kept.label == "on the d20")] if check.die else []
    for face in check.rerolls:
        is_kept = kept == Term("on the reroll", face) and not any(die.counts for die in dice)
        dice.append(Die(20, face, counts=is_kept))
    return tuple(dice)


def lie_note(lie: LieResult | None, believed: bool = False) -> str:
    if believed or (lie and lie.held):
        return "The lie held."
    return "The lie was seen through." if lie else ""


def verdict_of(
    name: str, outcome: str, tone: Tone, roll: Check | None, difficulty: int | None
) -> Verdict:
    return Verdict(
        name=name,
        outcome=outcome,
        tone=tone,
        dice=dice_of(roll),
        total=roll.total if roll else None,
        needed=difficulty,
        needed_is="" if difficulty is None else "Difficulty",
    )
