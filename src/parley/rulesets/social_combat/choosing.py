"""Which clock is meant, who tries it, and how. Actions and questions share these fields."""

from collections.abc import Iterator, Sequence

from parley.engine.requests import Request
from parley.errors import AmbiguousError, BadInputError, NotFoundError, Remedy, RuleError
from parley.rulesets.social_combat.rows import SavedClock
from parley.rulesets.social_combat.wording import title_of
from parley.social_combat import Approach
from parley.social_combat.checks import Tag
from parley.storage.store import Store
from parley.table import limits
from parley.table.terms import Term
from parley.table.words import fold, listed
from parley.world import names
from parley.world.characters import Character
from parley.world.groups import Group


def opponent(store: Store, name: str) -> Character:
    """An NPC, or the leader of a group."""
    found = names.npc_or_group(store, name)
    if not isinstance(found, Group):
        return found
    if found.leader is None:
        raise BadInputError(
            f"A group's defense is its leader's, and {found.name} has none.", "Name one member"
        )
    return store.get(Character, found.leader)


class HeroAndOpponent(Request, frozen=True):
    """A hero, or `party`, and the NPC to win over."""

    hero: str = ""
    npc: str = ""


class OnClock(HeroAndOpponent, frozen=True, kw_only=True):
    """A clock, by hero and NPC (`goal` picks among several) or by its number."""

    goal: str = ""
    clock: int | None = None

    def candidates(self, store: Store) -> list[SavedClock]:
        """The clocks that match: the running ones or, if none is, the last that ended."""
        if self.clock is not None:
            return [store.get(SavedClock, self.clock)]
        if not self.hero or not self.npc:
            raise BadInputError("No clock is named.", "Name its hero and its NPC")
        party = names.is_party(store, self.hero)
        hero = None if party else names.character(store, self.hero, hero=True).id
        theirs = store.find(SavedClock, npc=opponent(store, self.npc).id)
        goal = fold(self.goal)
        found = [each for each in theirs if each.hero in (hero, None) and goal in fold(each.goal)]
        running = [each for each in found if each.running]
        named = [each for each in running if goal and fold(each.goal) == goal]
        if len(named) > 1:
            named = [each for each in named if each.hero == hero]
        return named or running or found[-1:]

    def saved_clock(self, store: Store) -> SavedClock:
        found = self.candidates(store)
        if len(found) > 1:
            goals = listed((f"“{each.goal}” (clock {each.id})" for each in found), "or")
            raise AmbiguousError(f"That could be {goals}.", "Pick one by its goal or its number")
        if not found:
            goal = f" with the goal “{self.goal}”" if self.goal else ""
            raise NotFoundError(
                f"{self.hero} has no clock against {self.npc}{goal}.",
                "Start one",
                remedy=Remedy("clock/start", {"hero": self.hero, "npc": self.npc}),
            )
        return found[0]


class Effort(OnClock, frozen=True, kw_only=True):
    """How a hero goes at a clock. Helpers in `aid` give advantage, or +1 each with `count_help`."""

    attribute: str | None = None
    skill: str = ""
    advantage: bool = False
    disadvantage: bool = False
    modifiers: tuple[str, ...] = ()
    aid: tuple[str, ...] = ()
    count_help: bool = False
    tags: tuple[str, ...] = ()
    weaknesses: tuple[str, ...] = ()

    def point_person(self, store: Store, saved: SavedClock | None) -> Character:
        if not self.hero and saved and saved.hero:
            return store.get(Character, saved.hero)
        if not self.hero or names.is_party(store, self.hero):
            raise BadInputError("One point person rolls for the party.", "Name that hero")
        hero = names.character(store, self.hero, hero=True)
        if saved and saved.hero not in (None, hero.id):
            raise BadInputError(f"That clock is not {hero.name}'s: {title_of(store, saved)}.")
        return hero

    def skill_of(self, hero: Character) -> str:
        """The skill as the hero's sheet spells it, or else as typed."""
        typed = fold(self.skill)
        same = [skill for skill in hero.skills if fold(skill) == typed]
        begun = [skill for skill in hero.skills if typed and fold(skill).startswith(typed)]
        found = same or begun
        return found[0] if len(found) == 1 else limits.short(self.skill, "A skill", limits.NAME)

    def skill_prohibitions(self, hero: Character) -> Iterator[RuleError]:
        if self.skill and self.skill_of(hero) not in hero.skills:
            has = listed(hero.skills) or "none"
            yield RuleError(
                "unknown_skill",
                f"{hero.name} does not have the skill “{self.skill}” (skills: {has}).",
                "Add it",
                remedy=Remedy("edit", {"name": hero.name, "skills": (*hero.skills, self.skill)}),
            )

    def approach(self, base: Approach, helpers: Sequence[object] = ()) -> Approach:
        """`base` with this effort's circumstances."""
        tags = [
            Tag(limits.short(name, "A tag", limits.NAME), weakness)
            for weakness, typed in ((False, self.tags), (True, self.weaknesses))
            for name in typed
        ]
        if len(tags) > 1:
            raise BadInputError("A roll takes one tag, story or weakness.", "Choose one")
        return Approach(
            base.bonus,
            base.attribute,
            base.skill,
            base.advantage or self.advantage,
            base.disadvantage or self.disadvantage,
            tuple(map(Term.parse, self.modifiers)),
            len(helpers),
            self.count_help,
            tags[0] if tags else None,
            base.total,
        )
