"""What one player's seat is shown besides the table's view, built from allowed fields only.

Each `id` is made of what that seat has already seen, so it tells nothing.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from parley.engine.reports import Die
from parley.engine.seating import OfferKind, Opening
from parley.rulesets import RULEBOOK
from parley.storage.rows import above, holding
from parley.storage.store import Store
from parley.table.words import listed
from parley.views.players import PlayerView, player_view
from parley.world.calls.points import Chance, OwnCheck, chance_to_spend, latest_seen_check
from parley.world.calls.preparing import MOST_WAITING, proposals_of
from parley.world.calls.rolling import dice_against
from parley.world.calls.rows import Call, CallState, Share, seat_rules, ticket_for
from parley.world.calls.stored_checks import body_of, kind_of, read_check
from parley.world.cast.secrets import SeenHero, seen_hero
from parley.world.cast.seen_npcs import Relationships, SeenNpc
from parley.world.characters import Character
from parley.world.checks import check_at
from parley.world.secrecy.known import Known
from parley.world.secrecy.points import points_as_seen
from parley.world.secrecy.rolls import SeenRoll, seen_rolls, titled
from parley.world.secrecy.sightings import Sighting, sightings_of
from parley.world.secrecy.tellable import tellables


class SeenCall(Struct, frozen=True):
    """A check that this hero is asked to roll, or has `rolled` while others have yet to.

    `helping` names the hero whom it aids. `typed` says which dice the player may type, and is
    empty where they may not. `dice` names each of them. `faces` are the hero's own, and `gave`
    says what a helper's added, unless the call is `blind`.
    """

    id: str
    what: str
    npcs: tuple[str, ...]
    say: str
    bonus: str
    helping: str
    sides: int
    typed: str
    blind: bool
    rolled: bool
    faces: tuple[Die, ...]
    waiting: tuple[str, ...]
    dice: tuple[str, ...]
    gave: str

    @property
    def title(self) -> str:
        return titled(self.what, self.npcs)


class SeenOffer(Struct, frozen=True):
    """`terms` are what the NPCs want. An NPC's own offer has an `opening`, and can be haggled."""

    id: str
    npcs: tuple[str, ...]
    terms: str
    opening: Opening | None = None


class SeenSpend(Struct, frozen=True):
    """A point that can be spent on the hero's latest check, and how many are `left`.

    `rolls` are that check's, which may be older than one that the hero has since helped with.
    """

    id: str
    pool: str
    effect: str
    left: int
    rolls: tuple[SeenRoll, ...]


class SeenProposal(Struct, frozen=True):
    """One that is `dismissed` stays until the scene ends."""

    npc: str
    text: str
    dismissed: bool = False


class SeatPart(Struct, frozen=True, kw_only=True):
    """`latest` is the last check that the hero made or aided, and `aid` their die in the second.

    `people` are those to whom the hero can propose something, and `votes` the topics of
    the open votes that the players know of. `played` is the id of the last
    of this seat's calls that was rolled, by anyone. `gave` says what the `aid` added. `sheet` has
    the points as this seat counts them. `facing` are the NPCs of the first call or offer.
    """

    hero: str
    calls: tuple[SeenCall, ...]
    offers: tuple[SeenOffer, ...]
    spend: SeenSpend | None
    latest: tuple[SeenRoll, ...]
    aid: tuple[Die, ...]
    proposals: tuple[SeenProposal, ...]
    people: tuple[str, ...]
    played: str
    scene: int
    gave: str
    sheet: SeenHero
    facing: tuple[SeenNpc, ...]
    votes: tuple[str, ...]


class SeatView(PlayerView, frozen=True, kw_only=True):
    """The table's view, and the fields of a `SeatPart`: a Struct can have only one parent."""

    hero: str
    calls: tuple[SeenCall, ...]
    offers: tuple[SeenOffer, ...]
    spend: SeenSpend | None
    latest: tuple[SeenRoll, ...]
    aid: tuple[Die, ...]
    proposals: tuple[SeenProposal, ...]
    people: tuple[str, ...]
    played: str
    scene: int
    gave: str
    sheet: SeenHero
    facing: tuple[SeenNpc, ...]
    votes: tuple[str, ...]


def seat_view(store: Store, hero: int) -> SeatView:
    return SeatView(**asdict(player_view(store, RULEBOOK)), **asdict(Chair(store, hero).part()))


class Chair:
    """One hero's place at the table. What stands behind each id never leaves the server."""

    def __init__(self, store: Store, hero: int) -> None:
        self._store, self.hero = store, store.get(Character, hero)
        self._known = Known(store)
        # The seat of a hero who is known to have left play can only watch.
        self.in_play = hero in self._known.heroes

    def part(self) -> SeatPart:
        own = latest_seen_check(self._store, RULEBOOK, self.hero.id)
        latest, aid, gave = self._latest(own)
        calls = tuple(self._seen_call(call, share) for call, share in self.calls())
        offers = tuple(offer for offer, _, _ in self.offers())
        spend = self.spend(own)
        return SeatPart(
            hero=self.hero.name,
            calls=calls,
            offers=offers,
            spend=spend[0] if spend else None,
            latest=latest,
            aid=aid,
            proposals=self._proposals(),
            people=tuple(n.name for n in self.people() if self._known.taken_for(n.id) == n.id),
            played=self.last_played(),
            scene=self._known.settings.now.scene,
            gave=gave,
            sheet=self._sheet(),
            facing=self._facing(calls, offers),
            votes=self._open_votes(),
        )

    def _open_votes(self) -> tuple[str, ...]:
        seen = (
            each for kind in tellables(RULEBOOK, ["motions"]) for each in kind.seen(self._known)
        )
        return tuple(dict.fromkeys(each.about for each in seen if each.state == "open"))

    def _sheet(self) -> SeenHero:
        seen = seen_hero(self._known, self.hero)
        pools = [pool for pool in ("conviction", "fate") if getattr(seen, pool) is not None]
        own = {pool: points_as_seen(self._known, self.hero, pool, own_seat=True) for pool in pools}
        return replace(seen, **own)

    def _facing(
        self, calls: Sequence[SeenCall], offers: Sequence[SeenOffer]
    ) -> tuple[SeenNpc, ...]:
        asked: list[SeenCall | SeenOffer] = [*sorted(calls, key=lambda call: call.rolled), *offers]
        known = Relationships().seen(self._known) if asked else ()
        return tuple(npc for npc in known if set(npc.names).intersection(asked[0].npcs))

    def last_played(self) -> str:
        calls = self._store.each(Call, played=above(0), order="-played")
        shares = (call.share_of(self.hero.id) for call in calls)
        return next((share.ticket for share in shares if share), "")

    def _proposals(self) -> tuple[SeenProposal, ...]:
        store, hero = self._store, self.hero.id
        dismissed = store.find(Call, dismissed=store.settings.now.scene, proposer=hero)
        return tuple(
            SeenProposal(self._known.name(call.proposed_to), call.proposal, bool(call.dismissed))
            for call in (*dismissed[-MOST_WAITING:], *proposals_of(store, hero))
            if call.proposed_to
        )

    def _rolls(self, sightings: list[Sighting]) -> tuple[SeenRoll, ...]:
        return seen_rolls(self._known, sightings, seat=self.hero.id)

    def people(self) -> list[Character]:
        npcs = self._known.npcs.values() if self.in_play else ()
        return [npc for npc in npcs if not npc.retired_as_seen]

    def calls(self) -> list[tuple[Call, Share]]:
        """In the order in which they were asked, since their numbers tell when they were made."""
        asked = self._store.find(Call, state=CallState.ASKED) if self.in_play else []
        own = [(call, share) for call in asked if (share := call.share_of(self.hero.id))]
        return sorted(own, key=lambda pair: pair[1].place)

    def offers(self) -> Iterator[tuple[SeenOffer, OfferKind, int]]:
        """Each with its kind and its sighting."""
        present, alike = {npc.id for npc in self.people()}, Counter[object]()
        for kind in RULEBOOK.offers:
            for offer in kind.heard(self._store, self.hero.id):
                if present.intersection(offer.npcs):
                    npcs = self._known.names(offer.npcs)
                    seen = self.hero.name, npcs, offer.terms, offer.dice, repr(offer.opening)
                    alike[seen] += 1
                    ticket = ticket_for(seen, alike[seen])
                    yield SeenOffer(ticket, npcs, offer.terms, offer.opening), kind, offer.sighting

    def spend(self, own: OwnCheck | None) -> tuple[SeenSpend, Chance] | None:
        chance = chance_to_spend(self._store, RULEBOOK, self.hero, own) if self.in_play else None
        if not (own and chance):
            return None
        left = points_as_seen(self._known, self.hero, chance.kind.pool, own_seat=True)
        rolls = self._rolls(own.sightings)
        ticket = ticket_for(self.hero.name, [(roll.scene, roll.dice) for roll in rolls], left)
        return SeenSpend(ticket, chance.kind.title, chance.effect, left, rolls), chance

    def _seen_call(self, call: Call, share: Share) -> SeenCall:
        store, kind, part = self._store, kind_of(RULEBOOK, call), share.part
        leads = tuple(each.part.hero for each in call.shares if not each.part.helps)
        check = read_check(kind, body_of(store, kind, call))
        typed, dice = self._dice_to_type(call, share, check)
        return SeenCall(
            id=share.ticket,
            what=call.what,
            npcs=self._known.names(self._known.in_sight(call.seen)),
            say=call.say or (call.proposal if call.proposer == part.hero else ""),
            bonus=kind.bonus(store, check, part),
            helping=listed(self._known.names(leads)) if part.helps else "",
            sides=part.sides,
            typed=typed,
            dice=dice,
            gave="" if call.blind else share.gave,
            blind=call.blind,
            rolled=share.faces is not None,
            faces=_faces(call, share),
            waiting=self._known.names(
                tuple(each.part.hero for each in call.unrolled if each != share)
            ),
        )

    def may_type(self, call: Call, share: Share) -> bool:
        return seat_rules(self._store).typed_dice and bool(share.part.sides) and not call.blind

    def _dice_to_type(self, call: Call, share: Share, check: Any) -> tuple[str, tuple[str, ...]]:
        """In a few words, and one by one."""
        if not self.may_type(call, share):
            return "", ()
        die = f"d{share.part.sides}"
        against = [self._known.name(n) for n in dice_against(self._store, call, share)]
        if len(against) > 1:
            each = tuple(f"{die} for {name}" for name in against)
            return f"{die} against each of {listed(against)}", each
        count = kind_of(RULEBOOK, call).dice_to_start(self._store, check)
        if count > 1:
            return f"{count}{die}", tuple(f"{die}, {n} of {count}" for n in range(1, count + 1))
        return die, (die,)

    def _latest(self, own: OwnCheck | None) -> tuple[tuple[SeenRoll, ...], tuple[Die, ...], str]:
        store, hero = self._store, self.hero.id
        since = above(own.check.entry if own else 0)
        aided = store.first(Call, played=since, helpers=holding(hero), order="-played")
        check = check_at(store, RULEBOOK, aided.played) if aided and aided.played else None
        if aided and check and (share := aided.share_of(hero)):
            rolls = self._rolls(sightings_of(store, check))
            if rolls or not check.struck:
                return rolls, _faces(aided, share), "" if aided.blind else share.gave
        return self._rolls(own.sightings if own else []), (), ""


def _faces(call: Call, share: Share) -> tuple[Die, ...]:
    return () if call.blind else tuple(Die(share.part.sides, face) for face in share.faces or ())
