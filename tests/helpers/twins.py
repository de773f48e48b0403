"""Two campaigns that differ only in secrets, and all that the players of each receive.

A move is played in both twins or in neither. It is left out where the GM would not be doing the
same thing in both: where just one refuses it, or where what it is meant to tell differs. That is
judged from the GM's side alone, and never from what the players are sent.
"""

import importlib
import pkgutil
import random
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import msgspec

from parley import campaign as play
from parley.campaign import Campaign, RecapChoice, Seat
from parley.campaign.export import recap
from parley.errors import ParleyError
from parley.rulesets import RULEBOOK
from parley.storage.file import snapshot
from parley.table.dice import RandomDice
from parley.views.told import told_so_far
from parley.web.pages.routes import player_page_content
from parley.web.rendering import render
from parley.world.checks import check_at
from tests.helpers import moves
from tests.helpers.cast import seated
from tests.helpers.moves import HEROES, PLOT, Manner, Pick, telling
from tests.helpers.states import NeverMindError

MODULES = [
    importlib.import_module(f"{moves.__name__}.{each.name}")
    for each in pkgutil.iter_modules(moves.__path__)
]


def gathered(name, modules=MODULES):
    return [each for module in modules for each in getattr(module, name, ())]


THEMES = [module for module in MODULES if len(module.MOVES) > 5]
TELLS = {kind: how for module in MODULES for kind, how in getattr(module, "TELLS", {}).items()}
OPENING = [
    play.Add("Spy", level=1, wisdom=1, diplomacy=1),
    play.Add("Shade", level=6, wisdom=2, diplomacy=3, mighty=2, deft=5, smart=3),
    play.AddGroup("Watch", ("Voss", "Ilse")),
    play.AddGroup("Guild", ("Ilse",), "alone"),
    play.TieGroups("Watch", "Guild", "rivals"),
    play.RevealNpc(("Voss", "Ilse", "Spy")),
    play.RevealRelationship("party", "Watch"),
    play.RevealRelationship("party", "Spy"),
    play.RevealGroup("Watch"),
    play.RevealMembers("Watch", ("Voss", "Ilse")),
    play.OpenMotion("Watch", "toll", needs=2),
    play.StartClock("party", "Voss", goal="the gate", defense=7, successes=3, progress=1),
    play.RevealClock("party", "Voss"),
    play.StartClock("Tobin", "Ilse", goal=PLOT, defense=7, successes=9),
    play.RevealClock("Tobin", "Ilse", shown="name"),
    play.Bargain("Tobin", "Ilse", claim="fantastic", ask="a key", die=20, bluff_die=20, npc_die=1),
    play.AllowTypedDice(),
]


@cache
def _opening():
    campaign = seated(Campaign.in_memory())
    for action in OPENING:
        campaign.play(action)
    return campaign


def opened():
    """A campaign in which any move can be tried."""
    return Campaign(_opening().read(snapshot))


def steps_of(move, pick):
    """Actions, and what a seat does as functions. Each is made once the one before is played."""
    steps = move(pick)
    return steps if isinstance(steps, Iterable) else [steps]


def random_actions(campaign, seed):
    """Those of any one move of the GM's, for just one campaign. Stop at the first refusal."""
    move = random.Random(seed).choice(gathered("MOVES") + gathered("SECRETS"))
    with suppress(ParleyError):
        yield from (step for step in steps_of(move, Pick(campaign, seed)) if not callable(step))


class Luck:
    """Dice that fall by what they are for, so that an extra die in one twin moves no other."""

    def __init__(self, monkeypatch):
        self.seed = 0
        monkeypatch.setattr(RandomDice, "roll", lambda *asked: self._face(*asked))

    def _face(self, dice, sides, purpose):
        asked = vars(dice).setdefault("asked", Counter())
        asked[purpose] += 1
        # This one is named after whoever is the hardest to persuade.
        purpose = "Diplomacy" if purpose.startswith("the Diplomacy die") else purpose
        return random.Random(f"{self.seed} {purpose} {asked[purpose]}").randint(1, sides)


class Played(NamedTuple):
    """`meant` is what the GM meant the players to get, and None where that is nothing at all."""

    meant: list | None
    steps: list
    refusals: list
    entries: list
    unseen: list


NOTHING = Played(None, [], [], [], [])


def seat_page_content(own):
    return render("players/own.html", seat=own, most_said=1)


_LAST_DRAWN = {}


def drawn(shown, draw):
    """A page is drawn from this alone, so one that was just drawn from the same bytes will do."""
    key = draw, msgspec.json.encode(shown, enc_hook=str)
    if key not in _LAST_DRAWN:
        if len(_LAST_DRAWN) > 20:
            _LAST_DRAWN.clear()
        _LAST_DRAWN[key] = draw(shown).splitlines()
    return _LAST_DRAWN[key]


class Table:
    """One twin."""

    def __init__(self, twin, manner):
        self.campaign, self._twin, self._manner = opened(), twin, manner
        self.campaign.play(play.ChangeSettings(open_table=manner.is_open))
        self._seats = {hero: Seat(self.campaign, hero) for hero in HEROES}
        self._posts = set()
        self.past, self.future = [], []

    def play(self, move, seed):
        unseen = {entry for played in self.past for entry in played.unseen}
        pick = Pick(self.campaign, seed, self._twin, self._manner, unseen)
        played = Played([], [], [], [], [])
        try:
            with self.campaign.together():
                for step in steps_of(move, pick):
                    self._take(step, played)
        except ParleyError:
            return NOTHING
        if played.entries and played.entries == played.unseen:
            return played._replace(meant=None)
        return played._replace(meant=[*pick.picked, *played.meant])

    def results(self):
        """All that the players of a GM who tells all are sure to hear of."""
        found = gathered("FOLLOWS") if self._manner.tells_all else ()
        return {key: value for results in found for key, value in results(self.campaign).items()}

    def _take(self, step, played):
        campaign, before = self.campaign, self.campaign.log(1)[0].id
        played.steps.append(step)
        if callable(step):
            try:
                step()
            except ParleyError as error:
                played.refusals.append((error.code, str(error)))
        else:
            report = campaign.play(step)
            if (how := TELLS.get(type(step))) and (told := how(campaign, step, report)):
                played.meant.append(told)
        if (entry := campaign.log(1)[0]).id != before:
            played.entries.append(entry.id)
            if "check_kind" in entry.report:
                self._note_check(entry, played)

    def _note_check(self, entry, played):
        """The players see who is there. Two settings show them more."""
        campaign = self.campaign
        check = campaign.read(lambda store: check_at(store, RULEBOOK, entry.id))
        if not (present := telling.in_sight(check)):
            played.unseen.append(entry.id)
        if not entry.kind.startswith("spend/"):
            # A GM who overrides that refusal means to show that a member is missing.
            missed = [each for each in check.overruled if "is missing" in each]
            played.meant.extend([present, missed])
        if self._manner.is_open:
            played.meant.append(telling.figures(campaign, check))
        if self._manner.tells_all:
            played.meant.append(telling.outcome(campaign, check))

    def remember(self, played):
        self.past.append(played)
        self.future.clear()

    def turn_back(self, way):
        """Undo or redo one whole move."""
        source, target = (self.past, self.future) if way == "undo" else (self.future, self.past)
        target.append(source.pop())
        for _ in target[-1].entries:
            getattr(self.campaign, way)()

    def received(self):
        """An update goes out whenever one of these changes, so that too is alike in both twins."""
        campaign, told = self.campaign, self.campaign.read(told_so_far)
        posted, self._posts = self._posts, {each.key for each in told}
        view = campaign.player_view()
        found = {
            "the view": view,
            "the page": drawn(view, player_page_content),
            "the people": campaign.known_people(),
            "the recap": campaign.recap(RecapChoice(players=True, dice=True)),
            "Discord": [(each.text, "old" if each.key in posted else "new") for each in told],
        }
        for hero in set(HEROES) - self._manner.confided:
            found[f"{hero}'s seat"] = own = self._seats[hero].own_part()
            found[f"{hero}'s page"] = drawn(own, seat_page_content)
        return found

    def retold(self):
        """Other cuts of the same recap, which are compared only when the evening ends."""
        return {
            "the story": self.campaign.recap(RecapChoice(players=True, last_night=True)),
            "the export": recap(self.campaign, players=True).splitlines(),
        }


class Evening:
    """One seed's play. It dwells on two modules' moves, so that they build on one another.

    `played` counts each move and each kind of action, over all evenings. The rarest come first.
    """

    def __init__(self, seed, luck, played):
        self._chance, self._luck = random.Random(seed), luck
        manner = Manner(is_open=bool(seed % 2), tells_all=bool(seed // 2 % 2))
        self.tables = [Table(twin, manner) for twin in (0, 1)]
        self.story = [f"Seed {seed}: {manner}"]
        self._results = [table.results() for table in self.tables]
        self._played, self._tonight = played, Counter()
        self._themes = [THEMES[seed % len(THEMES)], self._chance.choice(THEMES)]

    def play(self, length):
        for move in gathered("DIFFERENCES"):
            if self._chance.random() < 2 / 3:
                self._played[move] += self.in_both(move)
        for table in self.tables:
            table.past.clear()
        while length:
            length -= self._next_move()
        self._expect_alike(*(table.retold() for table in self.tables))

    def _next_move(self):
        chance = self._chance
        [way] = chance.choices(["MOVES", "STAPLES", "SECRETS", "undo", "redo"], [22, 6, 5, 1, 1])
        if way in ("undo", "redo"):
            return self.turn_back(way)
        modules = MODULES if way == "STAPLES" else chance.choice([self._themes, MODULES])
        if not (found := gathered(way, modules)):
            return False
        so_far = self._played if modules is MODULES and way != "STAPLES" else self._tonight
        [move] = chance.choices(found, [1 / (1 + so_far[each]) ** 3 for each in found])
        is_played = self.in_one(move) if way == "SECRETS" else self.in_both(move)
        self._played[move] += is_played
        self._tonight[move] += is_played
        return is_played

    def _new_seed(self):
        self._luck.seed = self._chance.getrandbits(32)
        return self._luck.seed

    def in_both(self, move):
        seed, (first, second) = self._new_seed(), self.tables
        with suppress(NeverMindError), first.campaign.together(), second.campaign.together():
            both = [table.play(move, seed) for table in self.tables]
            if both[0].meant != both[1].meant or not any(each.steps for each in both):
                raise NeverMindError
            results = [table.results() for table in self.tables]
            if not self._agree(results, names_the_spy="Spy" in repr(both[0].steps)):
                raise NeverMindError
            self._played.update({getattr(step, "kind", "") for each in both for step in each.steps})
            return self._keep(both, results)
        return False

    def _agree(self, after, names_the_spy):
        """Whatever the move changed in either twin was alike in both before it, and still is."""
        before = self._results
        return all(
            before[0].get(key) == before[1].get(key) and after[0].get(key) == after[1].get(key)
            for old, new in zip(before, after, strict=True)
            for key in old.keys() | new.keys()
            if old.get(key) != new.get(key) and ("Spy" not in key or names_the_spy)
        )

    def in_one(self, move):
        twin, both = self._chance.randrange(2), [NOTHING, NOTHING]
        played = self.tables[twin].play(move, self._new_seed())
        both[twin] = played._replace(unseen=played.entries)
        return bool(played.steps) and self._keep(both)

    def _keep(self, both, results=None):
        for table, played in zip(self.tables, both, strict=True):
            table.remember(played)
        first, second = (", ".join(map(in_brief, each.steps)) or "nothing" for each in both)
        self.story.append(first if first == second else f"{first}  |  {second}")
        return self._compare([each.refusals for each in both], results)

    def turn_back(self, way):
        if not (self.tables[0].past if way == "undo" else self.tables[0].future):
            return False
        for table in self.tables:
            table.turn_back(way)
        self.story.append(way)
        return self._compare([[], []])

    def _compare(self, refusals, results=None):
        self._results = results or [table.results() for table in self.tables]
        first, second = (
            table.received() | {"a seat's refusal": refused}
            for table, refused in zip(self.tables, refusals, strict=True)
        )
        self._expect_alike(first, second)
        return True

    def _expect_alike(self, first, second):
        if first != second:
            found = differences(msgspec.to_builtins(first), msgspec.to_builtins(second))
            raise AssertionError("\n".join([*self.story, "The players can tell by:", *found]))


def in_brief(step):
    if callable(step):
        return f"Seat.{step.func.__name__}{step.args}"
    fields = ((each, getattr(step, each.name)) for each in msgspec.structs.fields(step))
    given = (
        f"{each.name}={value!r:.150}" for each, value in fields if value not in (each.default, {})
    )
    return f"{type(step).__name__}({', '.join(given)})"


def differences(first, second, place=""):
    if isinstance(first, dict) and isinstance(second, dict) and first.keys() == second.keys():
        for key in first:
            yield from differences(first[key], second[key], f"{place}/{key}")
    elif first != second and isinstance(first, list | tuple) and len(first) == len(second):
        for one, other in zip(first, second, strict=True):
            yield from differences(one, other, place)
    elif first != second and isinstance(first, list | tuple):
        own = [e for e in first if e not in second], [e for e in second if e not in first]
        yield f"{place}: {len(first)} with {own[0]}  |  {len(second)} with {own[1]}"
    elif first != second:
        yield f"{place}: {first!r}  |  {second!r}"
