"""Diplomacy's checks as calls: who throws which d20, and what each player is shown."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from parley.diplomacy import Believability, Grade, Outcome
from parley.engine.requests import given_fields
from parley.engine.seating import Billing, CallKind, Part, Setting
from parley.errors import ConflictError
from parley.odds import chance_words
from parley.rulesets.diplomacy.bargaining import Bargain
from parley.rulesets.diplomacy.befriending import Befriend
from parley.rulesets.diplomacy.motions.calling import CallMotion
from parley.rulesets.diplomacy.motions.odds import OddsOfMotion
from parley.rulesets.diplomacy.negotiating import Negotiate
from parley.rulesets.diplomacy.odds import OddsOfBargain, OddsOfNegotiation
from parley.rulesets.diplomacy.pitches import side_named
from parley.rulesets.diplomacy.warnings import courtship
from parley.storage.store import Store
from parley.table import limits
from parley.table.terms import signed
from parley.table.words import fold, listed
from parley.world import names
from parley.world.aid import helpers_named
from parley.world.audiences import Audience
from parley.world.calls.naming import names_of, whole_helpers, whole_hero
from parley.world.characters import Character

Spoken = TypeVar("Spoken", Bargain, Befriend, CallMotion)
_DICE_OF_A_LIE = ("bluff_die", "npc_die", "bluff_total")
_DICE = frozenset(["roll", "seed", "die", "dice", "total", "totals", "award", *_DICE_OF_A_LIE])
_HELP = (Setting("modifiers", "Modifiers", type="list"), Setting("aid", "Who helps", type="list"))


def _bonus(store: Store, part: Part, take: int | None = None) -> str:
    bonus = signed(store.get(Character, part.hero).bonus("diplomacy") or 0)
    return f"{bonus} Diplomacy" + (f", taking {take}" if take and not part.helps else "")


def _parts(
    store: Store, check: Bargain | Befriend | CallMotion, alone: Sequence[int]
) -> tuple[Part, ...]:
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
    title = "befriending check"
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
