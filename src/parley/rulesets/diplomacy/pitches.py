"""What the GM says of a Diplomacy check. Actions and questions share these fields."""

from collections.abc import Mapping

from parley.diplomacy import Believability, Deal, Lie, Relationship, Speaker
from parley.diplomacy.checks import Aid
from parley.diplomacy.opposed import check_sides
from parley.engine.requests import Request
from parley.errors import BadInputError, MissingStatError, Remedy
from parley.rulesets.diplomacy.conversations import Conversation, facing
from parley.storage.store import Store
from parley.table.terms import Term
from parley.world import names
from parley.world.aid import helpers_named
from parley.world.audiences import Audience, audience
from parley.world.characters import Character
from parley.world.standings import Standing


class Numbers(Request, frozen=True, kw_only=True):
    """A hero and a target as bare numbers. `sense_motive` is the target's bonus against a lie."""

    level: int
    wisdom: int
    bonus: int
    relationship: str = "indifferent"
    inclination: int = 0
    bluff: int | None = None
    sense_motive: int | None = None


class Parties(Request, frozen=True):
    """A hero, and an NPC or saved group (or several)."""

    hero: str = ""
    npc: str | tuple[str, ...] = ""


class Pitch(Parties, frozen=True, kw_only=True):
    """What every Diplomacy check on a target has. `modifiers` are like `+4 attractive`."""

    deal: str = "even"
    believability: str = "believable"
    modifiers: tuple[str, ...] = ()
    aid: tuple[str, ...] = ()
    take: int | None = None

    def addressed(self, store: Store) -> Audience:
        return audience(store, self.npc)

    def conversation(self, store: Store, numbers: Numbers | None = None) -> Conversation:
        if numbers is None:
            if not self.hero:
                raise BadInputError("Nobody is named to speak.", "Name a hero")
            hero = names.character(store, self.hero, hero=True)
            return facing(store, hero, self.addressed(store), self.aid)
        if self.hero or self.npc:
            raise BadInputError("Names and bare numbers do not mix.", "Give one or the other")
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
            attitude=Relationship(numbers.relationship),
        )
        standing = Standing(npc=0, hero=0, inclination=numbers.inclination)
        helpers = helpers_named(store, self.aid)
        return Conversation(hero, Audience(npc.name, (npc,)), {0: standing}, helpers)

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
        claimed = Deal(claim) if claim else None
        return Lie(bluff, against, Believability(self.believability), claimed, total)


class BargainPitch(Pitch, frozen=True, kw_only=True):
    """`claim` is the deal that the hero lies about; `decides` is led, consensus or alone."""

    claim: str | None = None
    combat: bool = False
    decides: str | None = None
    leader: str | None = None

    def addressed(self, store: Store) -> Audience:
        return audience(store, self.npc, self.decides, self.leader)

    def lie(self, talk: Conversation, total: int | None = None) -> Lie | None:
        return self.lie_for(talk, self.claim, total) if self.claim else _no_lie(total)


class BefriendPitch(Pitch, frozen=True, kw_only=True):
    false_pretenses: bool = False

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

    def speakers(
        self, store: Store, totals: Mapping[str, int]
    ) -> tuple[list[Character], list[Speaker]]:
        check_sides(len(self.sides))
        sides = [names.character(store, name) for name in self.sides]
        if len(set(sides)) < len(sides):
            raise BadInputError("Nobody can be on two sides at once.")

        def side(name: str) -> Character:
            if (found := names.character(store, name)) not in sides:
                raise BadInputError(f"{found.name} is not one of the sides.")
            return found

        called = {side(name): total for name, total in totals.items()}
        modifiers = [(side(name), text) for name, texts in self.modifiers.items() for text in texts]
        return sides, [
            Speaker(
                (each.bonus("diplomacy") or 0) if each in called else each.need("diplomacy"),
                tuple(Term.parse(text) for whose, text in modifiers if whose == each),
                total=called.get(each),
                name=each.name,
            )
            for each in sides
        ]
