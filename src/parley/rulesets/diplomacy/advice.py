"""Advice on asking: who should, with what offer, and when."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, ClassVar, NotRequired, TypedDict, TypeVar

from msgspec.structs import asdict, replace

from parley.diplomacy.checks import Speaker, taking_prohibitions
from parley.engine.answers import Answer, Curves, Grid, wanted_chance
from parley.engine.reports import Line
from parley.engine.requests import HouseChanges, Request
from parley.errors import BadInputError, LimitError, MissingStatError, Remedy, enforce
from parley.odds import Move, Policy, ask_or_befriend, chance_words
from parley.odds.bargains import chances_by_deal, cheapest_deal
from parley.odds.outline import Outline
from parley.odds.wording import percent
from parley.rulesets.diplomacy.bargain.action import BargainPitch
from parley.rulesets.diplomacy.bargain.talks import closed_words
from parley.rulesets.diplomacy.befriend.odds import BefriendingFacts, OddsOfBefriending
from parley.rulesets.diplomacy.befriend.report import USUAL_SCENES, Approach, courtship
from parley.rulesets.diplomacy.combat import is_fighting
from parley.rulesets.diplomacy.conversation import Conversation, Numbers, facing
from parley.rulesets.diplomacy.wording import a_deal
from parley.storage.store import Store
from parley.table import HouseRules, Ladder
from parley.table.words import counted
from parley.world import names

R = TypeVar("R", bound=Request)
# Each hero's chance on each deal.
Chances = dict[str, dict[str, Fraction]]
# The least gain in chance that is worth waiting for: one face of the d20.
WORTH_WAITING = Fraction(1, 20)
_WORTH_WORDS = f"{WORTH_WAITING * 100} points"


class PolicyFacts(TypedDict):
    """`first_move` leads to the `best` chance. It is `advised` only for a gain that matters."""

    advised: Move
    now: Fraction
    best: Fraction
    risk: Fraction
    first_move: Move
    first_take: int | None
    curve: list[float]
    plan: Outline
    taking_5: NotRequired[Fraction]


class HeroChances(TypedDict):
    """`takes` has the 5 or 10 that a chance depends on, by deal. The others are by rolling."""

    hero: str
    chances: dict[str, Fraction]
    takes: dict[str, int]
    cheapest: str | None


class DealFacts(TypedDict):
    wanted: Fraction
    heroes: list[HeroChances]
    hero: str
    deal: str | None


class AdviceFacts(TypedDict):
    """The last two are for one NPC, out of combat."""

    deal: DealFacts
    bargain: NotRequired[PolicyFacts]
    befriend: NotRequired[BefriendingFacts]


class AskOrBefriend(BargainPitch, frozen=True, kw_only=True):
    """Ask now, or befriend first? Here `take` is the most that the hero may take, if it helps."""

    kind: ClassVar[str] = "advise/bargain"
    facts: ClassVar[Any] = PolicyFacts
    scenes: int = USUAL_SCENES
    numbers: Numbers | None = None
    house: HouseChanges = {}

    def answer(self, store: Store, house: HouseRules) -> Answer:
        talk = self.conversation(store, self.numbers, house)
        if self.in_combat(store, talk):
            raise BadInputError("There is no befriending in combat, so the only move is to ask.")
        enforce(talk.aid_prohibitions(), force=False)
        enforce(taking_prohibitions(self.speaker(talk), False, house), force=False)
        policy = self._policy(talk, self.take)
        waits = policy.best - policy.now >= WORTH_WAITING
        advised = policy if waits else self._policy(talk, self.take, scenes=0)
        facts = asdict(policy) | {"advised": advised.first_move}
        lines = [Line("Plan", " ".join(policy.plan.sentences))] if waits else []
        if waits and not self.is_lying:
            lines.append(Line("Reminder", self._reminder_words(house)))
        if self.take is None and house.take_5:
            facts["taking_5"] = steady = self._policy(talk, 5).best
            if steady - advised.best >= WORTH_WAITING:
                lifted = f"allowing it lifts the best chance to {chance_words(steady)}"
                lines.append(Line("Take 5", lifted))
        curve = Curves("Best chance, by scenes to spend", "scenes", {"accepted": policy.curve})
        summary = self._words(policy, advised, closed_words(store, talk.audience.npcs))
        return Answer(summary, facts, tuple(lines), (curve,))

    def _policy(self, talk: Conversation, take: int | None, scenes: int | None = None) -> Policy:
        npc = talk.only_npc
        return ask_or_befriend(
            talk.target(npc),
            replace(self.speaker(talk), take=take),
            self.scenes if scenes is None else scenes,
            friendship=talk.friendship(npc),
            deal=talk.house.deal_ladder.read(self.deal),
            lie=self.lie(talk),
            house=talk.house,
        )

    def _reminder_words(self, house: HouseRules) -> str:
        aim = [f"toward {a_deal(house.deal_ladder.read(self.deal))}"]
        aim += [f"{counted(self.scenes, 'scene')} left"]
        aim += [f"may take {self.take}"] if self.take else []
        return f"Befriend says when to stop, if its first try is told: {', '.join(aim)}."

    def _words(self, policy: Policy, advised: Policy, closed: str) -> str:
        scenes = counted(self.scenes, "scene")
        now, best = chance_words(policy.now), chance_words(policy.best)
        risk = f"the risk of ending in a worse relationship is {chance_words(policy.risk)}"
        if not policy.risk:
            risk = "there is no risk of ending in a worse relationship"
        if advised.first_move is Move.BEFRIEND:
            taking = f", taking {policy.first_take}" if policy.first_take else ""
            words = (
                f"Befriend first{taking}: with up to {scenes} the chance is {best}, against {now}"
                f" for asking {'at once' if closed else 'now'}. If you keep to the plan, {risk}."
            )
        elif not policy.best:
            words = f"Asking has no chance, at once or after up to {scenes} of befriending."
        else:
            move = "Then ask at once" if closed else "Ask now"
            how = _condition(advised.first_take, self.take)
            words = f"{move}{how}: {now}." if policy.now else "Asking at once has no chance."
            words += f" Up to {scenes} of befriending would"
            if policy.best == policy.now:
                words += " not better that."
            else:
                words += f" lift that only to {percent(policy.best)}, and {risk}."
                words += f" A gain of under {_WORTH_WORDS} is not worth the wait."
        return f"{closed} {words}".strip()


def _condition(take: int | None, may_take: int | None) -> str:
    """How a chance is had, where the hero has a choice."""
    if take:
        return f", taking {take}"
    return f", rolling rather than taking {may_take}" if may_take else ""


def _ways(speaker: Speaker, house: HouseRules) -> list[Speaker]:
    """Rolling, and then each take up to the speaker's: in advice, a take is never a must."""
    takes = [take for take in house.takes if take <= (speaker.take or 0)]
    return [replace(speaker, take=take) for take in (None, *takes)]


class WhoShouldAsk(BargainPitch, frozen=True, kw_only=True):
    """Every hero (or one) against every deal, and the cheapest that reaches `chance`.

    Where a group's members each decide alone, the chance is that all accept. `take` is the most
    that a hero may take, if it helps.
    """

    kind: ClassVar[str] = "advise/deal"
    facts: ClassVar[Any] = DealFacts
    chance: str | float = "75%"
    numbers: Numbers | None = None
    house: HouseChanges = {}

    def answer(self, store: Store, house: HouseRules) -> Answer:
        wanted, deals = wanted_chance(self.chance), house.deal_ladder
        party = self._party(store, house)
        combat = self.in_combat(store, party[0])
        table: Chances = {}
        takes: dict[str, dict[str, int]] = {}
        for talk in party:
            table[talk.hero.name], takes[talk.hero.name] = self._chances(talk, combat)
        cheapest = {hero: cheapest_deal(chances, wanted, house) for hero, chances in table.items()}
        hero, deal = _best_asker(table, cheapest, deals)
        if deal:
            chance = chance_words(table[hero][deal])
            how = _condition(takes[hero].get(deal), self.take)
            summary = f"{hero} should ask, and {_deal_needed(deal, deals)}: {chance}{how}."
        else:
            best = chance_words(table[hero][deals.easiest])
            how = _condition(takes[hero].get(deals.easiest), self.take)
            summary = f"No deal reaches {percent(wanted)}. At best, {hero} has {best}{how}."
        if closed := closed_words(store, party[0].audience.npcs, combat):
            summary = f"{closed} After that: {summary}"

        def cell(name: str, deal: str) -> str:
            return percent(table[name][deal]) + _condition(takes[name].get(deal), None)

        rows = [
            [name, *(cell(name, deal) for deal in deals), cheapest[name] or "none"]
            for name in table
        ]
        heroes = [
            {"hero": name, "chances": table[name], "takes": takes[name], "cheapest": cheapest[name]}
            for name in table
        ]
        facts = {"wanted": wanted, "heroes": heroes, "hero": hero, "deal": deal}
        grid = Grid("Chance of acceptance", ["Hero", *deals, f"For {percent(wanted)}"], rows)
        return Answer(summary, facts, figures=(grid,))

    def _party(self, store: Store, house: HouseRules) -> list[Conversation]:
        if self.numbers:
            return [self.conversation(store, self.numbers, house)]
        audience, party = self.addressed(store), []
        for hero in names.heroes(store, self.hero or names.PARTY):
            if hero.plays_diplomacy:
                talk = facing(store, hero, audience, self.aid, house)
                # A helper who turns out to be the one asking cannot also help.
                helpers = tuple(helper for helper in talk.helpers if helper != hero)
                party.append(replace(talk, helpers=helpers))
        if not party:
            raise MissingStatError(
                "No hero has Diplomacy.",
                "Fill it in",
                remedy=Remedy("edit", asks=("name", "diplomacy")),
            )
        return party

    def _chances(
        self, talk: Conversation, combat: bool
    ) -> tuple[dict[str, Fraction], dict[str, int]]:
        house = talk.house
        speaker, targets, lie = self.speaker(talk), talk.targets(combat), self.lie(talk)
        enforce(taking_prohibitions(speaker, combat, house), force=False)
        best: dict[str, Fraction] = {}
        takes = {}
        for way in _ways(speaker, house):
            chances = chances_by_deal(targets, way, lie=lie, combat=combat, house=house)
            for deal, chance in chances.items():
                if way.take is None:
                    best[deal] = chance
                elif chance > best[deal]:
                    best[deal], takes[deal] = chance, way.take
        return best, takes


def _best_asker(
    table: Chances, cheapest: dict[str, str | None], deals: Ladder
) -> tuple[str, str | None]:
    """The hero who can give the least away or, if no deal will do, who has the best chance."""
    able = {hero: deal for hero, deal in cheapest.items() if deal}
    if not able:
        return max(table, key=lambda hero: table[hero][deals.easiest]), None
    best = max(able, key=lambda hero: (deals.index(able[hero]), table[hero][able[hero]]))
    return best, able[best]


def _deal_needed(deal: str, deals: Ladder) -> str:
    if deal == deals.hardest:
        return f"any deal will do, even {a_deal(deal)}"
    return f"the deal must be {deal}" + ("" if deal == deals.easiest else " or better")


class AllAdvice(BargainPitch, frozen=True, kw_only=True):
    """Who should ask, whether to befriend first, and where that leads, for one hero and deal."""

    kind: ClassVar[str] = "advise/all"
    facts: ClassVar[Any] = AdviceFacts
    chance: str | float = "75%"
    scenes: int = USUAL_SCENES
    house: HouseChanges = {}

    def answer(self, store: Store, house: HouseRules) -> Answer:
        talk = self.conversation(store, house=house)
        hero, deal = talk.hero.name, house.deal_ladder.read(self.deal)
        talk.hero.need("diplomacy")
        who = self._as(WhoShouldAsk, hero="").answer(store, house)
        own = next(each for each in who.facts["heroes"] if each["hero"] == hero)
        facts, parts = {"deal": who.facts}, {"Who should ask, and what must we offer?": who}
        fighting = self.in_combat(store, talk) or is_fighting(store, talk.audience.npcs)
        if len(talk.audience.npcs) == 1 and not fighting:
            # The plan befriends on the neutral deal, and the deal chosen is the one asked for.
            take = self._take_to_befriend(talk)
            tries = self._as(
                OddsOfBefriending, deal=None, take=take, toward=deal, may_take=self.take
            )
            every_scene = f"in every scene{_condition(take, self.take)}"
            questions: dict[str, tuple[str, Callable[[Store, HouseRules], Answer]]] = {
                "bargain": (
                    f"Should {hero} ask now, or befriend first?",
                    self._as(AskOrBefriend).answer,
                ),
                "befriend": (f"What if {hero} befriends {every_scene}?", tries.answer),
            }
            for key, (title, answer) in questions.items():
                try:
                    parts[title] = answer(store, house)
                    facts[key] = parts[title].facts
                except LimitError as error:
                    parts[title] = Answer(str(error), {})
        chance, how = (
            chance_words(own["chances"][deal]),
            _condition(own["takes"].get(deal), self.take),
        )
        return Answer(f"{hero} with {a_deal(deal)} has {chance}{how}.", facts, parts=parts)

    def _take_to_befriend(self, talk: Conversation) -> int | None:
        """Whichever way is likeliest to raise the relationship before it falls."""
        if not self.take:
            return None
        even = talk.house.deal_ladder.read(None)

        def rises(way: Speaker) -> Fraction:
            return courtship(talk, Approach(way, even, None)).next_change().up

        return max(_ways(self.speaker(talk), talk.house), key=rises).take

    def _as(self, question: type[R], **changes: object) -> R:
        """Another question, with all the fields that it shares with this one."""
        shared = {k: v for k, v in asdict(self).items() if k in question.__struct_fields__}
        return question(**shared | changes)
