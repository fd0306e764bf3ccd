import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from walkup_client.displays.cells.canvas import BOLD, MARKED, Canvas, Span
from walkup_client.displays.terminal.capabilities import capabilities
from walkup_client.displays.terminal.painter import Painter
from walkup_client.ui.descriptions.style import DisplayStyle

TERMINAL = capabilities("xterm-256color")
TERMINAL.number_of_colors = 1 << 24
colours = st.sampled_from([0x102030, 0xFFFFFF, 0xF0C060])
spans = st.builds(
    Span, st.text("ab ·─界", max_size=6), colours, st.sampled_from([0, BOLD]), paper=st.none()
)
strokes = st.lists(st.tuples(st.integers(0, 11), st.integers(0, 2), spans, colours), max_size=6)


def drawn(*strokes):
    canvas = Canvas(12, 3)
    for x, y, span, paper in strokes:
        canvas.write(x, y, span, on=paper)
    return canvas


@settings(max_examples=150)
@given(st.lists(strokes, min_size=1, max_size=4))
def test_after_any_series_of_canvases_the_screen_shows_the_last(series):
    painter, screen = Painter(TERMINAL, DisplayStyle()), pyte.Screen(12, 3)
    stream = pyte.Stream(screen)
    for one in series:
        stream.feed(painter.paint(canvas := drawn(*one)))
    for y, row in enumerate(canvas.rows):
        for x, (text, ink, paper, flags) in enumerate(row):
            shown = screen.buffer[y][x]
            assert shown.data == text
            assert not text or shown.bg == f"{paper:06x}"
            assert not text.strip() or (shown.fg, shown.bold) == (f"{ink:06x}", flags == BOLD)


def test_only_what_changed_is_sent():
    painter = Painter(TERMINAL, DisplayStyle())
    painter.paint(drawn((0, 0, Span("Turn 11"), 0)))
    assert painter.paint(drawn((0, 0, Span("Turn 11"), 0))) == ""
    output = painter.paint(drawn((0, 0, Span("Turn 12"), 0)))
    assert output.startswith("\x1b[1;7H")
    assert output.endswith("m2")


def test_without_unicode_everything_is_ascii():
    canvas = drawn((0, 0, Span("╔─█►é界…"), 0))
    assert Painter(TERMINAL, DisplayStyle(unicode=False)).paint(canvas).isascii()


@pytest.mark.parametrize("colours", [0, 8])
def test_with_few_colours_a_mark_is_reversed_and_no_ink_is_black(colours):
    screen = pyte.Screen(12, 3)
    canvas = drawn((0, 0, Span("L", 0x0B0D12, MARKED), 0xF0D860), (1, 0, Span("·", 0x101010), 0))
    pyte.Stream(screen).feed(Painter(TERMINAL, DisplayStyle(colours)).paint(canvas))
    assert screen.buffer[0][0].reverse
    assert "black" not in (screen.buffer[0][0].fg, screen.buffer[0][1].fg)
