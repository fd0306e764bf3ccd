"""Renews the README's animation: a bot plays, and the liveliest stretch of its recording is filmed.

python -m tools.animation docs/walkup.gif [REPLAY_FILE]
"""

import asyncio
import sys
from itertools import pairwise, takewhile
from pathlib import Path

import pyte
from PIL import Image

from tools.render import render
from walkup_client.bots.runner import BotRunner
from walkup_client.displays.asciicast import film, painted
from walkup_client.link.playback import Playback
from walkup_client.link.remote import Remote
from walkup_protocol.events import Burst, Shot
from walkup_protocol.limits import Limits
from walkup_protocol.link import memory_pair
from walkup_protocol.messages import VERSION, Fetch, Hello, Start, Tape
from walkup_protocol.recording import Recording
from walkup_server.content.loader import built_in
from walkup_server.host.sessions.session import Session
from walkup_server.host.tower import Tower
from walkup_server.store.database import in_memory

_SEED, _FRAMES, _SLOWER, _SIZE = "2", 45, 1.8, (104, 32)


async def _record() -> bytes:
    near, far = memory_pair()
    session = asyncio.create_task(Session(Tower(in_memory(), built_in()), far).run())
    remote = await Remote.greet(near, Hello(VERSION, "Guest"))
    await BotRunner(remote, "loud").fly(Start(seed=_SEED))
    tape = await remote.ask(Fetch(remote.lobby.profile.history[0].id), Tape)
    session.cancel()
    return tape.data


def _liveliest(playback: Playback) -> int:
    """Shots and blasts count, and so does how much is lit, and how much known."""
    scores = []
    while frame := playback.step():
        events = sum({Shot: 1, Burst: 3}.get(type(one), 0) for one in frame.events)
        lit = 0 if "dark" in playback.view.layers else playback.view.sight.bit_count()
        known = len(playback.view.tiles) - playback.view.tiles.count(0)
        scores.append(min(3, events) * 40 + lit + known // 8)
    return max(range(len(scores) - _FRAMES), key=lambda at: sum(scores[at : at + _FRAMES]))


def main() -> None:
    data = Path(sys.argv[2]).read_bytes() if sys.argv[2:] else asyncio.run(_record())
    recording = Recording.read(data, Limits().replay_bytes)
    replay, start = film(recording), _liveliest(Playback(recording))
    replay.seek(start)
    stream, pictures, times = pyte.Stream(screen := pyte.Screen(*_SIZE)), [], []
    changes = painted(replay, _SIZE)
    for seconds, text in takewhile(lambda _: replay.playback.at < start + _FRAMES, changes):
        stream.feed(text)
        pictures.append(render(screen))
        times.append(seconds)
    sheet = Image.new("RGB", (pictures[0].width, pictures[0].height * len(pictures[::8])))
    for row, picture in enumerate(pictures[::8]):
        sheet.paste(picture, (0, row * picture.height))
    palette = sheet.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (one.quantize(palette=palette, dither=Image.Dither.NONE) for one in pictures)
    lengths = [round(1000 * _SLOWER * (after - before)) for before, after in pairwise(times)]
    first.save(sys.argv[1], save_all=True, append_images=rest, duration=[*lengths, 1500], loop=0)


if __name__ == "__main__":
    main()
