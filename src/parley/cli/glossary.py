"""The relationships and deals, explained at the foot of a command's help."""

from parley.diplomacy import Deal, Relationship
from parley.table.terms import signed


def glossary() -> str:
    def table(title: str, scale: type[Relationship] | type[Deal]) -> str:
        rows = (
            f"  {s.value:<12}{signed(s.modifier).replace('−', '-'):>4}  {s.meaning}" for s in scale
        )
        return "\n".join(["\b", title, *rows])

    return "\n\n".join(
        [
            table("Relationships (how an NPC regards a hero):", Relationship),
            table("Deals (as the NPC sees them):", Deal),
        ]
    )
