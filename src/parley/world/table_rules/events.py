"""What other parts hear of a change to the house rules."""

from msgspec import Struct

from parley.table import HouseRules


class HouseChanged(Struct, frozen=True):
    """The event once the house rules have changed, and the cast has moved to the new ladder.

    A part whose rows store rungs carries them over, and says what moved.
    """

    old: HouseRules
    new: HouseRules

    def relationship(self, rung: str) -> str:
        """What a stored relationship becomes."""
        return self.new.relationship_ladder.carried(rung, self.old.relationship_ladder)

    def deal(self, rung: str) -> str:
        """What a stored deal becomes."""
        return self.new.deal_ladder.carried(rung, self.old.deal_ladder)
