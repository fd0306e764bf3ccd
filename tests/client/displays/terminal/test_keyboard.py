import pytest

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
