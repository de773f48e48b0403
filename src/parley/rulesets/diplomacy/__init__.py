"""Diplomacy in a campaign: bargaining, befriending, reading, opposed checks and pleas in combat."""

from parley.engine.rule_sets import CheckKind, Family, Filing, RuleSet
from parley.lazy import lazy_imports
from parley.rulesets.diplomacy import motions

with lazy_imports(globals()):
    from parley.engine.seating import Seating
    from parley.rulesets.diplomacy.advice import AllAdvice, AskOrBefriend, WhoShouldAsk
    from parley.rulesets.diplomacy.bargain.action import Bargain
    from parley.rulesets.diplomacy.bargain.amended import after_amending
    from parley.rulesets.diplomacy.bargain.call import BargainCall
    from parley.rulesets.diplomacy.bargain.counter_offers import (
        CounterOffer,
        CounterOffers,
        OpenOffers,
        carry_offers,
        drop_offers,
        follow_telling,
    )
    from parley.rulesets.diplomacy.bargain.evidence import second_tries
    from parley.rulesets.diplomacy.bargain.odds import OddsOfBargain
    from parley.rulesets.diplomacy.bargain.opening import (
        MakeOffer,
        OfferReport,
        after_offer,
        offer_verdicts,
    )
    from parley.rulesets.diplomacy.bargain.outcome import (
        after_bargain,
        bargain_verdicts,
        headline,
        ways_to_tell,
    )
    from parley.rulesets.diplomacy.bargain.reopening import Reopen, SituationChanged
    from parley.rulesets.diplomacy.bargain.report import BargainReport
    from parley.rulesets.diplomacy.bargain.talks import (
        Breakdown,
        Offer,
        Proposal,
    )
    from parley.rulesets.diplomacy.befriend.action import Befriend, befriending_verdicts
    from parley.rulesets.diplomacy.befriend.call import BefriendingCall
    from parley.rulesets.diplomacy.befriend.odds import OddsOfBefriending
    from parley.rulesets.diplomacy.befriend.report import BefriendReport
    from parley.rulesets.diplomacy.combat import Fight, SetCombat, SetStance
    from parley.rulesets.diplomacy.conviction import (
        Conviction,
        ReadReport,
        SpendConviction,
        after_befriending,
        after_negotiation,
        after_reading,
    )
    from parley.rulesets.diplomacy.inferring import (
        infer_bargain,
        infer_befriending,
        infer_negotiation,
    )
    from parley.rulesets.diplomacy.motions.calling import MotionCall
    from parley.rulesets.diplomacy.opposed import (
        Negotiate,
        NegotiationCall,
        OddsOfNegotiation,
        OpposedReport,
        negotiation_verdicts,
    )
    from parley.rulesets.diplomacy.reading import OddsOfReading, Read, ReadingCall, reading_verdicts
    from parley.world.cast.seen_npcs import steps_to_tell
    from parley.world.characters import Withdrawn
    from parley.world.checks import Amended
    from parley.world.house_rules import HouseChanged
    from parley.world.people.readings import would_learn
    from parley.world.secrecy.sightings import OutcomeTold

RULES = RuleSet(
    "Diplomacy",
    rows={"proposals": Proposal, "offers": Offer, "breakdowns": Breakdown, "fights": Fight},
    actions=[
        Bargain,
        MakeOffer,
        CounterOffer,
        SituationChanged,
        Reopen,
        Befriend,
        Negotiate,
        Read,
        SpendConviction,
        SetCombat,
        SetStance,
    ],
    questions=[
        OddsOfBargain,
        OddsOfBefriending,
        OddsOfNegotiation,
        OddsOfReading,
        AskOrBefriend,
        WhoShouldAsk,
        AllAdvice,
    ],
    checks=[
        CheckKind(
            BargainReport, bargain_verdicts, after_bargain, headline, ways_to_tell, infer_bargain
        ),
        CheckKind(
            BefriendReport,
            befriending_verdicts,
            after_befriending,
            infer=infer_befriending,
            brings=steps_to_tell,
        ),
        CheckKind(OpposedReport, negotiation_verdicts, after_negotiation, infer=infer_negotiation),
        CheckKind(ReadReport, reading_verdicts, after_reading, brings=would_learn),
        CheckKind(OfferReport, offer_verdicts, after_offer),
    ],
    tellables={"offers": OpenOffers},
    listeners={
        Amended: after_amending,
        OutcomeTold: follow_telling,
        Withdrawn: drop_offers,
        HouseChanged: carry_offers,
    },
    after_changing={"facts": second_tries},
    parts=[motions.RULES],
    seating=lambda: Seating(
        calls=[BargainCall(), BefriendingCall(), NegotiationCall(), MotionCall(), ReadingCall()],
        points=[Conviction()],
        offers=[CounterOffers()],
    ),
    filing=Filing(
        [
            Family(
                "bargains",
                ("bargain", "offer", "counter", "changed", "reopen", "hostile"),
                rerolls=True,
            ),
            Family("befriending", ("befriend",), rerolls=True),
            Family("negotiations", ("negotiate",), rerolls=True),
        ],
        rerolls=["spend/conviction"],
        play=["counter"],
    ),
)
