"""Draws the log. Events, tips and jokes each have rows that the others cannot take."""

from collections.abc import Iterable, Sequence
from itertools import filterfalse, takewhile

from walkup_client.displays.cells.canvas import BOLD, Canvas, Rect, Span, wrap
from walkup_client.displays.cells.palette import BRIGHT, NIGHT, TONES, blend
from walkup_client.ui.descriptions.hud import ASIDES, Message

_FRESH = 6
"""For how many actions the latest tip and the latest joke keep their rows."""


def draw_log(canvas: Canvas, area: Rect, log: Sequence[Message]) -> None:
    shown = [log[place] for place in _chosen(log, area)] or log[-1:]
    rows = [_styled(one, row) for one in shown for row in wrap(one.text, area.width)]
    for y, row in zip(range(area.y, area.bottom), rows, strict=False):
        canvas.write(area.x, y, row)


def _chosen(log: Sequence[Message], area: Rect) -> list[int]:
    """The places in the log of the messages that are shown, each one whole.

    What has just happened comes first, in up to half of the rows. Then come a new tip, a new joke
    and the rest of the news. A tip or a joke that has been seen outlasts older events.
    """
    chosen: dict[int, int] = {}

    def rows(place: int) -> int:
        return len(wrap(log[place].text, area.width))

    def add(places: Iterable[int], up_to: int) -> None:
        for place in filterfalse(chosen.__contains__, places):
            if sum(chosen.values()) + (needed := rows(place)) > up_to:
                return
            chosen[place] = needed

    newest_first = range(len(log) - 1, -1, -1)
    fresh = list(takewhile(lambda at: log[-1].action - log[at].action < _FRESH, newest_first))
    news = [at for at in fresh if log[at].is_news and log[at].tone not in ASIDES]
    tip, joke = ([at for at in fresh if log[at].tone == tone][:1] for tone in ASIDES)
    new_tip, new_joke = ([at for at in one if log[at].is_news] for one in (tip, joke))
    add(news, max(1, min(area.height // 2, area.height - sum(map(rows, new_tip)))))
    for places in (new_tip, new_joke, news, tip, joke, newest_first):
        add(places, area.height)
    return sorted(chosen)


def _styled(message: Message, row: str) -> Span:
    if not message.is_news:
        return Span(row, blend(TONES[message.tone], NIGHT, 35))
    colour = BRIGHT if message.tone == "plain" else TONES[message.tone]
    return Span(row, colour, BOLD if message.tone == "danger" else 0)
