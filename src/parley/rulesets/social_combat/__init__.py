"""Social Combat in a campaign: defenses, clocks and the tries that move them."""

from parley.engine.rule_sets import CheckKind, RuleSet
from parley.rulesets.social_combat.clocks import (
    AbandonClock,
    SetClock,
    StartClock,
    abandon_clocks,
    window_lines,
)
from parley.rulesets.social_combat.fate import SpendFate
from parley.rulesets.social_combat.follow_ups import after_try, verdicts_of_try
from parley.rulesets.social_combat.odds import HowBigAClock, OddsOfClock, WhichApproach
from parley.rulesets.social_combat.reports import TryReport
from parley.rulesets.social_combat.rows import SavedClock
from parley.rulesets.social_combat.secrets import RevealClock, show_held_clock
from parley.rulesets.social_combat.trying import TryClock
from parley.world.characters import Withdrawn
from parley.world.sightings import Announced
from parley.world.timeline.scenes import TimeMovedOn

RULES = RuleSet(
    "Social Combat",
    rows=[SavedClock],
    actions=[StartClock, TryClock, SetClock, AbandonClock, RevealClock, SpendFate],
    questions=[OddsOfClock, WhichApproach, HowBigAClock],
    checks=[CheckKind(TryReport, verdicts_of_try, after_try)],
    listeners={Withdrawn: abandon_clocks, Announced: show_held_clock, TimeMovedOn: window_lines},
)
