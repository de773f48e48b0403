"""What the GM says of a Diplomacy check. Actions and questions share these fields."""

from collections.abc import Mapping, Sequence

from parley.diplomacy import Believability, Lie, Speaker
from parley.diplomacy.checks import Aid, taking_prohibitions
from parley.diplomacy.opposed import check_sides
from parley.engine.requests import Request
from parley.errors import BadInputError, MissingStatError, Remedy
from parley.rulesets.diplomacy.aims import standing_aim
from parley.rulesets.diplomacy.conversations import Conversation, facing
from parley.rulesets.diplomacy.fights import declared_fighting
from parley.rulesets.diplomacy.reports import Aim, Approach
from parley.storage.store import Store
from parley.table import HouseRules, limits
from parley.table.prohibitions import enforce
from parley.table.terms import Term
from parley.world import names
from parley.world.aid import helpers_named
from parley.world.audiences import Audience, audience
from parley.world.characters import Character, check_present
from parley.world.standings import Standing


class Numbers(Request, frozen=True, kw_only=True):
    """A hero and a target as bare numbers. `sense_motive` is the target's bonus against a lie."""

    level: int
    wisdom: int
    bonus: int
    relationship: str | None = None
    inclination: int = 0
    bluff: int | None = None
    sense_motive: int | None = None


class Parties(Request, frozen=True):
    """A hero, and an NPC or saved group (or several)."""

    hero: str = ""
    npc: str | tuple[str, ...] = ""


class Pitch(Parties, frozen=True, kw_only=True):
    """What every Diplomacy check on a target has.

    `deal` is by default the neutral one, even. `modifiers` are like `+4 attractive`.
    """

    deal: str | None = None
    believability: str = "believable"
    modifiers: tuple[str, ...] = ()
    aid: tuple[str, ...] = ()
    take: int | None = None

    def addressed(self, store: Store) -> Audience:
        return audience(store, self.npc)

    def conversation(
        self, store: Store, numbers: Numbers | None = None, house: HouseRules | None = None
    ) -> Conversation:
        if numbers is None:
            if not self.hero:
                raise BadInputError("Nobody is named to speak.", "Name a hero")
            hero = names.character(store, self.hero, hero=True)
            return facing(store, hero, self.addressed(store), self.aid, house)
        if self.hero or self.npc:
            raise BadInputError("Names and bare numbers do not mix.", "Give one or the other")
        house = house or store.settings.house
        ladder = house.relationship_ladder
        # Untrained, Bluff and Diplomacy are alike, so one bonus stands for both.
        hero = Character(
            name="The hero", key="", charisma=numbers.bonus, bluff=numbers.bluff, hero=True
        )
        npc = Character(
            name="the target",
            key="",
            level=numbers.level,
            wisdom=numbers.wisdom,
            sense_motive=numbers.sense_motive,
            attitude=ladder.read(numbers.relationship),
        )
        standing = Standing(npc=0, hero=0).inclined(numbers.inclination)
        helpers = helpers_named(store, self.aid)
        return Conversation(hero, Audience(npc.name, (npc,)), {0: standing}, helpers, house, ladder)

    def speaker(self, talk: Conversation, total: int | None = None) -> Speaker:
        # A called-out total needs no sheet.
        known = talk.hero.need("diplomacy") if total is None else talk.hero.bonus("diplomacy")
        helpers = tuple(Aid(helper.name, helper.need("diplomacy")) for helper in talk.helpers)
        modifiers = tuple(map(Term.parse, self.modifiers))
        return Speaker(known or 0, modifiers, helpers, self.take, total, talk.hero.name)

    def lie_for(self, talk: Conversation, claim: str | None, total: int | None) -> Lie:
        npcs = talk.audience.npcs
        bonuses = [npc.bonus(stat) for npc in npcs for stat in ("bluff", "sense_motive")]
        # Ruling: in a group, the best-placed member rolls.
        against = max((bonus for bonus in bonuses if bonus is not None), default=None)
        if against is None:
            raise MissingStatError(
                f"{npcs[0].name} has no Sense Motive or Wisdom.",
                "Fill it in",
                remedy=Remedy("edit", {"name": npcs[0].name}, ("wisdom",)),
            )
        bluff = talk.hero.need("bluff") if total is None else 0
        claimed = talk.house.deal_ladder.read(claim) if claim else None
        return Lie(bluff, against, Believability(self.believability), claimed, total)


class BargainPitch(Pitch, frozen=True, kw_only=True):
    """`claim` is the deal that the hero lies about; `decides` is led, consensus or alone.

    With `combat` left out, it is a plea if the GM has put any of the NPCs in combat.
    """

    claim: str | None = None
    combat: bool | None = None
    decides: str | None = None
    leader: str | None = None

    def addressed(self, store: Store) -> Audience:
        return audience(store, self.npc, self.decides, self.leader)

    def in_combat(self, store: Store, talk: Conversation) -> bool:
        if self.combat is None:
            return declared_fighting(store, talk.audience.npcs)
        return self.combat

    def lie(self, talk: Conversation, total: int | None = None) -> Lie | None:
        return self.lie_for(talk, self.claim, total) if self.claim else _no_lie(total)


class BefriendPitch(Pitch, frozen=True, kw_only=True):
    """`toward` is the deal that the hero means to ask for, after at most so many `scenes`.

    Those two and `may_take` do not change a check. They decide when the advice is to stop
    befriending and ask. Any that is left out carries over from the hero's last try on this NPC.
    """

    false_pretenses: bool = False
    toward: str | None = None
    scenes: int | None = None
    may_take: int | None = None

    def approach(self, talk: Conversation, bluff_total: int | None = None) -> Approach:
        deal = talk.house.deal_ladder.read(self.deal)
        return Approach(self.speaker(talk), deal, self.lie(talk, bluff_total))

    def aim(self, store: Store, talk: Conversation) -> Aim:
        limits.within(self.scenes or 0, "The number of scenes", 0, limits.HORIZON)
        enforce(taking_prohibitions(Speaker(0, take=self.may_take), False, talk.house), force=False)
        so_far = standing_aim(store, talk)
        return Aim(
            talk.house.deal_ladder.read(self.toward) if self.toward else so_far.toward,
            so_far.scenes if self.scenes is None else self.scenes,
            self.may_take or so_far.may_take,
        )

    def lie(self, talk: Conversation, total: int | None = None) -> Lie | None:
        return self.lie_for(talk, None, total) if self.false_pretenses else _no_lie(total)


def _no_lie(total: int | None) -> Lie | None:
    if total is not None:
        raise BadInputError("A Bluff total goes with a lie.", "Name the lie, or leave it out")
    return None


class Contest(Request, frozen=True):
    """The sides of an opposed check. `modifiers` are by name."""

    sides: tuple[str, ...] = ()
    modifiers: dict[str, tuple[str, ...]] = {}

    def characters(self, store: Store) -> list[Character]:
        check_sides(len(self.sides))
        sides = [names.character(store, name) for name in self.sides]
        if len(set(sides)) < len(sides):
            raise BadInputError("Nobody can be on two sides at once.")
        check_present(*sides)
        return sides

    def speakers(
        self, store: Store, sides: Sequence[Character], totals: Mapping[str, int]
    ) -> list[Speaker]:
        called = {side_named(store, sides, name): total for name, total in totals.items()}
        modifiers: dict[Character, list[Term]] = {side: [] for side in sides}
        for name, texts in self.modifiers.items():
            modifiers[side_named(store, sides, name)] += map(Term.parse, texts)
        return [
            Speaker(
                (side.bonus("diplomacy") or 0) if side in called else side.need("diplomacy"),
                tuple(modifiers[side]),
                total=called.get(side),
                name=side.name,
            )
            for side in sides
        ]


def side_named(store: Store, sides: Sequence[Character], name: str) -> Character:
    if (found := names.character(store, name)) not in sides:
        raise BadInputError(f"{found.name} is not one of the sides.")
    return found
