"""Advice on asking: who should, with what offer, and when."""

from fractions import Fraction
from typing import Any, ClassVar

from msgspec.structs import asdict, replace

from parley.diplomacy import Deal
from parley.diplomacy.checks import taking_prohibitions
from parley.engine.answers import Answer, Curves, Grid, wanted_chance
from parley.engine.reports import Line
from parley.engine.requests import HouseChanges
from parley.errors import BadInputError, MissingStatError, Remedy
from parley.odds import Move, Policy, ask_or_befriend, chance_words, group_odds
from parley.odds.bargains import cheapest_deal
from parley.odds.wording import percent
from parley.rulesets.diplomacy.conversations import Conversation, facing
from parley.rulesets.diplomacy.facts import DealFacts, PolicyFacts
from parley.rulesets.diplomacy.pitches import BargainPitch, Numbers
from parley.storage.store import Store
from parley.table.house import HouseRules
from parley.table.prohibitions import enforce
from parley.table.words import counted
from parley.world import names


class AskOrBefriend(BargainPitch, frozen=True, kw_only=True):
    """Ask now, or befriend first? Here `take` is the most that the hero may take, if it helps."""

    kind: ClassVar[str] = "advise/bargain"
    facts: ClassVar[Any] = PolicyFacts
    scenes: int = 10
    numbers: Numbers | None = None
    house: HouseChanges = {}

    def answer(self, store: Store, house: HouseRules) -> Answer:
        if self.combat:
            raise BadInputError("There is no befriending in combat, so the only move is to ask.")
        talk = self.conversation(store, self.numbers)
        enforce(talk.aid_prohibitions(), force=False)
        policy = self._policy(talk, self.take, house)
        facts, lines = asdict(policy), []
        if self.take is None:
            facts["taking_5"] = (steady := self._policy(talk, 5, house)).best
            if steady.best > policy.best:
                lines.append(
                    Line(
                        "Take 5",
                        f"allowing it lifts the best chance to {chance_words(steady.best)}",
                    )
                )
        curve = Curves("Best chance, by scenes to spend", "scenes", {"accepted": policy.curve})
        return Answer(self._words(policy), facts, tuple(lines), (curve,))

    def _policy(self, talk: Conversation, take: int | None, house: HouseRules) -> Policy:
        npc = talk.only_npc
        return ask_or_befriend(
            talk.target(npc),
            replace(self.speaker(talk), take=take),
            self.scenes,
            friendship=talk.standings[npc.id].with_npc(npc),
            deal=Deal(self.deal),
            lie=self.lie(talk),
            house=house,
        )

    def _words(self, policy: Policy) -> str:
        scenes = counted(self.scenes, "scene")
        taking = f", taking {policy.first_take}" if policy.first_take else ""
        now, best = chance_words(policy.now), chance_words(policy.best)
        if policy.first_move is Move.ASK:
            return f"Ask now{taking}: {now}. Up to {scenes} of befriending would not better that."
        risk = (
            f"The risk of ending in a worse relationship is {chance_words(policy.risk)}."
            if policy.risk
            else "It runs no risk at all of ending in a worse relationship."
        )
        return (
            f"Befriend first{taking}: with up to {scenes} the chance is {best},"
            f" against {now} for asking now. {risk}"
        )


class WhoShouldAsk(BargainPitch, frozen=True, kw_only=True):
    """Every hero (or one) against the five deals, and the cheapest that reaches `chance`.

    Where a group's members each decide alone, the chance is that all accept.
    """

    kind: ClassVar[str] = "advise/deal"
    facts: ClassVar[Any] = DealFacts
    chance: str | float = "75%"
    numbers: Numbers | None = None
    house: HouseChanges = {}

    def answer(self, store: Store, house: HouseRules) -> Answer:
        wanted = wanted_chance(self.chance)
        table = {talk.hero.name: self._chances(talk, house) for talk in self._party(store)}
        cheapest = {hero: cheapest_deal(chances, wanted) for hero, chances in table.items()}
        reach = [
            (deal.modifier, table[hero][deal], hero, deal)
            for hero, deal in cheapest.items()
            if deal
        ]
        if reach:
            _, chance, hero, deal = max(reach, key=lambda each: each[:2])
            summary = f"{hero} should ask, and the deal can be {deal}: {chance_words(chance)}."
        else:
            hero, deal = max(table, key=lambda each: table[each][Deal.FANTASTIC]), Deal.FANTASTIC
            best = chance_words(table[hero][deal])
            summary = f"No deal reaches {percent(wanted)}. At best, {hero} has {best}."
        rows = [
            [name, *map(percent, chances.values()), cheapest[name] or "none"]
            for name, chances in table.items()
        ]
        heroes = [
            {"hero": name, "chances": table[name], "cheapest": cheapest[name]} for name in table
        ]
        facts = {"wanted": wanted, "heroes": heroes, "hero": hero, "deal": deal if reach else None}
        grid = Grid("Chance of acceptance", ["Hero", *Deal, f"For {percent(wanted)}"], rows)
        return Answer(summary, facts, figures=(grid,))

    def _party(self, store: Store) -> list[Conversation]:
        if self.numbers:
            return [self.conversation(store, self.numbers)]
        audience, heroes = self.addressed(store), names.heroes(store, self.hero or names.PARTY)
        party = [facing(store, hero, audience, self.aid) for hero in heroes if hero.plays_diplomacy]
        if not party:
            raise MissingStatError(
                "No hero has Diplomacy.",
                "Fill it in",
                remedy=Remedy("edit", asks=("name", "diplomacy")),
            )
        # A helper who turns out to be the one asking cannot also help.
        return [replace(s, helpers=tuple(h for h in s.helpers if h != s.hero)) for s in party]

    def _chances(self, talk: Conversation, house: HouseRules) -> dict[Deal, Fraction]:
        speaker, targets, lie = self.speaker(talk), talk.targets(self.combat), self.lie(talk)
        enforce(taking_prohibitions(speaker, self.combat), force=False)
        return {
            deal: group_odds(
                targets, speaker, deal=deal, lie=lie, combat=self.combat, house=house
            ).all
            for deal in Deal
        }
