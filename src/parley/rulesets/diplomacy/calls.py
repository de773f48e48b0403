"""Diplomacy from a seat: who throws which d20 in a call, Conviction, and counter-offers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from parley.diplomacy import Believability, Grade, Outcome
from parley.diplomacy.checks import Check, conviction_prohibitions, spend_conviction
from parley.diplomacy.lies import LieResult
from parley.engine.reports import CheckReport, Line, Report, Tone
from parley.engine.requests import Request, given_fields
from parley.engine.seating import (
    Billing,
    CallKind,
    HeardOffer,
    OfferKind,
    Part,
    PointKind,
    Reroll,
    Seating,
    Setting,
)
from parley.engine.turn import Turn
from parley.errors import ConflictError
from parley.odds import chance_words
from parley.rulesets.diplomacy.bargaining import Bargain
from parley.rulesets.diplomacy.befriending import Befriend
from parley.rulesets.diplomacy.conviction import SpendConviction
from parley.rulesets.diplomacy.counter_offers import SEEN, CounterOffer, Decision
from parley.rulesets.diplomacy.motions.calling import CallMotion
from parley.rulesets.diplomacy.motions.odds import OddsOfMotion
from parley.rulesets.diplomacy.negotiating import Negotiate
from parley.rulesets.diplomacy.odds import OddsOfBargain, OddsOfNegotiation
from parley.rulesets.diplomacy.pitches import side_named
from parley.rulesets.diplomacy.reports import BargainReport, BefriendReport, OpposedReport
from parley.rulesets.diplomacy.rows import Offer
from parley.rulesets.diplomacy.warnings import courtship
from parley.rulesets.diplomacy.wording import seen_roll
from parley.storage.store import Store
from parley.table import RandomDice, limits
from parley.table.terms import signed
from parley.table.words import fold, listed
from parley.world import names
from parley.world.aid import helpers_named
from parley.world.audiences import Audience
from parley.world.calls.naming import known_among, names_of, whole_helpers, whole_hero
from parley.world.characters import Character
from parley.world.sightings import Sighting, fill_sighting

Spoken = TypeVar("Spoken", Bargain, Befriend, CallMotion)
_DICE_OF_A_LIE = ("bluff_die", "npc_die", "bluff_total")
_DICE = frozenset(["roll", "seed", "die", "dice", "total", "totals", "award", *_DICE_OF_A_LIE])
_HELP = (Setting("modifiers", "Modifiers", type="list"), Setting("aid", "Who helps", type="list"))


def _bonus(store: Store, part: Part, take: int | None = None) -> str:
    bonus = signed(store.get(Character, part.hero).bonus("diplomacy") or 0)
    return f"{bonus} Diplomacy" + (f", taking {take}" if take and not part.helps else "")


def _parts(store: Store, check: Spoken, alone: Sequence[int]) -> tuple[Part, ...]:
    """The hero and each helper who has a sheet. Parley rolls both dice of a lie."""
    hero = names.character(store, check.hero, hero=True)
    helpers = [each for each in helpers_named(store, check.aid) if each.id not in (0, hero.id)]
    lead = Part(hero.id, 0) if check.take else Part(hero.id, 20, against=tuple(alone))
    return lead, *(Part(each.id, 20, helps=True) for each in helpers)


def _with_dice(
    store: Store, check: Spoken, alone: Sequence[int], faces: Mapping[Part, Sequence[int]]
) -> Spoken:
    """Parley rolls against any who decide `alone` and were not thrown against."""
    dice: dict[int, int] = {}
    for part, thrown in faces.items():
        owners: Sequence[int] = [part.hero]
        if alone and not part.helps:
            known = [npc for npc in alone if store.get(Character, npc).known]
            owners = part.against or known or alone
        dice |= zip(owners, thrown, strict=False)
    rolling = {*alone, *(part.hero for part in faces)}
    named = {store.get(Character, n).name: face for n, face in dice.items() if n in rolling}
    return replace(check, dice=named)


def _alone(audience: Audience) -> list[int]:
    return [npc.id for npc in audience.npcs] if len(audience.parts()) > 1 else []


def _whole_npcs(store: Store, npc: str | Sequence[str]) -> str | tuple[str, ...]:
    found = tuple(each.name for each in names.npcs_or_groups(store, npc))
    return found[0] if len(found) == 1 else found


def _facts(store: Store, question: Any, check: Any) -> Mapping[str, Any]:
    """Those of a question that is given the fields which it shares with the check."""
    shared = {k: v for k, v in given_fields(check).items() if k in question.__struct_fields__}
    facts: Mapping[str, Any] = question(**shared).answer(store, store.settings.house).facts
    return facts


def _deal(store: Store, name: str = "deal", label: str = "The deal") -> Setting:
    return Setting(name, label, tuple(store.settings.house.deal_ladder))


class BargainCall(CallKind[Bargain]):
    action = Bargain
    title = "bargain"
    dice_fields = _DICE
    name_fields = frozenset(["hero", "npc", "aid", "leader"])

    def pinned(self, store: Store, check: Bargain) -> Bargain:
        deals = store.settings.house.deal_ladder
        return replace(
            check,
            hero=whole_hero(store, check.hero),
            npc=_whole_npcs(store, check.npc),
            aid=whole_helpers(store, check.aid),
            leader=check.leader and names.character(store, check.leader, hero=False).name,
            about=limits.short(check.about, "A topic", limits.NAME),
            deal=check.deal and str(deals.read(check.deal)),
            claim=check.claim and str(deals.read(check.claim)),
        )

    def npcs(self, store: Store, check: Bargain) -> tuple[int, ...]:
        return tuple(npc.id for npc in check.addressed(store).npcs)

    def billing(self, store: Store, check: Bargain) -> Billing:
        talk = check.conversation(store)
        what = "Plea in combat" if check.in_combat(store, talk) else "Bargain"
        return Billing(what, _parts(store, check, _alone(talk.audience)))

    def bonus(self, store: Store, check: Bargain, part: Part) -> str:
        return _bonus(store, part, check.take)

    def with_dice(
        self, store: Store, check: Bargain, faces: Mapping[Part, Sequence[int]]
    ) -> Bargain:
        return _with_dice(store, check, _alone(check.addressed(store)), faces)

    def odds(self, store: Store, check: Bargain) -> str:
        facts = _facts(store, OddsOfBargain, check)
        if facts["warning"] and not check.force:
            raise ConflictError(facts["warning"])
        if "all" in facts:
            return f"{chance_words(facts['all'])} that all accept"
        return f"{chance_words(facts['outcomes'][Outcome.ACCEPTED])} accepted"

    def settings(self, store: Store) -> Sequence[Setting]:
        return (
            _deal(store),
            Setting("about", "About"),
            Setting("offer", "The hero offers"),
            Setting("ask", "The hero asks for"),
            Setting("due", "Due"),
            _deal(store, "claim", "Lie: make the deal out to be"),
            Setting("believability", "The lie is", tuple(Believability)),
            *_HELP,
        )

    def proposed(self, hero: str, npc: str, text: str) -> dict[str, Any]:
        return {"hero": hero, "npc": npc, "about": text[: limits.NAME]}


class BefriendingCall(CallKind[Befriend]):
    action = Befriend
    title = "try at befriending"
    dice_fields = _DICE
    name_fields = frozenset(["hero", "npc", "aid"])

    def pinned(self, store: Store, check: Befriend) -> Befriend:
        return replace(
            check,
            hero=whole_hero(store, check.hero),
            npc=_whole_npcs(store, check.npc),
            aid=whole_helpers(store, check.aid),
            deal=check.deal and str(store.settings.house.deal_ladder.read(check.deal)),
        )

    def npcs(self, store: Store, check: Befriend) -> tuple[int, ...]:
        return tuple(npc.id for npc in check.addressed(store).npcs)

    def billing(self, store: Store, check: Befriend) -> Billing:
        return Billing("Befriending", _parts(store, check, ()))

    def bonus(self, store: Store, check: Befriend, part: Part) -> str:
        return _bonus(store, part, check.take)

    def with_dice(
        self, store: Store, check: Befriend, faces: Mapping[Part, Sequence[int]]
    ) -> Befriend:
        return _with_dice(store, check, (), faces)

    def odds(self, store: Store, check: Befriend) -> str:
        talk = check.conversation(store)
        grades = courtship(talk, check.approach(talk)).next_try()
        return f"{chance_words(grades[Grade.SUCCESS] + grades[Grade.DOUBLE])} a success"

    def settings(self, store: Store) -> Sequence[Setting]:
        return (
            _deal(store),
            Setting("false_pretenses", "Under false pretenses", type="tick"),
            Setting("believability", "The lie is", tuple(Believability)),
            Setting("duration", "It takes"),
            *_HELP,
        )

    def proposed(self, hero: str, npc: str, text: str) -> dict[str, Any]:
        return {"hero": hero, "npc": npc}


class NegotiationCall(CallKind[Negotiate]):
    """Each hero throws their own d20, and Parley the NPCs'."""

    action = Negotiate
    title = "negotiation"
    dice_fields = _DICE
    name_fields = frozenset(["sides", "judge", "modifiers"])

    def pinned(self, store: Store, check: Negotiate) -> Negotiate:
        sides = [names.character(store, name) for name in check.sides[: limits.CROWD + 1]]
        modifiers = check.modifiers.items()
        return replace(
            check,
            sides=tuple(side.name for side in sides),
            judge=check.judge and names.character(store, check.judge).name,
            modifiers={side_named(store, sides, name).name: each for name, each in modifiers},
            about=limits.short(check.about, "A topic", limits.NAME),
        )

    def npcs(self, store: Store, check: Negotiate) -> tuple[int, ...]:
        everyone = (names.character(store, name) for name in (*check.sides, check.judge) if name)
        return tuple(each.id for each in everyone if not each.hero)

    def hero_of(self, store: Store, check: Negotiate) -> str:
        sides = (names.exactly(store, fold(name)) for name in check.sides)
        return listed(side.name for side in sides if isinstance(side, Character) and side.hero)

    def with_hero(self, store: Store, check: Negotiate, hero: str) -> Negotiate:
        if hero in (*check.sides, self.hero_of(store, check)):
            return check
        return replace(check, sides=(hero, *check.sides))

    def billing(self, store: Store, check: Negotiate) -> Billing:
        heroes = [side for side in check.characters(store) if side.hero]
        return Billing("Negotiation", tuple(Part(hero.id, 20) for hero in heroes))

    def bonus(self, store: Store, check: Negotiate, part: Part) -> str:
        return _bonus(store, part)

    def with_dice(
        self, store: Store, check: Negotiate, faces: Mapping[Part, Sequence[int]]
    ) -> Negotiate:
        heroes = names_of(store, [part.hero for part in faces])
        return replace(check, dice=dict(zip(heroes, (f[0] for f in faces.values()), strict=True)))

    def odds(self, store: Store, check: Negotiate) -> str:
        wins = _facts(store, OddsOfNegotiation, check)["wins"]
        return ", ".join(f"{chance_words(chance)} for {name}" for name, chance in wins.items())

    def settings(self, store: Store) -> Sequence[Setting]:
        return (
            Setting("sides", "Who takes part", type="list"),
            Setting("judge", "Before a judge"),
            Setting("about", "About"),
        )

    def proposed(self, hero: str, npc: str, text: str) -> dict[str, Any]:
        return {"sides": [hero, npc], "about": text[: limits.NAME]}


class MotionCall(CallKind[CallMotion]):
    """The hero throws a d20 against each member who is asked."""

    action = CallMotion
    title = "call of the vote"
    dice_fields = _DICE
    name_fields = frozenset(["hero", "aid", "only"])

    def pinned(self, store: Store, check: CallMotion) -> CallMotion:
        count = check.counted(store)
        return replace(
            check,
            about=count.motion.topic,
            group=count.group.name,
            hero=whole_hero(store, check.hero),
            aid=whole_helpers(store, check.aid),
            only=tuple(npc.name for npc in names.members(store, check.only)) if check.only else (),
        )

    def npcs(self, store: Store, check: CallMotion) -> tuple[int, ...]:
        if check.only:
            return tuple(npc.id for npc in names.members(store, check.only))
        return tuple(seat.npc.id for seat in check.counted(store).to_ask(store))

    def billing(self, store: Store, check: CallMotion) -> Billing:
        return Billing("Bargain", _parts(store, check, self.npcs(store, check)))

    def bonus(self, store: Store, check: CallMotion, part: Part) -> str:
        return _bonus(store, part, check.take)

    def with_dice(
        self, store: Store, check: CallMotion, faces: Mapping[Part, Sequence[int]]
    ) -> CallMotion:
        return _with_dice(store, check, self.npcs(store, check), faces)

    def odds(self, store: Store, check: CallMotion) -> str:
        passes = chance_words(_facts(store, OddsOfMotion, check)["passes"])
        return f"{passes} that it passes{' if everyone is asked' if check.only else ''}"

    def settings(self, store: Store) -> Sequence[Setting]:
        return _HELP


CALLS = (BargainCall(), BefriendingCall(), NegotiationCall(), MotionCall())


class _Roll(Struct, frozen=True):
    """One of a hero's d20s. `npc` is someone whom it was against, where there were several."""

    check: Check | None
    sighting: int
    lie: LieResult | None = None
    npc: int | None = None


def _rolls_seen(store: Store, report: CheckReport, hero: int) -> list[_Roll]:
    if isinstance(report, BefriendReport):
        return [_Roll(report.result.check, report.sighting, report.result.lie)]
    if isinstance(report, OpposedReport):
        place = [side.id for side in report.sides].index(hero)
        return [_Roll(report.result.checks[place], report.sightings[hero])]
    if not isinstance(report, BargainReport):
        return []
    known = [reply for reply in report.replies if known_among(store, reply.ids)]
    return [
        _Roll(reply.result.check, reply.sighting, reply.result.lie, reply.ids[0])
        for reply in known or report.replies[:1]
    ]


def _to_reroll(store: Store, report: CheckReport, hero: int) -> tuple[_Roll, Check] | None:
    """Of several dice, the lowest: to choose one that failed would tell the player so."""
    house = store.settings.house
    able = [
        (roll, roll.check)
        for roll in _rolls_seen(store, report, hero)
        if roll.check
        and not roll.check.take
        and not any(conviction_prohibitions(roll.check, house))
    ]
    return min(able, key=lambda pair: pair[1].die or 0, default=None)


class Conviction(PointKind):
    pool = "conviction"
    title = "Conviction"

    def effect(self, store: Store, check: CheckReport, hero: int) -> str:
        if _to_reroll(store, check, hero) is None:
            return ""
        which = "lowest d20" if len(_rolls_seen(store, check, hero)) > 1 else "d20"
        return f"Reroll your {which}; the better stands"

    def spending(self, store: Store, check: CheckReport, hero: int, seed: int) -> SpendConviction:
        roll, _ = self._meant(store, check, hero)
        several = isinstance(check, BargainReport) and len(check.replies) > 1
        return SpendConviction(
            hero=store.get(Character, hero).name,
            on=store.get(Character, roll.npc).name if roll.npc and several else None,
            expect=check.entry,
            seed=seed,
            force=True,
        )

    def reroll(self, store: Store, check: CheckReport, hero: int, seed: int) -> Reroll:
        roll, old = self._meant(store, check, hero)
        new = spend_conviction(old, RandomDice(seed), force=True)
        return Reroll(roll.sighting, seen_roll(new, roll.lie))

    def _meant(self, store: Store, check: CheckReport, hero: int) -> tuple[_Roll, Check]:
        if (found := _to_reroll(store, check, hero)) is None:
            raise ConflictError("That check has no die to reroll.")
        return found


class EndCounterOffer(Request, frozen=True):
    """A player answered a counter-offer that no longer holds. Only a seat plays this."""

    kind: ClassVar[str] = "counter/lapse"
    sighting: int
    take: bool
    why: str

    def apply(self, turn: Turn) -> Report:
        store, decision = turn.store, Decision.WITHHOLD if self.take else Decision.DECLINE
        if offer := store.first(Offer, sighting=self.sighting):
            CounterOffer(decision, number=offer.id).apply(turn)
        seen = fill_sighting(turn, self.sighting, outcome=SEEN[decision])
        hero, npcs = store.get(Character, seen.hero).name, listed(names_of(store, seen.npcs))
        if not self.take:
            return Report(summary=f"{hero} declined a counter-offer from {npcs} that had lapsed.")
        return Report(
            summary=f"{hero} could not take the counter-offer from {npcs}. {self.why}",
            lines=(Line("Players", "were told only that it was withdrawn"),),
            tone=Tone.MIXED,
        )


class CounterOffers(OfferKind):
    """The GM's rating of an offer is not among its terms."""

    def heard(self, store: Store, hero: int) -> Iterator[HeardOffer]:
        for each in store.find(Sighting, outcome=SEEN[Decision.MAKE], hero=hero, announced=True):
            # Format 1 kept the terms only with the offer.
            offer = store.first(Offer, sighting=each.id, made=True)
            terms = each.terms or (offer.terms if offer else "")
            yield HeardOffer(each.id, each.npcs, terms, "" if each.blind else each.dice)

    def answering(self, store: Store, sighting: int, take: bool) -> CounterOffer:
        if (offer := store.first(Offer, sighting=sighting)) is None:
            raise ConflictError("It was no longer open.")
        return CounterOffer(Decision.TAKE if take else Decision.DECLINE, number=offer.id)

    def ending(self, sighting: int, take: bool, why: str) -> EndCounterOffer:
        return EndCounterOffer(sighting, take, why)


SEATING = Seating(CALLS, [Conviction()], [CounterOffers()])
