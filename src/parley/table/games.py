"""Which game a campaign plays. What a table does not use, it does not see."""

from parley.table.words import Word


class Game(Word):
    DIPLOMACY = "diplomacy"
    SOCIAL_COMBAT = "social-combat"
    BOTH = "both"

    @property
    def has_diplomacy(self) -> bool:
        return self is not Game.SOCIAL_COMBAT

    @property
    def has_social_combat(self) -> bool:
        return self is not Game.DIPLOMACY


class Attribute(Word):
    """What a character needs for Social Combat."""

    MIGHTY = "mighty"
    DEFT = "deft"
    SMART = "smart"
