"""What an SSH visitor's TERM becomes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from walkup.fronts.terminal_kinds import KINDS, known_kind
from walkup_client.displays.terminal.capabilities import capabilities


@given(st.text() | st.sampled_from(["__init__", "_aliases", "../x", "dumb", "-", "st\n"]))
def test_any_text_gives_a_known_kind(term):
    assert known_kind(term) in KINDS


@pytest.mark.parametrize(
    ("term", "kind"),
    [("linux", "linux"), ("screen.xterm-256color", "screen"), ("PuTTY-256color", "putty-256color")],
)
def test_a_terminal_keeps_its_own_family(term, kind):
    assert known_kind(term) == kind


def test_every_kind_is_in_the_database_and_moves_its_cursor_as_ansi_does():
    for kind in sorted(KINDS):
        terminal = capabilities(kind)
        assert (terminal.kind, terminal.move_yx(1, 2)) == (kind, "\x1b[2;3H")
