"""Checks and news as a GM would retell them. A rule set's own words choose the sentence."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from parley.table.words import listed
from parley.views.seen_rolls import SeenRoll
from parley.world.news import News


class Phrasing(Struct, frozen=True):
    """`did` has `{whom}`, and `topic` has `{topic}`. `endings` are by outcome.

    Where the NPCs give the answer, an ending says what they did. Otherwise it ends the sentence.
    """

    did: str
    topic: str
    endings: dict[str, str]
    is_answered: bool = False


_ANSWERS = {
    "accepted": "agreed",
    "counter-offer": "made a counter-offer{terms}",
    "counter-offer taken": "made a counter-offer{terms}, which {hero} took",
    "counter-offer declined": "made a counter-offer{terms}, which {hero} turned down",
    "refused": "refused",
    "talks are over": "refused, and would hear no more",
}
_STRUCK = ("accepted", "counter-offer taken")
PHRASINGS = {
    "Bargain": Phrasing("bargained with {whom}", " about {topic}", _ANSWERS, True),
    "Plea in combat": Phrasing(
        "pleaded with {whom} in the middle of a fight", " about {topic}", _ANSWERS, True
    ),
    "Befriending": Phrasing(
        "tried to befriend {whom}",
        "",
        {"goes well": ", and it went well", "goes badly": ", but it went badly"},
    ),
    "Negotiation": Phrasing(
        "negotiated with {whom}",
        " about {topic}",
        {"prevails": ", and came out ahead", "is outdone": ", but was outdone"},
    ),
    "Social Combat": Phrasing(
        "worked on {whom}",
        " ({topic})",
        {
            "critical success": ", and it could not have gone better",
            "success": ", and made headway",
            "failure": ", but got nowhere",
            "critical failure": ", and it could not have gone worse",
        },
    ),
}


def retold(rolls: Sequence[SeenRoll]) -> str:
    """One hero's rolls in one action."""
    phrasing = phrasing_of(rolls[0].what)
    if phrasing.is_answered:
        # Members of a group hear one proposal, unless the GM has since edited one's promises.
        proposals: dict[tuple[str, str], list[SeenRoll]] = {}
        for roll in rolls:
            proposals.setdefault((roll.ask, roll.offer), []).append(roll)
        if ("", "") in proposals:
            return _bargain(phrasing, rolls)
        return " ".join(_bargain(phrasing, heard) for heard in proposals.values())
    return " ".join(_attempt(phrasing, roll) for roll in rolls)


def news_sentences(names: Mapping[int, str], news: Iterable[News]) -> Iterator[tuple[News, str]]:
    """The news of one action, oldest first. Each sentence comes with the first row that it tells.

    Sentences that differ only in the second character whom they name become one, with a list.
    """
    alike: dict[object, list[News]] = {}
    for each in sorted(news, key=lambda each: each.id):
        match each.parts:
            case (int() as subject, str() as verb, int(), *rest):
                alike.setdefault((subject, verb, *rest), []).append(each)
            case _:
                alike[each.id] = [each]
    for first, *others in alike.values():
        whom = listed(spelt(names, each.parts[2:3]) for each in (first, *others))
        yield first, spelt(names, first.parts[:2]) + whom + spelt(names, first.parts[3:])


def spelt(names: Mapping[int, str], parts: Iterable[str | int]) -> str:
    return "".join(part if isinstance(part, str) else names[part] for part in parts)


def phrasing_of(what: str) -> Phrasing:
    """A rule set from outside Parley is told in its own words."""
    name = what.lower().replace("{", "{{").replace("}", "}}")
    return PHRASINGS.get(what) or Phrasing(f"faced {{whom}} ({name})", " about {topic}", {})


def dice_lines(rolls: Sequence[SeenRoll]) -> Iterator[str]:
    for roll in rolls:
        if words := "; ".join(filter(None, [roll.dice, roll.stakes])):
            yield f"{listed(roll.npcs)}: {words}" if len(rolls) > 1 else words


def quoted(text: str) -> str:
    """For the middle of a sentence."""
    return f"“{' '.join(text.split()).removesuffix('.')}”"


def closed(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def _attempt(phrasing: Phrasing, roll: SeenRoll) -> str:
    ending = phrasing.endings.get(roll.outcome, f": {roll.outcome}" if roll.outcome else "")
    return closed(_approach(phrasing, roll, roll.npcs) + ending)


def _approach(phrasing: Phrasing, roll: SeenRoll, npcs: Sequence[str]) -> str:
    topic = phrasing.topic.format(topic=roll.topic) if roll.topic else ""
    return f"{roll.hero} {phrasing.did.format(whom=listed(npcs) or 'someone')}{topic}"


def _bargain(phrasing: Phrasing, rolls: Sequence[SeenRoll]) -> str:
    first = rolls[0]
    approach = _approach(phrasing, first, [name for roll in rolls for name in roll.npcs])
    giving = "promising" if any(roll.outcome in _STRUCK for roll in rolls) else "offering"
    terms = [
        f"{verb} {quoted(text)}"
        for verb, text in (("asking for", first.ask), (giving, first.offer))
        if text
    ]
    answers: dict[str, list[str]] = {}
    for roll in rolls:
        if roll.outcome:
            answers.setdefault(_answer(phrasing, roll), []).extend(roll.npcs)
    ends_on_the_name = not terms and approach.endswith(first.npcs[-1:])
    if len(rolls) == 1 and ends_on_the_name and first.outcome in ("accepted", "refused"):
        return f"{approach}, who {_answer(phrasing, first)}."
    sentences = [f"{approach}, {listed(terms)}" if terms else approach]
    sentences += [f"{listed(names) or 'They'} {answer}" for answer, names in answers.items()]
    return " ".join(map(closed, sentences))


def _answer(phrasing: Phrasing, roll: SeenRoll) -> str:
    if roll.outcome not in phrasing.endings:
        return f"answered: {roll.outcome}"
    terms = f" ({quoted(roll.terms)})" if roll.terms else ""
    return phrasing.endings[roll.outcome].format(hero=roll.hero, terms=terms)
