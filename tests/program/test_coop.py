"""Real terminals playing together, and parties of bots."""

import json
import re

import pytest

from tests.support.packs import plain_lobby, serving
from tests.support.terminal import QUICK, walkup


def test_from_an_invite_to_a_revive(terminal, serve, tmp_path):
    server = serve(serving(plain_lobby(tmp_path / "small", guarded=True)) + QUICK)
    ann = terminal("join", server.address, "--name", "Ann", "--seed", "1").until("New party")
    invite = re.search(r"walkup join (\S+)", ann.send("j\r\r").until("walkup join").text)[1]
    bob = terminal("join", invite, env={"WALKUP_HOME": str(tmp_path / "bob")}).until("Your name")
    bob.send("Bob\r").until("Ann +ready")
    ann.until("Here now: Ann, Bob").send("\r").until("Bob +ready")

    def take_turn(player, other, key):
        """One action, and then wait until both screens show it."""
        turn = player.turn
        player.send("~" + key).until(lambda text: "Waiting for" in text or player.turn > turn)
        other.until(
            lambda text: other.turn >= player.turn and ("Your move" in text or player.turn > turn)
        )

    # Bob walks out in front of the lookout and stays there, while Ann waits behind him.
    while "Down:" not in bob.text:
        if "Your move" in ann.text:
            take_turn(ann, bob, ".")
        else:
            take_turn(bob, ann, "k" if bob.turn < 4 else ".")

    def places():
        """Ann is the white one. Nothing, while an animation hides or marks either."""
        cells = [(x, y, ann.screen.buffer[y][x]) for y in range(1, 18) for x in range(56)]
        found = {glyph.fg == "ffffff": (x, y) for x, y, glyph in cells if glyph.data == "@"}
        return (found[True], found[False]) if len(found) == 2 else None

    while "back on their feet" not in ann.text:
        (ax, ay), (bx, by) = ann.until(lambda _: not ann.read(0) and places()) and places()
        turn, key = (
            ann.turn,
            "ykuh.lbjn"[3 * ((by > ay) - (by < ay) + 1) + (bx > ax) - (bx < ax) + 1],
        )
        ann.send("~" + key).until(lambda _, turn=turn: ann.turn > turn)
    bob.until("back on your feet")


def test_from_a_mayday_to_the_resumed_run(terminal, serve, tmp_path):
    server = serve(serving(plain_lobby(tmp_path / "small", guarded=True)) + QUICK)
    ada = terminal("join", server.address, "--name", "Ada", "--seed", "1").until("New run")
    ada.send("\r\r").until("Mayday").send("jjjjl").until("One rescue").send("\r").until("Turn 0")
    ada.get_shot(until="Mayday is out")
    link = re.search(r"walkup join (\S+)", ada.send("~\r").until("walkup join").text)[1]
    bob = terminal("join", link, "--name", "Bob", env={"WALKUP_HOME": str(tmp_path / "bob")})
    bob.until("Free the captive")
    ada.until("Watch Bob, on floor 1").send("\r").until("Watching Bob")

    def next_key(text):
        if "Choose a perk" in text:
            return "\r"
        if re.search(r"│ \w\S .* \d+%", text):
            return "r" if " 0/12" in text else "f"
        return "o"

    bob.until(
        lambda text: (
            "RESCUED" in text
            or (
                "On your way" not in text
                and not bob.read(0.02)
                and not bob.send("~" + next_key(text))
            )
        )
    )
    ada.until("RESCUED").send("\r").until("Bob freed you").send("\r").until("Somebody came for you")
    turn = ada.until("30/30").turn
    ada.send("~.").until(f"Turn {turn + 1}")


def test_host_a_game_asks_first_and_then_lets_a_friend_in(terminal, tmp_path):
    host = terminal().until("Host a game").send("j\r").until("opens your").send("\r")
    host.until(lambda text: "opens your" not in text).send("\r").until("Open it").send("j\r").until(
        "Your tower is open"
    )
    port = re.search(r"walkup join[\s│]+\S+?(:\d+)?\s", host.text)[1] or ""
    elsewhere = {"WALKUP_HOME": str(tmp_path / "friend")}
    assert terminal("join", f"127.0.0.1{port}", "--name", "Guest", env=elsewhere).exit_status() == 1
    terminal("join", f"127.0.0.1{port}", "--name", "Bob", "--new", env=elsewhere).until("Turn 0")
    assert host.send("\r").until("Bob").send("\x03").exit_status() == 0
    assert json.loads(walkup("scores", "--json").stdout)["player"] == "Guest"


@pytest.mark.sweep
@pytest.mark.parametrize("size", [2, 4])
def test_parties_of_bots_finish_with_revives_and_wins(size):
    """A party's clock is a real one, so a seed does not fix its run. It has up to 28 runs."""
    wins = revives = 0
    for first in range(4, 32, 4):
        result = walkup("bot", "--party", size, "--seed", f"{first}..{first + 3}", "--json")
        reports = [json.loads(line) for line in result.stdout.splitlines()]
        assert [report["party"] for report in reports] == [size] * 4, result.stderr
        assert {report["outcome"] for report in reports} <= {"won", "died"}
        wins += sum(report["outcome"] == "won" for report in reports)
        revives += sum(report["revives"] for report in reports)
        if wins and revives:
            break
    assert wins
    assert revives
