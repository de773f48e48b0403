"""Who tries which Social Combat clock, and how: names resolved into the rules' own terms."""

from collections.abc import Iterator, Sequence

from parley.campaign import names
from parley.campaign.records import Character, Encounter, Group
from parley.campaign.store import Store
from parley.campaign.turn import Request
from parley.errors import AmbiguousError, BadInputError, NotFoundError, RuleError
from parley.social_combat import Approach, Attribute, Tag
from parley.table import Term, limits
from parley.table.words import command, fold, listed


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


def approach_of(character: Character, attribute: Attribute, skill: str = "") -> Approach:
    """A character's attribute, with any advantage or disadvantage that it has for good."""
    return Approach(
        character.need(attribute),
        attribute.title(),
        skill,
        advantage=attribute in character.advantage,
        disadvantage=attribute in character.disadvantage,
    )


def title_of(store: Store, encounter: Encounter) -> str:
    hero = store.get(Character, encounter.hero).name if encounter.hero else "The party"
    goal = f" ({encounter.goal})" if encounter.goal else ""
    return f"{hero} against {store.get(Character, encounter.npc).name}{goal}"


class Rivals(Request, frozen=True):
    """A hero, or `party`, and the NPC to win over."""

    hero: str = ""
    npc: str = ""


class OnClock(Rivals, frozen=True, kw_only=True):
    """A clock, by hero and NPC (`goal` picks among several) or by its number."""

    goal: str = ""
    clock: int | None = None

    def candidates(self, store: Store) -> list[Encounter]:
        """The clocks that match: the running ones or, if none is, the last that ended."""
        if self.clock is not None:
            return [store.get(Encounter, self.clock)]
        if not self.hero or not self.npc:
            raise BadInputError("No clock is named.", "Name its hero and its NPC")
        party = names.is_party(store, self.hero)
        hero = None if party else names.character(store, self.hero, hero=True).id
        theirs = store.find(Encounter, "npc = ? ORDER BY id", opponent(store, self.npc).id)
        goal = fold(self.goal)
        found = [each for each in theirs if each.hero in (hero, None) and goal in fold(each.goal)]
        running = [each for each in found if each.running]
        named = [each for each in running if goal and fold(each.goal) == goal]
        if len(named) > 1:
            named = [each for each in named if each.hero == hero]
        return named or running or found[-1:]

    def encounter(self, store: Store) -> Encounter:
        found = self.candidates(store)
        if len(found) > 1:
            goals = listed((f"“{each.goal}” (clock {each.id})" for each in found), "or")
            raise AmbiguousError(f"That could be {goals}.", "Pick one by its goal or its number")
        if not found:
            goal = f" with the goal “{self.goal}”" if self.goal else ""
            raise NotFoundError(
                f"{self.hero} has no clock against {self.npc}{goal}.",
                "Start one",
                command("clock", "start", self.hero, self.npc),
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

    def point_person(self, store: Store, encounter: Encounter | None) -> Character:
        if not self.hero and encounter and encounter.hero:
            return store.get(Character, encounter.hero)
        if not self.hero or names.is_party(store, self.hero):
            raise BadInputError("One point person rolls for the party.", "Name that hero")
        hero = names.character(store, self.hero, hero=True)
        if encounter and encounter.hero not in (None, hero.id):
            raise BadInputError(f"That clock is not {hero.name}'s: {title_of(store, encounter)}.")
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
                command("edit", hero.name, "--skill", self.skill),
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
