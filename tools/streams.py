"""Records the streams that other clients can be tested against.

python -m tools.streams docs/streams
"""

import json
import sys
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path

from walkup_client.bots.runner import STYLES
from walkup_protocol.codec import JSON, MSGPACK
from walkup_protocol.conformance.view import View
from walkup_protocol.messages import ServerMessage
from walkup_protocol.mirror import Mirror
from walkup_server.content.loader import built_in
from walkup_server.game.turns import Input
from walkup_server.view.catalogue import describe
from walkup_server.view.match import Match

# The style and seed that play each, and the first frame recorded.
_STREAMS = {
    "climb": ("loud", "1", 0),
    "death": ("random", "2", 0),
    "joined-late": ("loud", "2", 400),
}
_FRAMES, _VIEW_EVERY = 200, 40


def _line(message: ServerMessage, expected: ServerMessage | None = None) -> str:
    """An expected view is the server's own snapshot, so no client's reading of frames is in it."""
    line = {
        "json": json.loads(JSON.encode(message)),
        "msgpack": b64encode(MSGPACK.encode(message)).decode(),
    }
    if expected:
        line["view"] = View().after(json.loads(JSON.encode(expected))).published()
    return json.dumps(line, separators=(",", ":"))


def _record(style: str, seed: str, first: int) -> Iterator[str]:
    match, catalogue = Match.begin(built_in(), seed, "express", "normal"), describe(built_in())
    snapshot = match.snapshot(0, "recorded", "Ada")
    view = Mirror(catalogue, snapshot)
    bot = STYLES[style](view, seed)
    yield _line(catalogue)
    if not first:
        yield _line(snapshot, snapshot)
    while not view.summary and view.seq < first + _FRAMES:
        if isinstance(
            frames := match.play(Input(0, None if view.order else bot.decide(view))), str
        ):
            continue
        view.apply(frame := frames[0])
        snapshot = match.snapshot(0, "recorded", "Ada", watching=bool(first))
        if view.seq == first:
            yield _line(snapshot, snapshot)
        elif view.seq > first:
            telling = frame.place or frame.summary or view.seq % _VIEW_EVERY == 0
            yield _line(frame, snapshot if telling else None)


def main() -> None:
    for name, recipe in _STREAMS.items():
        lines = "".join(f"{line}\n" for line in _record(*recipe))
        assert lines.count("\n") > 2, f"the run for {name} ends before its first frame"
        (Path(sys.argv[1]) / f"{name}.jsonl").write_text(lines)


if __name__ == "__main__":
    main()
