"""An NPC's facts and masks on the GM screen."""

from collections.abc import Iterator
from functools import cached_property

from parley.engine.follow_ups import Step
from parley.views.outcomes import steps_after_changes
from parley.web.pages.screen import Area, Tab
from parley.world import names
from parley.world.characters import Character, faces_of
from parley.world.people.facts import Fact, FactKind, facts_of
from parley.world.secrecy.known import Known


class PeopleArea(Area):
    name = "people"
    sorts = {kind.value: kind.label for kind in FactKind}

    def tabs(self) -> Iterator[Tab]:
        if self.faces:
            yield Tab("facts", "Facts and masks", 55, "people/editing.html")

    @cached_property
    def faces(self) -> list[Character]:
        """The person behind the subject, then each mask. A hero and a faction have none."""
        subject = self.screen.subject
        if not isinstance(subject, Character) or subject.hero:
            return []
        return faces_of(self.store, subject)

    @cached_property
    def facts(self) -> list[tuple[Fact, Character]]:
        """Each with the face that it is about. The subject's own come first, by their kinds."""
        found = [(fact, face) for face in self.faces for fact in facts_of(self.store, face)]
        kinds, subject = list(FactKind), self.screen.place.id
        return sorted(found, key=lambda pair: (pair[1].id != subject, kinds.index(pair[0].kind)))

    @property
    def second_tries(self) -> list[Step]:
        """What is offered for a fact about the subject that has just been told."""
        names = [face.name for face in self.faces]
        steps = steps_after_changes(self.store) if self.facts else []
        return [step for step in steps if getattr(step.action, "npc", "") in names]

    def to_play_on(self, name: str) -> dict[int, str]:
        """The facts that a try against this NPC can take as its tag, by number."""
        known, npc = Known(self.store), names.character(self.store, name).id
        faces = faces_of(self.store, known.who(npc)) if known.knows(npc) else []
        facts = (f for c in faces if known.are_one(c.id, npc) for f in facts_of(self.store, c))
        return {fact.id: f"{fact.kind.label}: {fact.text}" for fact in facts if fact.told}

    def masks_of(self, person: int) -> list[str]:
        return [mask.name for mask in self.screen.masks if mask.mask_of == person]

    def with_id(self, character: int) -> Character:
        return self.store.get(Character, character)
