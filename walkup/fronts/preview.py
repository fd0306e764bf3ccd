"""A bot's fight, which the page plays beside the title."""

from collections.abc import Iterator

from msgspec.structs import replace

from walkup_client.bots.styles.loud import Loud
from walkup_client.displays.browser.messages import Preview
from walkup_client.displays.browser.snapshots import snapshot_of
from walkup_protocol.events import Shot
from walkup_protocol.messages import Frame
from walkup_protocol.mirror import Mirror
from walkup_server.content.schema.pack import Pack
from walkup_server.game.turns import Input
from walkup_server.view.catalogue import describe
from walkup_server.view.match import Match

_SEED, _INPUTS, _FRAMES = "preview", 400, 24


def preview_of(pack: Pack) -> Preview:
    """The stretch of one floor in which there is most to see."""
    match = Match.begin(pack, _SEED, pack.mode_named(""), pack.difficulty_named(""))
    opening, catalogue = match.snapshot(0, "", ""), describe(pack)
    played = list(_played(match, Mirror(catalogue, opening)))
    frames = [frame for frame, _ in played]

    def worth(start: int) -> int:
        stretch = played[start : start + _FRAMES]
        return -1 if any(frame.place for frame, _ in stretch) else sum(one for _, one in stretch)

    start, view = max(range(len(frames)), key=worth, default=0), Mirror(catalogue, opening)
    for frame in frames[:start]:
        view.apply(frame)
    return Preview(replace(catalogue, words={}), snapshot_of(view), frames[start : start + _FRAMES])


def _played(match: Match, view: Mirror) -> Iterator[tuple[Frame, int]]:
    """Each frame, and how much there is to see in it."""
    bot = Loud(view, _SEED)
    for _ in range(_INPUTS):
        if view.summary:
            return
        if not isinstance(
            frames := match.play(Input(0, None if view.order else bot.decide(view))), str
        ):
            view.apply(frame := frames[0])
            shots = sum(isinstance(one, Shot) for one in frame.events)
            yield frame, (3 * shots + len(view.having_role("enemy"))) * view.sight.bit_count()
