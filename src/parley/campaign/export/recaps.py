"""A recap as Markdown."""

from collections.abc import Iterator

from parley.campaign.campaign import Campaign
from parley.campaign.export.markdown import escaped, list_item
from parley.campaign.streaming import streamed
from parley.engine.requests import checked_request
from parley.views.recaps import recap_sections, recap_title
from parley.views.recaps.shapes import RecapChoice, RecapSection

_NOTHING = "\nNothing happened in these scenes.\n"


def recap(
    campaign: Campaign,
    first: int = 1,
    last: int | None = None,
    *,
    players: bool = False,
    last_night: bool = False,
    dice: bool = False,
) -> str:
    """What happened from the `first` scene to the `last`, and what is still open.

    For `players` it has only what they were told. `last_night` keeps to the last night of play,
    and `dice` adds the rolls.
    """
    return "".join(recap_parts(campaign, RecapChoice(first, last, players, last_night, dice)))


def recap_parts(campaign: Campaign, choice: RecapChoice) -> Iterator[str]:
    """The same, a scene at a time."""
    choice = checked_request(choice)
    title = f"# {escaped(campaign.read(recap_title))}\n"
    for section in streamed(campaign, lambda store: recap_sections(store, choice)):
        if title and section.scene is None:
            title += _NOTHING
        yield title + "".join(_markdown(section))
        title = ""
    if title:
        yield title + _NOTHING


def _markdown(section: RecapSection) -> Iterator[str]:
    yield f"\n## {escaped(section.heading)}\n"
    if section.when:
        yield f"\n*{section.when}*\n"
    if section.happenings:
        yield "\n"
    for happening in section.happenings:
        yield list_item(happening.text + (" (secret)" if happening.secret else ""))
        yield from (list_item(detail, depth=1) for detail in happening.details)
