"""The five printed relationships and deals, which are the rungs of the default ladders."""

from typing import Self

from parley.table.words import Word


class _Scale(Word):
    """Five steps of 5 Difficulty each, from the easiest to the hardest.

    The modifiers and steps are the printed ones. A table's own are those of its `Ladder`.
    """

    modifier: int
    meaning: str

    def __new__(cls, word: str, modifier: int = 0, meaning: str = "") -> Self:
        step = str.__new__(cls, word)
        step._value_, step.modifier, step.meaning = word, modifier, meaning
        return step

    @classmethod
    def if_printed(cls, rung: str) -> str:
        """The member that is spelt just so, or else the rung as it is."""
        member = cls._value2member_map_.get(rung)
        return member if isinstance(member, cls) else rung

    def _moved(self, by: int) -> Self:
        return next((step for step in type(self) if step.modifier == self.modifier + by), self)

    @property
    def better(self) -> Self:
        """One step easier on the hero, or itself at the end of the scale."""
        return self._moved(-5)

    @property
    def worse(self) -> Self:
        """One step harder on the hero, or itself at the end of the scale."""
        return self._moved(+5)


class Relationship(_Scale):
    """How one NPC regards one hero."""

    INTIMATE = "intimate", -10, "trusts the hero completely"
    ALLY = "ally", -5, "on the same side, without a personal bond"
    INDIFFERENT = "indifferent", 0, "has no reason to care either way"
    ENEMY = "enemy", +5, "on the opposing side, without a grudge"
    NEMESIS = "nemesis", +10, "is bent on the hero's ruin"

    @property
    def hostile(self) -> "Relationship":
        """What turning hostile makes of it: an enemy, unless already worse."""
        return self if self is Relationship.NEMESIS else Relationship.ENEMY


class Deal(_Scale):
    """How a proposal looks to its target."""

    FANTASTIC = "fantastic", -10, "much to gain, almost nothing to lose"
    FAVORABLE = "favorable", -5, "the gain outweighs the risk"
    EVEN = "even", 0, "gain and risk balance, or neither matters"
    UNFAVORABLE = "unfavorable", +5, "the risk outweighs the gain"
    HORRIBLE = "horrible", +10, "they can only lose by it"
