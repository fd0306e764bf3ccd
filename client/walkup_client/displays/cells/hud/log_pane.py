"""Draws the log. Events, tips and jokes each have rows that the others cannot take."""

from collections.abc import Sequence

from walkup_client.displays.cells.canvas import BOLD, Canvas, Rect, Span, clipped, wrap
from walkup_client.displays.cells.palette import BRIGHT, NIGHT, TONES, blend
from walkup_client.ui.descriptions.hud import Message

_FRESH = 6
"""For how many actions the latest tip and the latest joke keep their rows."""
_ASIDES = ("hint", "flavour")


def draw_log(canvas: Canvas, area: Rect, log: Sequence[Message]) -> None:
    y = area.y
    for place, count in sorted(_share_rows(log, area).items()):
        message = log[place]
        rows = list(wrap(message.text, area.width))
        if count < len(rows):
            rows[count - 1 :] = [clipped(" ".join(rows[count - 1 :]), area.width)]
        for row in rows:
            canvas.write(area.x, y, _styled(message, row))
            y += 1


def _share_rows(log: Sequence[Message], area: Rect) -> dict[int, int]:
    """How many rows each message gets, by its place in the log.

    What has just happened has half of them. Then a tip and a joke have theirs, and the rest go to
    the newest.
    """
    shares: dict[int, int] = {}

    def give(places: Sequence[int], most: int) -> None:
        most = min(most, area.height - sum(shares.values()))
        for place in places:
            if most <= 0:
                return
            more = min(most, len(wrap(log[place].text, area.width)) - shares.get(place, 0))
            shares[place], most = shares.get(place, 0) + more, most - more

    newest_first = range(len(log) - 1, -1, -1)
    fresh = [at for at in newest_first if log[-1].action - log[at].action < _FRESH]
    events = [at for at in fresh if log[at].tone not in _ASIDES]
    tips, jokes = ([at for at in fresh if log[at].tone == tone][:1] for tone in _ASIDES)
    give([at for at in events if log[at].is_news], area.height // 2)
    give(jokes, 1)
    give(tips, area.height)
    give([at for at in events if log[at].is_news], area.height)
    give(newest_first, area.height)
    return shares


def _styled(message: Message, row: str) -> Span:
    if not message.is_news:
        return Span(row, blend(TONES[message.tone], NIGHT, 35))
    colour = BRIGHT if message.tone == "plain" else TONES[message.tone]
    return Span(row, colour, BOLD if message.tone == "danger" else 0)
