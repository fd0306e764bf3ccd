import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.terminal import program
from walkup_client.displays.cells.renderer import CLICK
from walkup_client.displays.terminal.capabilities import capabilities
from walkup_client.displays.terminal.keyboard import Keyboard
from walkup_client.ui.input.keys import Keymap

KINDS = pytest.mark.parametrize("kind", ["xterm-256color", "tmux-256color", "putty", "linux"])


@pytest.fixture
def keyboard():
    return Keyboard(capabilities("xterm-256color"))


@KINDS
def test_the_keypad_and_home_and_end_move_like_the_digits(kind):
    keyboard, keymap = Keyboard(capabilities(kind)), Keymap()

    def meanings(data):
        return [keymap.intent(key) for key in keyboard.feed(data)]

    keypad = b"".join(b"\x1bO" + bytes([letter]) for letter in b"qrstuvwxy")
    assert meanings(keypad) == meanings(b"123456789")
    assert meanings(b"\x1b[1~\x1b[4~\x1b[5~\x1b[6~") == meanings(b"7193")
    assert meanings(b"\x1b[A\x1bOB") == meanings(b"82")


@KINDS
def test_shift_with_a_direction_runs(kind):
    keys = Keyboard(capabilities(kind)).feed(b"\x1b[1;2A\x1b[1;2H\x1b[6;2~L")
    assert [Keymap().dash(key) for key in keys] == ["n", "nw", "se", "e"]


@pytest.mark.parametrize("cut", [1, 2])
def test_an_arrow_split_across_two_reads_is_still_an_arrow(keyboard, cut):
    assert keyboard.feed(b"\x1b[A"[:cut]) == []
    assert keyboard.feed(b"\x1b[A"[cut:]) == ["up"]
    assert keyboard.patience is None


def test_a_lone_escape_waits_under_fifty_milliseconds(keyboard):
    assert keyboard.feed(b"\x1b") == []
    assert keyboard.patience < 0.05
    assert keyboard.flush() == ["esc"]


def test_escape_and_then_a_letter_are_two_keys(keyboard):
    assert keyboard.feed(b"\x1bi\x1b\x1b[B") == ["esc", "i", "esc", "down"]


def test_an_unknown_sequence_is_never_taken_for_typing(keyboard):
    assert keyboard.feed(b"\x1b[?62;4c\x1b[99;9u\xff.")[-1:] == ["."]
    assert not [key for key in keyboard.feed(b"\x1b[?62;4c\x1b[24;80R\x1b[9z") if len(key) == 1]


def test_a_character_split_across_reads_is_whole(keyboard):
    assert keyboard.feed("é".encode()[:1]) + keyboard.feed("é".encode()[1:]) == ["é"]


def test_a_paste_whose_end_never_comes_does_not_take_the_keyboard_for_good():
    keyboard = Keyboard(capabilities("xterm-256color"))
    assert keyboard.feed(b"\x1b[200~j") == ["paste:j"]
    assert (keyboard.patience is not None, keyboard.flush()) == (True, [])
    assert keyboard.feed(b"j") == ["j"]


@pytest.mark.parametrize(
    ("kind", "sent", "keys"),
    [
        ("rxvt", "\x1b[a\x1b[7$\x1b[6$\x1bOd", "shift+up shift+home shift+pgdown ctrl+left"),
        ("rxvt-unicode", "\x1b[8~\x1b[11~\x1b[5^\x1b[25~", "end f1 ctrl+pgup shift+f3"),
        ("linux", "\x1b[G\x1b\t\x1b[[A\x1b[25~", "center backtab f1 shift+f1"),
        ("xterm", "\x1b[G\x1b[11~\x1b[4~\x1b\t", "center f1 end esc tab"),
        ("screen.rxvt", "\x1b[c\x1b[1~\x1bOP", "shift+right home f1"),
        ("putty", "\x1b[A\x1b[B\x1bOl\x1bOM", "up down + enter"),
        ("konsole", "\x1bO2P\x1b[1;6A", "shift+f1 ctrl+shift+up"),
        ("cons25", "\x1b[G\x1b[I", "pgdown pgup"),
    ],
)
def test_a_terminals_own_keys_are_named_however_the_reads_fall(kind, sent, keys):
    keyboard = Keyboard(capabilities(kind))
    assert keyboard.feed(sent.encode()) == keys.split()
    assert [key for byte in sent.encode() for key in keyboard.feed(bytes([byte]))] == keys.split()


TERMINFO = {"kcuu1": "up", "kcud1": "down", "kcub1": "left", "kcuf1": "right", "kcbt": "backtab"}
TERMINFO |= {"khome": "home", "kend": "end", "kpp": "pgup", "knp": "pgdown", "kbs": "backspace"}
TERMINFO |= {"kich1": "insert", "kdch1": "delete", "kent": "enter", "kUP5": "ctrl+up"}
TERMINFO |= {"kUP": "shift+up", "kDN": "shift+down", "kLFT": "shift+left", "kRIT": "shift+right"}
TERMINFO |= {"kHOM": "shift+home", "kEND": "shift+end", "kPRV": "shift+pgup"}
TERMINFO |= {"kNXT": "shift+pgdown", **{f"kf{at}": f"f{at}" for at in range(1, 13)}}


@pytest.mark.parametrize("kind", ["xterm", "rxvt", "rxvt-unicode", "screen", "tmux", "linux"])
def test_each_key_in_the_systems_terminfo_is_named(kind):
    keyboard, tput = Keyboard(capabilities(kind)), program("tput")
    sent = {
        name: subprocess.run([tput, "-T", kind, name], capture_output=True, check=False).stdout
        for name in TERMINFO
    }
    named = {name: keyboard.feed(data) for name, data in sent.items() if data}
    assert len(named) > 20
    assert named == {name: [TERMINFO[name]] for name in named}


@given(st.integers(0, 95), st.integers(1, 223), st.integers(1, 223), st.integers(0, 6))
def test_an_older_mouse_report_means_what_a_newer_one_does(button, x, y, cut):
    keyboard = Keyboard(capabilities("screen"))
    old = b"\x1b[M" + bytes([32 + button, 32 + x, 32 + y]) + "é".encode()
    keys = keyboard.feed(old[:cut]) + keyboard.feed(old[cut:])
    assert keys == [*keyboard.feed(b"\x1b[<%d;%d;%dM" % (button, x, y)), "é"]
    assert button or keys[0] == f"{CLICK}{x - 1},{y - 1}"


def test_a_click_beyond_what_an_older_report_can_count_is_dropped(keyboard):
    assert keyboard.feed(b"\x1b[M \x00+j") == ["j"]
