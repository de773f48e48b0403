"""What an NPC has heard already, and talks that are over: when it can be asked again."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from parley.diplomacy import Deal, Outcome
from parley.engine.reports import Line
from parley.errors import Remedy, RuleError
from parley.lazy import lazy_imports, loaded
from parley.rulesets.diplomacy.bargain.report import OUTCOME_WORDS
from parley.storage.rows import InChecks, Index, Row, above, one_of
from parley.storage.store import Store
from parley.table.words import listed, topic_key
from parley.world.characters import Character, all_faces
from parley.world.secrecy.known import Known
from parley.world.secrecy.sightings import Sighting, entry_of_sighting

with lazy_imports(globals()):
    from parley.world.calls.rows import Call, CallState
    from parley.world.story.rows import Promise, PromiseState

# Whether talks are closed and, if a plea closed them, in which scene.
Talks = tuple[bool, int | None]


class Proposal(Row, frozen=True, kw_only=True):
    """A topic that an NPC has heard under any name, how many `times`, and when it was last put.

    `struck` is the sighting of a counter-offer on it that has been taken since. Where the situation
    has `changed`, the topic can be put again, and `struck` is a counter-offer that was still open.
    An upgraded campaign can have several for one NPC and `key`, from topics that used to differ.
    """

    table = "proposals"
    in_checks = InChecks(yields=True, known_by=("npc", "key"))
    refers_to = {"npc": "characters"}
    indexes = (Index(("npc", "key")),)
    npc: int
    key: str
    topic: str
    scene: int
    fight: int | None = None
    struck: int | None = None
    changed: bool = False
    times: int = 1

    def reveals(self) -> dict[str, object]:
        return {}


class Offer(Row, frozen=True, kw_only=True):
    """A counter-offer that is still open. The hero knows of it only once it is `made`.

    An NPC's `opening` offer is one with no roll before it, and so with no `deal`. If that is to
    the `party`, `hero` is any one of them.
    """

    table = "offers"
    in_checks = InChecks(incidental=("made", "terms"))
    refers_to = {"hero": "characters", "npcs": "characters", "sighting": "sightings"}
    indexes = (Index(("sighting",)), Index(("hero",)), Index(("opening",)))
    hero: int
    npcs: tuple[int, ...]
    deal: str
    sighting: int
    topic: str = ""
    terms: str = ""
    made: bool = False
    combat: bool = False
    against: bool = False
    opening: bool = False
    party: bool = False

    def __post_init__(self) -> None:
        force_setattr(self, "deal", Deal.if_printed(self.deal))

    def reveals(self) -> dict[str, object]:
        return {"an offer" if self.opening else "a counter-offer": self.made}

    @property
    def label(self) -> str:
        return "Offer" if self.opening else "Counter-offer"


class Breakdown(Row, frozen=True, kw_only=True):
    """One check that closed an NPC's talks. They stay closed while any such check stands.

    `fight` is its scene, if it was a plea.
    """

    table = "breakdowns"
    refers_to = {"npc": "characters", "sighting": "sightings"}
    indexes = (Index(("npc",)),)
    npc: int
    sighting: int
    fight: int | None = None

    def reveals(self) -> dict[str, object]:
        return {}


class Answered(Struct, frozen=True):
    """The event when one reply to a bargain is settled, or its counter-offer ends.

    `counter_taken` is None while a counter-offer is open, or where there was none. `against` is
    the hero's side in a vote on the topic, and `deal` the one last on the table.
    """

    hero: int
    npcs: tuple[int, ...]
    topic: str
    outcome: Outcome
    counter_taken: bool | None
    sighting: int
    against: bool
    deal: str


class Unheard(Struct, frozen=True):
    """The event when the situation has changed, on one `topic` or with None on all."""

    npcs: tuple[int, ...]
    topic: str | None


def closed_among(store: Store, npcs: Iterable[Character], combat: bool) -> list[Character]:
    """Ruling: talks that closed before a fight do not bar a plea during it."""
    scene = store.settings.now.scene
    return [n for n in npcs if n.talks_closed and (not combat or n.closed_in_fight == scene)]


def closed_prohibitions(
    store: Store, npcs: Sequence[Character], combat: bool
) -> Iterator[RuleError]:
    for npc in closed_among(store, npcs, combat):
        yield RuleError(
            "talks_closed",
            f"Talks with {npc.name} are over: they will hear no more deals.",
            "Reopen them",
            remedy=Remedy("reopen", {"npc": npc.name}, label="Reopen talks"),
        )


def closed_words(store: Store, npcs: Iterable[Character], combat: bool = False) -> str:
    """A sentence for odds and advice, or nothing where all of them will still talk."""
    if not (closed := closed_among(store, npcs, combat)):
        return ""
    whom = listed(npc.name for npc in closed)
    return f"Talks with {whom} are over, so nobody can ask until you reopen them."


def close_talks(store: Store, npc: Character, sighting: int, fight: int | None) -> Talks:
    """Close them for this check, and return how they were."""
    store.put(Breakdown(npc=npc.person, sighting=sighting, fight=fight))
    store.put(replace(npc, talks_closed=True, closed_in_fight=fight))
    return npc.talks_closed, npc.closed_in_fight


def second_try_prohibitions(
    store: Store, npcs: Sequence[Character], about: str, combat: bool, hero: Character | None = None
) -> Iterator[RuleError]:
    """Ruling: a `hero` may haggle over an NPC's own offer, even on a topic that it has heard."""
    yield from closed_prohibitions(store, npcs, combat)
    scene = store.settings.now.scene
    openings = _openings(store, hero, about) if hero else []
    inviting = {face for offer in openings for face in Known(store).same_as(offer.npcs[0])}
    for npc in (npc for npc in npcs if npc.id not in inviting):
        if not (heard := _heard(store, npc, about)) or heard.changed:
            continue
        # Rulings: a fight is a new situation; proposals with no topic are one within a scene.
        barred = heard.fight == scene if combat else bool(heard.key) or heard.scene == scene
        if barred:
            what = f"about “{heard.topic}”" if heard.key else "a proposal with no topic this scene"
            rule = f"{npc.name} has already heard {what}, and there is no second try."
            yield _no_second_try(store, npc, heard, rule)


def _no_second_try(store: Store, npc: Character, heard: Proposal, rule: str) -> RuleError:
    """To roll again on a deal that was struck is more often a mistake to be put right.

    One that was struck by taking an offer can no longer be corrected.
    """
    owed = _open_promises(store, npc, proposal_of(heard.topic, heard.scene))
    deal = store.get(Sighting, owed[-1].sighting or 0) if owed else None
    if deal and deal.outcome == OUTCOME_WORDS[Outcome.ACCEPTED]:
        entry = entry_of_sighting(store, deal.id)
        return RuleError(
            "no_second_try",
            f"{rule} A deal was struck in entry {entry}.",
            "If that check was a mistake, correct it",
            remedy=Remedy("correct", {"entry": entry}, ("deal",), label="Correct that check"),
        )
    change = {"npc": npc.name, "about": heard.topic}
    return RuleError(
        "no_second_try",
        rule,
        "Give it another topic, or say that the situation has changed",
        remedy=Remedy("changed", change, label="The situation has changed"),
    )


def _open_promises(store: Store, npc: Character, proposal: str | int) -> list["Promise"]:
    """Those of every deal that the NPC has struck on a proposal, oldest first."""
    faces = one_of(all_faces(store, [npc.id]))
    owed = store.find(loaded(Promise), state=PromiseState.OPEN, debtor=faces, sighting=above(0))
    owed += store.find(loaded(Promise), state=PromiseState.OPEN, creditor=faces, sighting=above(0))
    deals = store.find(Sighting, id=one_of({each.sighting for each in owed}))
    same = {each.id for each in deals if proposal_of(each.topic, each.scene) == proposal}
    return sorted((each for each in owed if each.sighting in same), key=lambda each: each.id)


def earlier_promises(store: Store, sighting: int) -> list["Promise"]:
    """Where a roll was a second try, what is still owed from a deal that was struck before it."""
    roll, owed = store.get(Sighting, sighting), []
    for npc in (store.get(Character, n) for n in roll.npcs):
        heard = _heard(store, npc, roll.topic)
        # Once the situation has changed the count starts afresh, and this is another deal.
        if heard and heard.times > 1:
            owed += _open_promises(store, npc, proposal_of(roll.topic, roll.scene))
    return [each for each in owed if (each.sighting or 0) < sighting]


def proposal_of(topic: str, scene: int) -> str | int:
    """What a proposal is known by. Ruling: those with no topic are one within a scene."""
    return topic_key(topic) or scene


def _openings(store: Store, hero: Character, about: str) -> list[Offer]:
    """The NPCs' own offers over which this hero's bargain on this topic would be haggling."""
    return [
        offer
        for offer in store.find(Offer, opening=True)
        if (offer.party or offer.hero == hero.id) and topic_key(offer.topic) == topic_key(about)
    ]


def put_proposal(
    store: Store, hero: Character, npcs: Sequence[Character], about: str, combat: bool, secret: bool
) -> list[Line]:
    """Remember the proposal, which replaces any offer to this hero on the same one."""
    scene, key = store.settings.now.scene, topic_key(about)
    for npc in npcs:
        heard = _heard(store, npc, about)
        fight = scene if combat else None
        put = Proposal(npc=npc.person, key=key, topic=about, scene=scene, fight=fight)
        store.put(replace(put, id=heard.id, times=heard.times + 1) if heard else put)
    known, lines = Known(store), []
    faces = {face for npc in npcs for face in known.same_as(npc.id)}
    countered = [
        offer
        for offer in store.find(Offer, hero=hero.id, opening=False)
        if faces.issuperset(offer.npcs)
        and proposal_of(offer.topic, store.get(Sighting, offer.sighting).scene)
        == proposal_of(about, scene)
    ]
    opened = [offer for offer in _openings(store, hero, about) if faces.issuperset(offer.npcs)]
    for offer in (*countered, *opened):
        store.delete(offer)
        if offer.opening and not secret:
            end_haggling(store, offer.sighting)
        whom = listed(known.who(n).name for n in offer.npcs)
        lines.append(Line(offer.label, f"the earlier one from {whom} is no longer open"))
    return lines


def haggles(store: Store) -> list["Call"]:
    """What players have proposed in answer to NPCs' offers, while it waits for the GM."""
    return store.find(loaded(Call), state=CallState.PROPOSED, haggles=above(0))


def end_haggling(store: Store, offer: int | None) -> None:
    """The offer is given by its sighting."""
    for call in haggles(store):
        if call.haggles == offer:
            store.put(replace(call, state=CallState.WITHDRAWN))


def note_struck(store: Store, npcs: Sequence[Character], offer: Offer) -> None:
    """A deal that is struck has been heard, even if the situation changed while it was on offer."""
    scene, key = store.settings.now.scene, topic_key(offer.topic)
    for npc in npcs if key else ():
        unheard = Proposal(npc=npc.person, key=key, topic=offer.topic, scene=scene)
        heard = _heard(store, npc, offer.topic) or unheard
        store.put(replace(heard, struck=offer.sighting, changed=False))


def latest_offer(store: Store, npc: int, key: str) -> Offer | None:
    """The NPC's latest open counter-offer on a topic, to whichever hero."""
    faces = set(all_faces(store, [npc]))
    countered = store.find(Offer, opening=False)
    offers = (o for o in countered if faces & {*o.npcs} and topic_key(o.topic) == key)
    return max(offers, key=lambda offer: offer.sighting, default=None)


def _heard(store: Store, npc: Character, about: str) -> Proposal | None:
    return store.first(Proposal, npc=npc.person, key=topic_key(about), order="changed id")
