"""How one NPC stands to one hero, and why."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from parley.diplomacy import Friendship, Relationship, inclination_from
from parley.diplomacy.difficulty import check_inclination
from parley.engine.turn import Turn
from parley.lazy import lazy_imports
from parley.storage.rows import InChecks, Index, Row
from parley.storage.store import Store
from parley.table import Moment
from parley.table.house import HouseRules
from parley.table.terms import signed
from parley.table.words import pips
from parley.world.characters import Character, meet
from parley.world.secrecy.causes import Cause

with lazy_imports(globals()):
    from parley.diplomacy import Shift, shifted
    from parley.world.secrecy import news

_REASONS_NAMED = 3


class Reason(Struct, frozen=True, omit_defaults=True):
    """Why an NPC leans toward a hero or against. One that format 1 kept has no date."""

    text: str
    in_favor: bool
    when: Moment | None = None

    @property
    def words(self) -> str:
        return self.text or "no reason noted"


class Standing(Row, frozen=True, kw_only=True):
    """How one NPC stands to one hero. Until it has a `friendship`, the NPC's attitude holds.

    `tried` and `fought` are the scenes of the last befriending try and the last fight, and
    `stance` lasts for that fight. Players see the relationship if it is `shown`, or `shown_as`
    in its place. Once it has moved for `causes` that are untold, they go on seeing the rung that
    they were last `told`.
    """

    table = "standings"
    in_checks = InChecks(is_shared=True, incidental=("told", "causes"), yields=("fought", "stance"))
    refers_to = {"npc": "characters", "hero": "characters"}
    indexes = (
        Index(("npc", "hero"), unique=True),
        Index(("hero",)),
        Index(("shown", "npc")),
    )
    growing = ("reasons", "causes")
    npc: int
    hero: int
    friendship: Friendship | None = None
    reasons: tuple[Reason, ...] = ()
    tried: int | None = None
    fought: int | None = None
    stance: Relationship = Relationship.ENEMY
    shown: bool = False
    shown_as: str | None = None
    told: str | None = None
    causes: tuple[Cause, ...] = ()

    def reveals(self) -> dict[str, object]:
        return {"a relationship": self.shown and (self.shown_as or "true")}

    def with_npc(self, npc: Character) -> Friendship:
        return self.friendship or Friendship(npc.attitude)

    def as_seen(self, npc: Character) -> str | None:
        """The relationship that players are shown, if any."""
        if not self.shown:
            return None
        return self.shown_as or self.told or self.with_npc(npc).relationship

    @property
    def inclination(self) -> int:
        in_favor = sum(each.in_favor for each in self.reasons)
        return inclination_from(in_favor, len(self.reasons) - in_favor)

    @property
    def reason(self) -> str:
        """The reasons on the side that prevails, as one text."""
        return "; ".join(self.prevailing)

    @property
    def prevailing(self) -> list[str]:
        side = self.inclination < 0
        texts = (each.text for each in self.reasons if each.in_favor == side and each.text)
        return list(dict.fromkeys(texts)) if self.inclination else []

    def with_reasons(self, reasons: Iterable[Reason]) -> "Standing":
        return replace(self, reasons=tuple(reasons))

    def inclined(self, inclination: int, text: str = "", when: Moment | None = None) -> "Standing":
        """Ruling: setting an inclination outright replaces all the reasons with one."""
        check_inclination(inclination)
        return self.with_reasons([Reason(text, inclination < 0, when)] if inclination else [])

    def with_reason(self, text: str, in_favor: bool, when: Moment) -> "Standing":
        return self.with_reasons([*self.reasons, Reason(text, in_favor, when)])

    def stepped(
        self, npc: Character, up: bool, house: HouseRules, cause: Cause | None = None
    ) -> "Standing":
        shift = Shift.STEP_UP if up else Shift.STEP_DOWN
        return self.moved(npc, lambda so_far: shifted(so_far, shift, house), cause)

    def moved(
        self, npc: Character, move: Callable[[Friendship], Friendship], cause: Cause | None = None
    ) -> "Standing":
        """With a `cause`, players who see it wait to be told.

        Otherwise they see the move made from the rung that they know, which betrays no other.
        """
        before = self.with_npc(npc)
        new = replace(self, friendship=move(before))
        if not (cause and self.shown):
            return new.with_told_rungs(lambda rung: move(Friendship(rung)).relationship)
        told = self.told or before.relationship
        causes = self.causes if cause in self.causes[-1:] else (*self.causes, cause)
        return replace(new, told=told, causes=causes)

    def with_told_rungs(self, new: Callable[[str], str]) -> "Standing":
        causes = (replace(c, leaves=c.leaves and new(c.leaves)) for c in self.causes)
        return replace(self, told=self.told and new(self.told), causes=tuple(causes))


def standing_of(store: Store, npc: Character, hero: Character) -> Standing:
    """The pair's standing, which is blank and unsaved if they have not met."""
    found = store.first(Standing, npc=npc.id, hero=hero.id)
    return found or Standing(npc=npc.id, hero=hero.id)


def save_standing(turn: Turn, npc: Character, hero: Character, standing: Standing) -> Standing:
    """Store a change, in the histories of both, and in the players' recap if they see it."""
    meet(turn, npc, hero)
    seen = standing.as_seen(npc) if npc.known else None
    if seen and seen != (before := standing_of(turn.store, npc, hero).as_seen(npc)):
        words = f" {'became' if before else 'was'} “{seen}”."
        news.tell(turn, npc, "’s relationship with ", hero, words, key=news.KEPT)
    return turn.store.put(standing)


def add_reason(turn: Turn, npc: Character, hero: Character, text: str, in_favor: bool) -> str:
    """Give the NPC one more reason, dated now, and say what followed."""
    old = standing_of(turn.store, npc, hero)
    new = save_standing(turn, npc, hero, old.with_reason(text, in_favor, turn.settings.now))
    if new.inclination and (new.inclination < 0) == in_favor:
        return f"{npc.name} {leaning(new, hero)} (Difficulty {signed(new.inclination)})"
    gained = f"{npc.name} has a reason to {'like' if in_favor else 'dislike'} {hero.name}"
    return f"{gained}, but {on_balance(new, hero)}"


def step_relationship(
    turn: Turn, npc: Character, hero: Character, up: bool, cause: Cause | None = None
) -> str:
    """Move the relationship one rung, which clears the counts, and say what followed."""
    old = standing_of(turn.store, npc, hero)
    new = save_standing(turn, npc, hero, old.stepped(npc, up, turn.settings.house, cause))
    before, after = old.with_npc(npc).relationship, new.with_npc(npc).relationship
    pair = f"{npc.name} to {hero.name}"
    if before == after:
        return f"{pair} stays {after}, and can go no {'higher' if up else 'lower'}"
    return f"{pair} {'rises' if up else 'falls'} from {before} to {after}"


def leaning(standing: Standing, hero: Character) -> str:
    """As in `likes Mira: spared his life`; empty where the NPC has no reasons."""
    if not standing.inclination:
        return f"is torn about {hero.name}" if standing.reasons else ""
    feeling = f"{'likes' if standing.inclination < 0 else 'dislikes'} {hero.name}"
    why = standing.prevailing[-_REASONS_NAMED:]
    if earlier := len(standing.prevailing) - len(why):
        why.append(f"and {earlier} earlier")
    return f"{feeling}: {'; '.join(why)}" if why else feeling


def on_balance(standing: Standing, hero: Character) -> str:
    """What all the reasons come to, as in `on balance likes Mira (Difficulty −2)`."""
    if not standing.inclination:
        return "on balance leans neither way"
    feeling = "likes" if standing.inclination < 0 else "dislikes"
    return f"on balance {feeling} {hero.name} (Difficulty {signed(standing.inclination)})"


def counts(friendship: Friendship, house: HouseRules) -> str:
    """A count that a lowered threshold has left too high is shown as it is."""
    to_rise = max(house.befriend_successes, friendship.successes)
    to_fall = max(house.befriend_failures, friendship.failures)
    return (
        f"successes {pips(friendship.successes, to_rise)},"
        f" failures {pips(friendship.failures, to_fall)}"
    )
