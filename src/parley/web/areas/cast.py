"""The cast on the GM screen: the list, who is in the scene, and each character's page."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from parley.social_combat import Attribute
from parley.storage.rows import containing
from parley.table.terms import signed
from parley.table.words import fold, unaccented
from parley.views import dossiers
from parley.views.characters import standings_of
from parley.views.dossiers import Dealing, Leaning, Regard
from parley.views.standings import ReasonCard, StandingCard, card_of, standing_card
from parley.web.pages.screen import Area, Page, Tab
from parley.world.characters import Character, cast_of, is_called
from parley.world.groups import Group
from parley.world.presence import Presence, in_scene

_CAST_SHOWN = 30
_DEALINGS_SHOWN = 4
_SHELVES = (
    *("Exact match", "In this scene", "Elsewhere", "Factions"),
    *("The party", "Dead and gone", "Bestiary"),
)


class _Newcomer(Struct):
    name: str = ""


class Listed(Struct, frozen=True):
    """One line of the cast list. `view` is its page, and a mask's `remark` is who wears it."""

    view: str
    id: int
    name: str
    is_secret: bool
    portrait: str = ""
    remark: str = ""


class CastArea(Area):
    name = "cast"
    pages = {"character": Page("cast/character.html"), "new": Page("cast/new.html")}

    def tabs(self) -> Iterator[Tab]:
        subject = self.screen.subject
        retired = isinstance(subject, Character) and not subject.present
        if self.screen.heroes:
            yield Tab("standing", "Relationship", 60, "cast/standing.html", urgent=retired)
        if self.screen.view == "character":
            yield Tab("edit", "Edit", 90, "cast/sheet.html")

    @cached_property
    def present(self) -> dict[Character, Presence]:
        return dict(in_scene(self.store))

    @cached_property
    def shelves(self) -> tuple[dict[str, list[Listed]], bool]:
        """Those who match the search, under their headings, and whether there are more."""
        search = self.screen.place.q.strip()
        found = cast_of(self.store, search, met=False, limit=_CAST_SHOWN + 1)
        # Whoever is in the scene is listed, however large the cast.
        always = [] if search else sorted(self.present, key=lambda npc: npc.key)
        groups = self.store.find(Group, key=containing(fold(search)), order="key")
        faces = (self._face_to_list(each, search) for each in found[:_CAST_SHOWN])
        everyone: list[Character | Group] = [*dict.fromkeys([*always, *faces]), *groups]
        shelves: dict[str, list[Listed]] = {title: [] for title in _SHELVES}
        for each in everyone:
            exact = search and len(everyone) > 1 and is_called(each.key, search)
            shelves["Exact match" if exact else self._shelf_of(each)].append(self._listed(each))
        return {title: shelf for title, shelf in shelves.items() if shelf}, len(found) > _CAST_SHOWN

    def _face_to_list(self, person: Character, search: str) -> Character:
        """The one whose name is typed, or else the one that is on the page or in the scene."""
        faces = [person, *(mask for mask in self.screen.masks if mask.mask_of == person.id)]
        if len(faces) == 1:
            return person
        typed, place = unaccented(fold(search)), self.screen.place

        def fit(face: Character) -> tuple[bool, ...]:
            is_open = (place.view, place.id) == ("character", face.id)
            is_named = typed in unaccented(face.key)
            return is_called(face.key, search), is_named, is_open, face in self.present

        return max(faces, key=fit)

    def _listed(self, each: Character | Group) -> Listed:
        if isinstance(each, Group):
            return Listed("group", each.id, each.name, not each.shown)
        is_secret = each.met and not (each.hero or each.known)
        person = self.store.get(Character, each.mask_of).name if each.mask_of else ""
        return Listed(
            "character", each.id, each.name, is_secret, self.screen.portrait(each), person
        )

    def _shelf_of(self, each: Character | Group) -> str:
        if isinstance(each, Group):
            return "Factions"
        if each.retired:
            return "Dead and gone"
        if each in self.present:
            return "In this scene"
        return "The party" if each.hero else "Elsewhere" if each.met else "Bestiary"

    @property
    def is_new_name(self) -> bool:
        """Whether the search could be someone new."""
        search, shelves = self.screen.place.q.strip(), self.shelves[0].values()
        return bool(search) and all(fold(search) != fold(e.name) for s in shelves for e in s)

    @property
    def new_name(self) -> str:
        return self.screen.query(_Newcomer).name

    def stats(self, who: Character) -> list[str]:
        """Those that set a check's odds, a line for each game in play."""
        game, lines = self.screen.game, []
        if game.has_diplomacy:
            stats = ("diplomacy", "bluff") if who.hero else ("wisdom",)
            level = [] if who.hero or who.level is None else [f"Level {who.level}"]
            bonuses = ((stat, who.bonus(stat)) for stat in stats)
            lines.append(level + [f"{s.title()} {signed(n)}" for s, n in bonuses if n is not None])
        if game.has_social_combat:
            lines.append([f"{Attribute(a).title()} {n}" for a, n in who.attributes.items()])
        return [", ".join(line) for line in lines if line]

    @cached_property
    def standings(self) -> list[StandingCard]:
        """The subject's with each hero; a faction has none of its own."""
        subject, heroes = self.screen.subject, self.screen.heroes
        if not isinstance(subject, Character):
            return []
        return [standing_card(self.store, subject, hero) for hero in heroes]

    @property
    def standing(self) -> StandingCard | None:
        """With the hero in the spotlight."""
        hero = self.screen.hero
        return next((each for each in self.standings if hero and each.hero == hero.name), None)

    @property
    def regards(self) -> list[Regard]:
        screen = self.screen
        stands = [(each.relationship, each.successes, each.failures) for each in self.standings]
        if screen.view == "group":
            rungs = dossiers.faction_standing(self.store, screen.members, screen.heroes)
            stands = [(rung, 0, 0) for rung in rungs]
        return dossiers.regards(screen.heroes, stands) if stands else []

    @property
    def leanings(self) -> list[Leaning]:
        return dossiers.leanings(self.screen.heroes, self.standings) if self.standings else []

    @property
    def reasons(self) -> dict[str, ReasonCard]:
        """Each under a key that stays its own when another is struck out."""
        keyed: dict[str, ReasonCard] = {}
        for reason in self.standing.reasons if self.standing else ():
            key = reason.words
            while key in keyed:
                key += " again"
            keyed[key] = reason
        return keyed

    def over_time(self, npc: Character, hero: Character) -> tuple[tuple[int, str], ...]:
        return dossiers.over_time(self.store, npc, hero)

    def acquaintances(self, hero: Character) -> list[tuple[Character, StandingCard]]:
        settings = self.store.settings
        return [(each[1], card_of(*each, settings)) for each in standings_of(self.store, hero)]

    @property
    def dealings(self) -> list[Dealing]:
        if not isinstance(subject := self.screen.subject, Character):
            return []
        return dossiers.last_dealings(self.store, subject.person, _DEALINGS_SHOWN)

    @property
    def ways_to_show(self) -> dict[str, str]:
        rungs = self.screen.house.relationship_ladder
        return {"hidden": "nothing", "true": "the truth"} | {rung: rung for rung in rungs}

    @property
    def shown_as(self) -> str:
        """What players see of how the subject, or a group's first member, regards the speaker."""
        members, hero = self.screen.members, self.screen.hero
        return standing_card(self.store, members[0], hero).shown if members and hero else "hidden"
