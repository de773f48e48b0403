"""The players' view: a section from each kind of thing that they can be told.

Nothing here carries an id, and lists are ordered by what is visible, since a gap in a
sequence would betray a hidden action.
"""

from typing import Any

from msgspec import Struct

from parley.engine.rule_sets import Rulebook
from parley.storage.store import Store
from parley.views.recaps.for_players import lately
from parley.views.recaps.shapes import RecapSection
from parley.world.cast.secrets import SeenHero, SeenUnmasking, unmaskings
from parley.world.cast.seen_npcs import SeenNpc
from parley.world.factions.secrets import SeenGroup
from parley.world.presence import check_on_display
from parley.world.secrecy.known import Known
from parley.world.secrecy.rolls import SeenRoll
from parley.world.secrecy.shapes import SeenClock, SeenMotion
from parley.world.secrecy.tellable import tellables
from parley.world.story.secrets import SeenPromise
from parley.world.timeline import seen_scene_title


class PlayerView(Struct, frozen=True):
    """`rolls` are oldest first, and `last_check` has those of the check on the display.

    `present` are in the scene, the one being talked to first. `scene_title` is empty unless told.
    """

    title: str
    when: str
    scene_title: str
    heroes: tuple[SeenHero, ...]
    npcs: tuple[SeenNpc, ...]
    clocks: tuple[SeenClock, ...]
    rolls: tuple[SeenRoll, ...]
    last_check: tuple[SeenRoll, ...]
    promises: tuple[SeenPromise, ...]
    groups: tuple[SeenGroup, ...]
    motions: tuple[SeenMotion, ...]
    previously: tuple[RecapSection, ...]
    unmasked: tuple[SeenUnmasking, ...]
    present: tuple[str, ...]


def player_view(store: Store, rules: Rulebook) -> PlayerView:
    known = Known(store)
    seen = {kind.section: kind.seen(known) for kind in tellables(rules)}
    sections = {name: seen.get(name, ()) for name in PlayerView.__struct_fields__}
    parts: dict[str, Any] = sections | {
        "title": known.settings.title,
        "when": str(known.settings.now),
        "scene_title": seen_scene_title(store, known.settings.now.scene),
        "last_check": check_on_display(known),
        "previously": lately(known),
        "unmasked": unmaskings(known),
    }
    return PlayerView(**parts)
