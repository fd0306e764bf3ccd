"""`settings.toml`, and what it does to the real program."""

import subprocess

import pytest
from msgspec.structs import replace

from tests.support.packs import plain_lobby
from tests.support.terminal import WALKUP, program, walkup
from walkup.files.settings import SettingsFile
from walkup_client.ui.state.preferences import Preferences

TIDY = 'preset = "wasd"\nblood = false\ncolours = "256"\n[keys]\nfire = ["F1", "G"]\n'
WANTED = Preferences(preset="wasd", blood=False, colours="256", keys={"fire": ("f1", "G")})


def settle(home, content):
    home.mkdir(exist_ok=True)
    (path := home / "settings.toml").write_bytes(
        content if isinstance(content, bytes) else content.encode()
    )
    return path


@pytest.mark.parametrize(
    "content",
    [
        TIDY.encode("utf-8-sig"),
        TIDY.replace("\n", " \r\n").encode("utf-16"),
        TIDY.rstrip(),
        'Preset = " WASD"\nBLOOD = "False"\ncolours = 256\n[Keys]\nFire = ["f1", "G"]',
    ],
)
def test_it_is_read_as_people_save_it(home, content):
    settle(home, content)
    settings = SettingsFile()
    assert (settings.preferences, settings.trouble) == (WANTED, "")


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ("blood = nope", "not valid TOML"),
        ("blod = false", "Did you mean `blood`?"),
        ('palette = "lihgt"', "Did you mean `light`?"),
        ('[keys]\nfier = "f"', "Did you mean `fire`?"),
        ('[keys]\nfire = "escape"', "cannot be 'escape'"),
        ('[keys]\nfire = "x"\naim = "x"', "shares 'x' with `fire`"),
        ('[keys]\nfire = "enter"', "shares 'enter' with `confirm`"),
        ('[keys]\nfire = "alt+f"', "cannot be 'alt+f'"),
        ('[keys]\nfire = "ctrl+h"', "send it as backspace"),
        (b"\xff\xff\xff", "not Unicode"),
    ],
)
def test_a_fault_is_named_and_the_file_is_never_written_over(home, content, told):
    before = (path := settle(home, content)).read_bytes()
    settings = SettingsFile()
    assert told in settings.trouble
    assert settings.keep(WANTED) == settings.trouble
    assert path.read_bytes() == before


def test_a_bad_file_does_not_stop_the_game_and_the_rest_of_it_counts(home, terminal):
    settle(home, "ascii = true\nblod = false\n")
    game = terminal("play").until("blod").send("\r").until("Turn 0").send(".").until("Turn 1")
    assert game.output.isascii()


def test_the_screen_saves_changes_and_keeps_comments(home, terminal):
    path = settle(home, "# Mine\nBlood = false # ugh\n[keys]\naim = 'A'\n")
    game = terminal("play").until("Turn 0").send("\x1b").until("Settings").send("j\r")
    game.until("Key layout").send("l").until("WASD").send("ssss\r").until(r"Blood +◄ On")
    assert SettingsFile().preferences == Preferences(preset="wasd", keys={"aim": ("A",)})
    assert "# Mine\nBlood = true # ugh\n" in path.read_text()


def test_a_dead_key_does_not_cost_an_action_its_others(home):
    settle(home, '[keys]\nfire = ["alt+f", "Shift+G"]')
    assert SettingsFile().preferences.keys == {"fire": ("G",)}


def test_an_action_whose_key_the_file_takes_is_named_with_its_new_one(home, terminal):
    settle(home, '[keys]\nfire = "c"')
    game = terminal("play").until(r"(?s)The f.*key.*crouch.*Settings")
    game.send("\r").until(lambda text: "Settings" not in text).send("f").until("Crouched")


@pytest.mark.parametrize(
    "table",
    [
        '[Keys]\n# left\nFire = "F1" # top\naim = "A"\nlook = "Z"\n',
        '# left\nkeys.Fire = "F1" # top\nkeys.aim = "A"\nblood = true\nkeys.look = "Z"\n',
        '# left\nkeys = { Fire = "F1", aim = "A", look = "Z" } # top\n',
    ],
)
def test_a_rebinding_changes_only_its_own_entries(home, table):
    path, settings = settle(home, table), SettingsFile()
    wanted = Preferences(ascii=True, keys={"fire": ("f1",), "aim": (" ",), "use": ("E",)})
    assert settings.keep(wanted) == ""
    assert (SettingsFile().preferences, SettingsFile().trouble) == (wanted, "")
    assert all(kept in path.read_text() for kept in ("# left", "# top", 'Fire = "F1"'))


def test_a_flag_is_not_saved_with_another_change(home):
    settings = SettingsFile(language="es", text_mode=True)
    assert (settings.preferences.language, settings.preferences.text_mode) == ("es", True)
    settings.keep(replace(settings.preferences, blood=False))
    assert SettingsFile().preferences == Preferences(blood=False)


def test_the_mouse_works_and_is_switched_off_again(terminal):
    game = terminal("play", "--mode", "tutorial").until("Turn 0")
    y, row = next((y, row) for y, row in enumerate(game.text.split("\n")) if "@" in row)
    game.send(f"\x1b[<0;{row.index('@') + 1};{y + 4}M").until("Turn 3").send("\x03").exit_status()
    assert game.output.rfind(b"\x1b[?1003l") > game.output.rfind(b"\x1b[?1003h") > 0


@pytest.mark.parametrize(
    "pasted", ["\x1b[200~..jk\r\x1b[201~", "the quick brown fox jumps over a lazy dog."]
)
def test_pasted_text_is_never_taken_as_moves(terminal, pasted):
    game = terminal("play", "--seed", 1).until("Turn 0").send(pasted)
    game.read(0.5)
    assert "Turn 0" in game.send("c").until("Crouched").text


def test_text_mode_writes_plain_lines_and_never_moves_the_cursor(terminal, tmp_path):
    pack = plain_lobby(tmp_path / "small", guarded=True)
    game = terminal("play", "--text", "--pack", pack, size=(30, 50)).until("help").send("V")
    game.until("4 north").send("\x03").exit_status()
    assert b"\x1b" not in game.output.replace(b"\x1b[?2004h", b"").replace(b"\x1b[?2004l", b"")


def test_bash_completes_commands_and_values(tmp_path):
    (script := tmp_path / "walkup").write_text(f'#!/bin/sh\nexec {" ".join(WALKUP)} "$@"\n')
    script.chmod(0o755)
    ask = "COMP_WORDS=(walkup {}); COMP_CWORD={}; COMPREPLY=()\n"
    ask += "_walkup_completion {}; echo $COMPREPLY\n"
    session = (
        walkup("completion", "bash").stdout
        + "\n"
        + ask.format("rep", 1, script)
        + ask.format("play --mode d", 3, script)
    )
    answer = subprocess.run(
        [program("bash"), "-c", session], capture_output=True, text=True, check=True
    )
    assert answer.stdout.split() == ["replay", "daily"]


def test_several_faults_are_listed_under_a_title_and_the_rest_are_counted(home, terminal):
    settle(home, "[keys]\n" + "".join(f'nothing{n} = "f"\n' for n in range(4)))
    text = terminal("play").until("And 1 more").text
    assert ("Your settings file" in text, text.count("│ - `keys.nothing")) == (True, 3)


def test_alt_with_a_letter_is_told_what_alt_works_with(home):
    settle(home, '[keys]\nfire = ["alt+f"]\n')
    (fault,) = SettingsFile().faults
    assert "Alt works only with arrows" in fault.in_language("en")
    assert "Alt solo vale con las flechas" in fault.in_language("es")
