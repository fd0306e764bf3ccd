"""A recording as it would appear on a terminal, without the wait: for asciicasts and pictures."""

import json
from collections.abc import Iterator

from walkup_client.displays.cells.hud.layout import SMALLEST
from walkup_client.displays.cells.renderer import CellRenderer
from walkup_client.displays.terminal.capabilities import capabilities
from walkup_client.displays.terminal.painter import Painter
from walkup_client.link.remote import Remote
from walkup_client.ui.descriptions.stack import Stack
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.screens.replay import Replay
from walkup_client.ui.state.context import Context
from walkup_client.words import load_words
from walkup_protocol.recording import Recording

_KIND = "xterm-256color"


def film(recording: Recording) -> Replay:
    return Replay(
        Context(Remote.without_tower(recording.catalogue), load_words(), DisplayStyle()), recording
    )


def painted(replay: Replay, size: tuple[int, int] = SMALLEST) -> Iterator[tuple[float, str]]:
    """Each change to the screen, with its time, from where the replay stands to its end."""
    painter, now = Painter(capabilities(_KIND, DisplayStyle().colours), DisplayStyle()), 0.0
    renderer, say = CellRenderer(), replay.context.say
    while True:
        replay.tick(now)
        stack = Stack((replay.describe(),), replay.number, DisplayStyle(), say)
        yield now, painter.paint(renderer.draw(stack, size))
        if replay.wake_at is None:
            return
        now = replay.wake_at


def asciicast(recording: Recording) -> Iterator[str]:
    """The lines of a file in version 2 of that format."""
    width, height = SMALLEST
    yield (
        json.dumps({"version": 2, "width": width, "height": height, "env": {"TERM": _KIND}}) + "\n"
    )
    yield json.dumps([0, "o", "\x1b[?25l\x1b[?7l"]) + "\n"
    seconds = 0.0
    for seconds, text in painted(film(recording)):
        if text:
            yield json.dumps([round(seconds, 3), "o", text], ensure_ascii=False) + "\n"
    # A player does not reset the terminal, so the shell gets it as this leaves it.
    restore = f"\x1b[m\x1b[{height};{width}H\x1b[?7h\x1b[?25h"
    yield json.dumps([round(seconds, 3), "o", restore]) + "\n"
