"""The commands that hold others, from more than one part of Parley."""

from parley.cli.commands import family

odds = family("odds", "Exact odds, from the campaign or bare numbers.", "odds bargain Mira Voss")
advise = family("advise", "Whom to send, what to offer, and when.", "advise deal Voss")
spend = family("spend", "Spend a point on the latest check.", "spend conviction")
reveal = family("reveal", "Show players an NPC, a relationship or a clock.", "reveal npc Factor")
hide = family("hide", "Hide one again.", "hide npc Voss")
exports = family(
    "export", "Export the campaign, cast, grid, recap or notes.", "export cast cast.csv"
)
