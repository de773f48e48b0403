"""A campaign: characters, relationships, clocks and the journal, in one SQLite file.

Changes are actions, given to `Campaign.play`. Odds and advice are questions, for `Campaign.ask`.
"""

from parley.lazy import lazy_exports

with lazy_exports(globals()):
    from parley.campaign.campaign import Campaign, add_rule_set
    from parley.campaign.seats import Seat
    from parley.engine.answers import Answer
    from parley.engine.entries import Entry
    from parley.engine.follow_ups import Step
    from parley.engine.reports import CheckReport, Line, Report, Tone, Who, plain
    from parley.engine.rule_sets import RuleSet
    from parley.engine.turn import Actor
    from parley.rulesets.diplomacy.advice import AllAdvice, AskOrBefriend, WhoShouldAsk
    from parley.rulesets.diplomacy.bargain.action import Bargain
    from parley.rulesets.diplomacy.bargain.counter_offers import CounterOffer
    from parley.rulesets.diplomacy.bargain.odds import OddsOfBargain
    from parley.rulesets.diplomacy.bargain.opening import MakeOffer, OfferReport
    from parley.rulesets.diplomacy.bargain.reopening import Reopen, SituationChanged
    from parley.rulesets.diplomacy.bargain.report import BargainReport, Reply
    from parley.rulesets.diplomacy.befriend.action import Befriend
    from parley.rulesets.diplomacy.befriend.odds import OddsOfBefriending
    from parley.rulesets.diplomacy.befriend.report import BefriendReport
    from parley.rulesets.diplomacy.combat import SetCombat, SetStance
    from parley.rulesets.diplomacy.conviction import ReadReport, SpendConviction
    from parley.rulesets.diplomacy.motions.actions import (
        CloseMotion,
        EditMotion,
        MotionReport,
        OpenMotion,
        SetVote,
    )
    from parley.rulesets.diplomacy.motions.calling import CallMotion, CallReport, OddsOfMotion
    from parley.rulesets.diplomacy.motions.cards import ShowMotion
    from parley.rulesets.diplomacy.motions.secrets import AnnounceMotion, HideMotion, TellVote
    from parley.rulesets.diplomacy.opposed import Negotiate, OddsOfNegotiation, OpposedReport
    from parley.rulesets.diplomacy.reading import OddsOfReading, Read
    from parley.rulesets.social_combat.cards import ClockCard
    from parley.rulesets.social_combat.changing import AbandonClock, RewardWin, SetClock
    from parley.rulesets.social_combat.downtime import (
        DowntimeCard,
        EndDowntime,
        SkipWindow,
        StartDowntime,
    )
    from parley.rulesets.social_combat.odds import HowBigAClock, OddsOfClock, WhichApproach
    from parley.rulesets.social_combat.race_odds import OddsOfRace
    from parley.rulesets.social_combat.reading import OddsOfReadingOnD6, ReadOnD6
    from parley.rulesets.social_combat.reports import ClockReport, ReadOnD6Report, TryReport
    from parley.rulesets.social_combat.secrets import RevealClock
    from parley.rulesets.social_combat.starting import StartClock, StartDebate
    from parley.rulesets.social_combat.trying import SpendFate, TryClock
    from parley.storage.backups import LaterBackup, later_backup, set_aside_later_backups
    from parley.views.characters import Card, Profile
    from parley.views.journal import JournalFilter
    from parley.views.people import KnownPerson
    from parley.views.players import PlayerView
    from parley.views.recaps.shapes import Recap, RecapChoice
    from parley.views.seats import SeatView
    from parley.views.status import Status
    from parley.world.calls.cards import CallCard
    from parley.world.calls.preparing import (
        AllowTypedDice,
        AskCall,
        CallSaved,
        EditCall,
        MakeCall,
        Propose,
        WithdrawCall,
    )
    from parley.world.calls.rolling import PlayCall, RollPart
    from parley.world.cast.editing import Add, CharacterReport, Edit, Refill, Remove
    from parley.world.cast.relationships import (
        AddReason,
        EditReason,
        Relate,
        StrikeReason,
        TurnHostile,
    )
    from parley.world.cast.retiring import Retire, RevealRetirement, Unretire
    from parley.world.cast.revealing import RevealNpc, RevealRelationship
    from parley.world.corrections.action import Correct
    from parley.world.factions.deeds import Deed, DeedReport, PreviewDeed
    from parley.world.factions.editing import (
        AddGroup,
        EditGroup,
        GroupReport,
        JoinGroup,
        LeaveGroup,
        RemoveGroup,
        RenameGroup,
        SaveGroup,
        TieGroups,
    )
    from parley.world.factions.past_deeds import CatchUp
    from parley.world.factions.secrets import RevealGroup, RevealMembers, RevealTie
    from parley.world.groups import GroupCard
    from parley.world.house_rules import ChangeSettings, SetHouseRules
    from parley.world.importing.action import Difference, Import, ImportReport
    from parley.world.people.facts import AddFact, EditFact, FactCard, RemoveFact, RevealFact
    from parley.world.people.masks import AddMask, RemoveMask, Unmask
    from parley.world.presence import Enter, Exit
    from parley.world.secrecy.untold import Announce, Untold
    from parley.world.story.cards import LieCard, PromiseCard
    from parley.world.story.lies import ExposeLie
    from parley.world.story.promises import (
        AddPromise,
        BreakPromise,
        EditPromise,
        KeepPromise,
        PromiseReport,
        ReleasePromise,
        ShowPromise,
    )
    from parley.world.timeline import Advance, NewScene, Note, RevealNote, TimeReport

__all__ = [
    "AbandonClock",
    "Actor",
    "Add",
    "AddFact",
    "AddGroup",
    "AddMask",
    "AddPromise",
    "AddReason",
    "Advance",
    "AllAdvice",
    "AllowTypedDice",
    "Announce",
    "AnnounceMotion",
    "Answer",
    "AskCall",
    "AskOrBefriend",
    "Bargain",
    "BargainReport",
    "Befriend",
    "BefriendReport",
    "BreakPromise",
    "CallCard",
    "CallMotion",
    "CallReport",
    "CallSaved",
    "Campaign",
    "Card",
    "CatchUp",
    "ChangeSettings",
    "CharacterReport",
    "CheckReport",
    "ClockCard",
    "ClockReport",
    "CloseMotion",
    "Correct",
    "CounterOffer",
    "Deed",
    "DeedReport",
    "Difference",
    "DowntimeCard",
    "Edit",
    "EditCall",
    "EditFact",
    "EditGroup",
    "EditMotion",
    "EditPromise",
    "EditReason",
    "EndDowntime",
    "Enter",
    "Entry",
    "Exit",
    "ExposeLie",
    "FactCard",
    "GroupCard",
    "GroupReport",
    "HideMotion",
    "HowBigAClock",
    "Import",
    "ImportReport",
    "JoinGroup",
    "JournalFilter",
    "KeepPromise",
    "KnownPerson",
    "LaterBackup",
    "LeaveGroup",
    "LieCard",
    "Line",
    "MakeCall",
    "MakeOffer",
    "MotionReport",
    "Negotiate",
    "NewScene",
    "Note",
    "OddsOfBargain",
    "OddsOfBefriending",
    "OddsOfClock",
    "OddsOfMotion",
    "OddsOfNegotiation",
    "OddsOfRace",
    "OddsOfReading",
    "OddsOfReadingOnD6",
    "OfferReport",
    "OpenMotion",
    "OpposedReport",
    "PlayCall",
    "PlayerView",
    "PreviewDeed",
    "Profile",
    "PromiseCard",
    "PromiseReport",
    "Propose",
    "Read",
    "ReadOnD6",
    "ReadOnD6Report",
    "ReadReport",
    "Recap",
    "RecapChoice",
    "Refill",
    "Relate",
    "ReleasePromise",
    "Remove",
    "RemoveFact",
    "RemoveGroup",
    "RemoveMask",
    "RenameGroup",
    "Reopen",
    "Reply",
    "Report",
    "Retire",
    "RevealClock",
    "RevealFact",
    "RevealGroup",
    "RevealMembers",
    "RevealNote",
    "RevealNpc",
    "RevealRelationship",
    "RevealRetirement",
    "RevealTie",
    "RewardWin",
    "RollPart",
    "RuleSet",
    "SaveGroup",
    "Seat",
    "SeatView",
    "SetClock",
    "SetCombat",
    "SetHouseRules",
    "SetStance",
    "SetVote",
    "ShowMotion",
    "ShowPromise",
    "SituationChanged",
    "SkipWindow",
    "SpendConviction",
    "SpendFate",
    "StartClock",
    "StartDebate",
    "StartDowntime",
    "Status",
    "Step",
    "StrikeReason",
    "TellVote",
    "TieGroups",
    "TimeReport",
    "Tone",
    "TryClock",
    "TryReport",
    "TurnHostile",
    "Unmask",
    "Unretire",
    "Untold",
    "WhichApproach",
    "Who",
    "WhoShouldAsk",
    "WithdrawCall",
    "add_rule_set",
    "later_backup",
    "plain",
    "set_aside_later_backups",
]
