"""A key's name is accepted exactly when a terminal can send it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from walkup_client.displays.terminal.capabilities import capabilities
from walkup_client.displays.terminal.sequences import key_sequences
from walkup_client.ui.input.key_names import RESERVED, key_named

SENT = set(key_sequences(capabilities("xterm")).values())
HELD = st.lists(st.sampled_from(["ctrl+", "Alt+", "SHIFT + "]), max_size=3).map("".join)
BASES = st.sampled_from([*sorted(SENT), "f0", "f13", "space", "\t"]) | st.characters()


@given(HELD, BASES)
def test_an_accepted_name_is_one_that_a_terminal_sends(held, base):
    key = key_named(held + base)
    assert key is None or key in SENT or (len(key) == 1 and key.isprintable())


def test_all_that_a_terminal_sends_can_be_bound_but_the_reserved():
    assert {key for key in SENT if key_named(key) != key} == set(RESERVED)


@pytest.mark.parametrize(
    ("written", "key"),
    [
        ("shift+f", "F"),
        ("Shift+Tab", "backtab"),
        ("shift+ctrl+UP", "ctrl+shift+up"),
        (" G", "G"),
        ("u\u0308", "ü"),
    ],
)
def test_other_spellings_name_the_same_key(written, key):
    assert key_named(written) == key
