"""Who speaks to whom in a Diplomacy check: names resolved into the rules' own terms."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from parley.campaign import names
from parley.campaign.records import Character, Decides, Group, Standing
from parley.campaign.store import Store
from parley.campaign.turn import Request
from parley.diplomacy import Aid, Believability, Deal, Lie, Relationship, Speaker, Target, as_one
from parley.diplomacy.opposed import check_sides
from parley.errors import BadInputError, MissingStatError, RuleError
from parley.table import Term, limits
from parley.table.words import command, fold, listed


class Numbers(Request, frozen=True, kw_only=True):
    """A hero and a target as bare numbers. `sense_motive` is the target's bonus against a lie."""

    level: int
    wisdom: int
    bonus: int
    relationship: str = "indifferent"
    inclination: int = 0
    bluff: int | None = None
    sense_motive: int | None = None


class Audience(Struct, frozen=True):
    """The NPCs who are addressed, and how they decide."""

    name: str
    npcs: tuple[Character, ...]
    decides: Decides = Decides.CONSENSUS
    leader: Character | None = None

    def parts(self) -> list["Audience"]:
        """Those who answer a check together."""
        if self.decides is Decides.ALONE:
            return [Audience(npc.name, (npc,)) for npc in self.npcs]
        return [self]


class Sides(Struct, frozen=True):
    """A hero before an audience, with each NPC's standing by id."""

    hero: Character
    audience: Audience
    standings: dict[int, Standing]
    helpers: tuple[Character, ...] = ()

    def target(self, npc: Character) -> Target:
        standing = self.standings[npc.id]
        regard = standing.with_npc(npc).relationship, standing.inclination
        return Target(npc.need("level"), npc.need("wisdom"), *regard, name=npc.name)

    def targets(self, combat: bool = False) -> list[Target]:
        """One target for each check."""
        return [
            as_one(
                [self.target(npc) for npc in part.npcs],
                self.target(part.leader) if part.leader else None,
                combat,
            )
            for part in self.audience.parts()
        ]

    @property
    def only_npc(self) -> Character:
        if len(self.audience.npcs) > 1:
            raise BadInputError("Befriending takes one target at a time.", "Name one NPC")
        return self.audience.npcs[0]

    def aid_prohibitions(self) -> list[RuleError]:
        return self_aid_prohibitions(self.hero, self.helpers)


def self_aid_prohibitions(hero: Character, helpers: Sequence[Character]) -> list[RuleError]:
    bar = RuleError("self_aid", f"{hero.name} cannot aid their own check.", "Name another hero")
    return [bar] if hero in helpers else []


def helpers_named(store: Store, aid: Sequence[str]) -> tuple[Character, ...]:
    """Heroes by name. A bare number is the Diplomacy bonus of a helper who has no sheet."""
    limits.within(len(aid), "The number of helpers", 0, limits.CROWD)
    found = []
    for name in aid:
        if re.fullmatch(r"[+-]?\d{1,9}", name) and not names.exactly(store, fold(name)):
            bonus = limits.within(int(name), "A helper's bonus")
            found.append(Character(name="a helper", key="", diplomacy=bonus))
        elif (helper := names.character(store, name, hero=True)) in found:
            raise BadInputError(f"{helper.name} can help only once.")
        else:
            found.append(helper)
    return tuple(found)


def audience(
    store: Store, npc: str | Sequence[str], decides: str | None = None, leader: str | None = None
) -> Audience:
    """One NPC, a saved group, or several of either; `decides` and `leader` override a group's."""
    found = names.npcs_or_groups(store, npc)
    npcs = {each.id: each for each in names.members_of(store, found)}
    limits.within(len(npcs), "The size of a group", 1, limits.CROWD)
    saved = found[0] if len(found) == 1 and isinstance(found[0], Group) else None
    head = names.character(store, leader, hero=False) if leader else None
    if head and head.id not in npcs:
        raise BadInputError(f"{head.name} cannot lead a group without being in it.")
    usual = Decides.LED if head else saved.decides if saved else Decides.CONSENSUS
    way = Decides(decides or usual)
    if way is Decides.LED:
        head = head or npcs[saved.leader if saved and saved.leader else next(iter(npcs))]
    elif head:
        raise BadInputError("Only a group that is led has a leader.", "Choose one or the other")
    return Audience(listed(each.name for each in found), tuple(npcs.values()), way, head)


def facing(store: Store, hero: Character, npcs: Audience, aid: Sequence[str] = ()) -> Sides:
    standings = {npc.id: store.standing(npc, hero) for npc in npcs.npcs}
    return Sides(hero, npcs, standings, helpers_named(store, aid))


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

    def sides(self, store: Store, numbers: Numbers | None = None) -> Sides:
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
        return Sides(hero, Audience(npc.name, (npc,)), {0: standing}, helpers)

    def speaker(self, sides: Sides, total: int | None = None) -> Speaker:
        # A called-out total needs no sheet.
        known = sides.hero.need("diplomacy") if total is None else sides.hero.bonus("diplomacy")
        helpers = tuple(Aid(helper.name, helper.need("diplomacy")) for helper in sides.helpers)
        modifiers = tuple(map(Term.parse, self.modifiers))
        return Speaker(known or 0, modifiers, helpers, self.take, total, sides.hero.name)

    def lie_for(self, sides: Sides, claim: str | None, total: int | None) -> Lie:
        npcs = sides.audience.npcs
        bonuses = [npc.bonus(stat) for npc in npcs for stat in ("bluff", "sense_motive")]
        # Ruling: in a group, the best-placed member rolls.
        against = max((bonus for bonus in bonuses if bonus is not None), default=None)
        if against is None:
            raise MissingStatError(
                f"{npcs[0].name} has no Sense Motive or Wisdom.",
                "Fill it in",
                command("edit", npcs[0].name, "--wisdom", "N"),
            )
        bluff = sides.hero.need("bluff") if total is None else 0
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

    def lie(self, sides: Sides, total: int | None = None) -> Lie | None:
        return self.lie_for(sides, self.claim, total) if self.claim else _no_lie(total)


class BefriendPitch(Pitch, frozen=True, kw_only=True):
    false_pretenses: bool = False

    def lie(self, sides: Sides, total: int | None = None) -> Lie | None:
        return self.lie_for(sides, None, total) if self.false_pretenses else _no_lie(total)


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
