"""What a TERM is taken to mean, in a process that serves many."""

import re

import pyte
import pytest

from walkup_client.displays.cells.canvas import BOLD, DIM, Canvas, Span
from walkup_client.displays.terminal.ansi import Ansi
from walkup_client.displays.terminal.capabilities import TRUECOLOUR, capabilities, colours_of
from walkup_client.ui.descriptions.style import DisplayStyle

KINDS = ["xterm", "rxvt", "rxvt-unicode", "screen", "tmux", "putty", "linux", "vt100", "vt220"]
ODD = ["", "nonesuch", "_aliases", "__init__", "../x", "a\0b", "é" * 999, "screen.xterm-256color"]


@pytest.mark.parametrize(
    ("kind", "environment", "colours"),
    [
        ("linux", {}, 8),
        ("vt220", {}, 0),
        ("xterm-color", {}, 8),
        ("xterm-mono", {}, 0),
        ("screen-bce", {}, 8),
        ("screen.xterm-256color", {}, 256),
        ("screen.xterm-256color", {"COLORTERM": "truecolor"}, 256),
        ("tmux-256color", {"COLORTERM": "truecolor"}, TRUECOLOUR),
        ("xterm-direct", {}, TRUECOLOUR),
        ("xterm-direct", {"NO_COLOR": "1"}, 0),
        ("nonesuch", {}, 256),
    ],
)
def test_a_terminals_colours_owe_nothing_to_the_hosts(kind, environment, colours, monkeypatch):
    capabilities.cache_clear()
    monkeypatch.setenv("TERM", "vt100")
    monkeypatch.setenv("COLORTERM", "truecolor")
    assert colours_of(kind, environment) == colours


@pytest.mark.parametrize(
    ("colours", "ink"), [(16, "red"), (256, "ff0000"), (TRUECOLOUR, "fe0101"), (0, "default")]
)
@pytest.mark.parametrize("kind", KINDS + ODD, ids=lambda kind: ascii(kind[:22]))
def test_any_kind_shows_the_colours_that_the_setting_asks_for(kind, colours, ink):
    written, canvas, screen = [], Canvas(8, 2), pyte.Screen(8, 2)
    canvas.write(2, 1, Span("a", 0xFE0101, BOLD), on=0)
    canvas.write(3, 1, Span("b", 0xFE0101, DIM), on=0)
    display = Ansi(kind, DisplayStyle(), written.append)
    display.adopt(DisplayStyle(colours))
    display.paint(canvas, None)
    pyte.ByteStream(screen).feed(b"".join(written))
    assert screen.display == [" " * 8, "  ab    "]
    assert screen.buffer[1][2].fg == ink
    assert not re.search(rb"\$<|\x1b\[[34]\d\d+m", b"".join(written))
