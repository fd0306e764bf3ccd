"""The real program in a pseudo-terminal."""

import json
import random
import signal
import sqlite3
import sys
import termios
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.build_screens import drawn
from tests.support.drawn import moves, tower
from tests.support.packs import plain_lobby
from tests.support.terminal import walkup
from walkup_client.bots.styles.loud import Loud
from walkup_client.ui.input.keys import DEFAULT_BINDINGS
from walkup_client.ui.screens.run.cabinet import left_underfoot
from walkup_client.ui.state import within_reach
from walkup_client.ui.state.explanations import works_by_itself
from walkup_protocol import actions
from walkup_protocol.messages import Frame, Start
from walkup_shared.geometry.grid import bearing, cell

TYPED = {"enter": "\r", "tab": "\t", "down": "j"}


def assert_restored(game):
    assert game.output.rindex(b"\x1b[?1049l") > game.output.rindex(b"\x1b[?1049h")
    assert not game.screen.cursor.hidden
    assert termios.tcgetattr(game.slave) == game.modes_before
    assert b"Traceback" not in game.output


def keys_for(ui, action):
    """How a person would type a bot's action."""
    run, say = ui.app.run, ui.app.context.say

    abilities = [one for one in ui.view.vitals.perks if ui.view.catalogue.perks[one].stamina]

    def pick(key, options):
        at = [option for _, option in options].index(action)
        return [key, *(["down"] * at + ["enter"] if len(options) > 1 else [])]

    def steer(at):
        dx, dy = at[0] - run.target.at[0], at[1] - run.target.at[1]
        return [*"l" * dx, *"h" * -dx, *"j" * dy, *"k" * -dy]

    match action:
        case actions.Move(toward):
            return [DEFAULT_BINDINGS[f"move_{toward}"][1]]
        case actions.Choose(perk):
            past = ["down"] * len(abilities) + ["enter"] if abilities and run.is_fighting else []
            return ["z", *past, str(ui.view.vitals.offer.index(perk) + 1), "enter"]
        case actions.Ability(perk, at):
            past = ["z"] if ui.view.vitals.offer and not run.is_fighting else []
            if ui.view.catalogue.perks[perk].aims == "direction":
                aim = keys_for(ui, actions.Move(bearing(ui.view.here, cell(*at))))
            else:
                aim = [*steer(at), "enter"] if at else []
            return ["z", *past, str(abilities.index(perk) + 1), *aim]
        case actions.CallFavour(name):
            held = [one for one in ui.view.vitals.favours if not works_by_itself(ui.view, one)]
            return ["C", *["down"] * held.index(name), "enter"]
        case actions.Drop(index):
            return ["i", str((index + 1) % 10), "d"]
        case actions.Throw(index, at):
            return ["i", str((index + 1) % 10), "t", *steer(at), "enter"]
        case actions.Fire(target):
            order = [one.id for one in run.enemies()]
            return ["tab"] * ((order.index(target) - order.index(run.target.id)) % len(order)) + [
                "f"
            ]
        case actions.Shoot(at):
            return ["x", *steer(at), "f", "enter"]
        case actions.Use(index):
            return ["i", str((index + 1) % 10), "enter"]
        case actions.PickUp(item) if left_underfoot(run):
            return ["g", str([one.id for one in ui.view.underfoot()].index(item) + 1), "g"]
        case actions.PickUp():
            return pick("g", within_reach.to_pick_up(say, ui.view))
        case actions.UseHere() | actions.Press() | actions.Interact():
            return pick("e", list(within_reach.to_use(say, ui.view)))
    plain = {
        actions.Wait: ".",
        actions.Aim: "a",
        actions.Reload: "r",
        actions.Swap: "w",
        actions.Sprint: "s",
        actions.Stairs: "<",
    }
    return [plain[type(action)]]


def status(text):
    """The sidebar and the log, which animation leaves alone."""
    rows = text.split("\n")
    return [row[56:] for row in rows[:18]], rows[18:23]


def catch_up(game, twin):
    expected = status(twin.text)
    game.until(lambda text: status(text) == expected)


async def climb(game, twin):
    """Either may be asked to read the sign first, since that depends on how fast keys come."""
    question, floor = twin.app.context.say("route.stay"), f"Floor {twin.view.place.floor}/"
    await twin.press("<")
    if twin.screen == "StairsQuestion":
        await twin.press("enter")
    game.send("~<").until(lambda text: question in text or floor not in text)
    if question in game.text:
        game.send("\r")
    if drawn(twin) != "Play":
        await twin.press("esc")
        game.put_off_the_offer()
    catch_up(game, twin)


def winning_seed():
    for seed in range(20):
        run = tower(seed, "easy")
        for action in moves(run, Loud(run.view, ""), 9000):
            run.do(action)
        if run.view.summary.outcome == "won":
            return str(seed)
    raise AssertionError("the bot never wins")


async def test_a_bots_moves_typed_at_the_real_program_win_the_game(terminal, desk):
    seed = winning_seed()
    game = terminal("play", "--seed", seed, "--difficulty", "easy").until("Turn 0")
    twin = await desk(start=Start(difficulty="easy", seed=seed))
    bot, typed = Loud(twin.view, ""), ""
    while not twin.view.summary:
        keys = keys_for(twin, action := bot.decide(twin.view))
        if isinstance(action, actions.Stairs):
            catch_up(game.send("~" + typed), twin)
            typed = ""
            await climb(game, twin)
            continue
        answers = await twin.press(*keys)
        if twin.screen == "Dialog":
            keys += (confirm := ["down", "enter"])
            answers += await twin.press(*confirm)
        assert twin.app.run.last_sent == action, twin.text
        typed += "".join(TYPED.get(key, key) for key in keys)
        may_open = twin.app.run.is_offer_due or twin.app.run.revealed
        # A longer burst would be taken for a paste.
        if (
            may_open
            or len(typed) > 8
            or any(isinstance(a, Frame) and (a.warning or a.summary) for a in answers)
        ):
            # A key that means nothing shows that the one before is not being held down.
            opened = drawn(twin) != "Play"
            catch_up(game.send("~" + typed), twin)
            typed = ""
            if opened:
                await twin.press("esc")
                catch_up(game.send("\x1b"), twin)
    game.until("Floor 8").send("~\r").until("Hostages freed")
    assert "YOU WIN" in game.text
    game.send("\x1b").until("1 run, 1 won, best floor 8")


def test_from_the_title_to_a_death_and_into_a_new_run(terminal):
    game = terminal().until("New run")
    game.send("\r").until("New Year's Eve")
    game.send("\r").until("Difficulty").send("\r").until("Floor 1")
    game.get_shot(until="YOU DIED")
    game.send("~\r").until("The last wounds")
    assert "Killed by" in game.text
    game.send("\r").until("Difficulty").send("\r").until("Turn 0")


@pytest.mark.parametrize(
    "how", ["Q\r", "\x1bk\r", "\x03", signal.SIGTERM, signal.SIGHUP, signal.SIGINT]
)
def test_however_it_ends_the_run_is_saved_and_the_terminal_restored(terminal, how):
    game = terminal("play").until("Turn 0").send("...").until("Turn 3")
    game.send(how) if isinstance(how, str) else game.process.send_signal(how)
    assert game.exit_status() == 0
    assert_restored(game)
    assert terminal("play").until(r"Turn \d").turn == 3


def test_a_crash_restores_the_terminal_and_keeps_the_run(terminal, home):
    sabotage = (
        "from walkup_client.ui.screens.run.minimap import Minimap; from walkup.cli import main;"
        "Minimap.describe = lambda *_: 1 / 0; main()"
    )
    game = terminal("play", command=[sys.executable, "-c", sabotage]).until("Turn 0")
    assert game.send("..m").exit_status() == 1
    assert_restored(game)
    assert "Traceback" in (home / "walkup.log").read_text()
    assert terminal("play").until(r"Turn \d").turn == 2


def test_closing_the_window_in_a_prompt_ends_the_program_and_keeps_the_run(terminal):
    game = terminal("play").until("Turn 0").send(".i").until("Pack and equipment")
    game.hang_up()
    game.process.wait(30)
    assert terminal("play").until(r"Turn \d").turn == 1


def test_killed_at_any_moment_it_keeps_every_turn_that_was_shown(terminal, tmp_path):
    """The lobby is empty, since an enemy would drop the keys that are typed ahead."""
    chance, ready = random.Random(1), r"Turn \d+\b(?s:.*)help"
    game = terminal("play", "--pack", plain_lobby(tmp_path / "calm")).put_off_the_offer()
    game.until(ready)
    for _ in range(5):
        began = game.turn
        goal = began + chance.randrange(1, 90)
        game.send("." * 200).until(lambda _, game=game, goal=goal: game.turn >= goal)
        game.process.kill()
        game.exit_status()
        shown = game.turn
        game = terminal("play").put_off_the_offer().until(ready)
        assert shown <= game.turn <= began + 200


def test_a_second_copy_says_that_the_first_is_open_and_harms_nothing(terminal):
    first = terminal("play").until("Turn 0")
    second = terminal("play", "--new")
    assert second.exit_status() == 1
    assert "already open" in second.text
    first.send(".").until("Turn 1")


def test_new_asks_before_it_abandons_a_saved_run(terminal):
    assert terminal("play").until("Turn 0").send("..Q\r").exit_status() == 0
    kept = terminal("play", "--new").until("Abandon your run").send("\r").until("Turn 2")
    assert kept.send("Q\r").exit_status() == 0
    terminal("play", "--new").until("Abandon your run").send("j\r").until("Turn 0")


def test_a_damaged_run_is_reported_and_kept_and_a_new_one_can_begin(terminal, home):
    assert terminal("play").until("Turn 0").send("..Q\r").exit_status() == 0
    with closing(sqlite3.connect(home / "local" / "walkup.db")) as db, db:
        db.executescript("UPDATE snapshot SET state = x'00'; UPDATE journal SET input = x'c1'")
    game = terminal("play")
    assert game.exit_status() == 1
    assert "damaged" in game.text
    terminal("play", "--new").until("Abandon your run").send("j\r").until("Turn 0")


def test_a_small_window_gets_a_note_and_play_resumes_when_it_grows(terminal):
    game = terminal("play").until("Turn 0")
    game.resize(50, 12)
    game.until("50x12").send("k")
    game.resize(110, 40)
    game.until(lambda text: "help" in text.split("\n")[39])
    game.send(".").until(r"Turn [12]")


def test_escape_closes_a_dialog_and_the_keypad_moves(terminal, tmp_path):
    game = (
        terminal("play", "--pack", plain_lobby(tmp_path / "calm"))
        .put_off_the_offer()
        .send("i")
        .until("Pack and equipment")
    )
    game.send("\x1b").until(lambda text: "Pack and equipment" not in text)
    game.send("\x1bOx\x1b[1~\x1b[4~").until("Turn 3")


def test_it_asks_the_terminal_nothing_so_a_mute_one_costs_no_wait(terminal):
    game = terminal("play").until("Turn 0")
    queries = (b"\x1b[c", b"\x1b[6n", b"$p", b"\x1bP+q", b"\x1b[>q", b"\x1b[?u")
    assert [query for query in queries if query in game.output] == []


def test_a_plain_terminal_gets_ascii_and_no_colour(terminal):
    game = terminal("play", "--seed", "a1", env={"LANG": "C", "NO_COLOR": "1"}).until(
        "Turn 0(?s:.*)help"
    )
    assert game.output.isascii()
    assert {glyph.fg for row in game.screen.buffer.values() for glyph in row.values()} == {
        "default"
    }
    assert "'''" in game.text


def test_a_local_game_opens_no_socket_for_others_to_reach(terminal):
    game = terminal("play").until("Turn 0")
    held = {link.readlink().name for link in Path(f"/proc/{game.process.pid}/fd").iterdir()}
    rows = [
        row.split()
        for table in ("tcp", "tcp6")
        for row in Path(f"/proc/net/{table}").read_text().splitlines()[1:]
    ]
    assert "walkup.db" in held
    assert [row[1] for row in rows if f"socket:[{row[9]}]" in held] == []


@pytest.mark.sweep
def test_damage_to_any_page_of_the_save_file_is_named_or_harmless(terminal, home):
    assert terminal("play").until("Turn 0").send("..Q\r").exit_status() == 0
    path, named = home / "local" / "walkup.db", 0
    whole = path.read_bytes()
    for start in range(4096, len(whole), 3 * 4096):
        for leftover in path.parent.glob("walkup.db-*"):
            leftover.unlink()
        path.write_bytes(whole[:start] + b"\xa5" * 4096 + whole[start + 4096 :])
        game = terminal("play", size=(300, 24)).until("Turn 2|walkup: .*\n.*\\.\n")
        assert "Turn 2" in game.text or "walkup.db is damaged" in game.text
        named += "damaged" in game.text
        game.process.kill()
        game.process.wait()
    assert named > 2


def test_scores_can_be_read_while_the_game_is_open(terminal):
    assert json.loads(walkup("scores", "--json").stdout)["tables"] == []
    game = terminal("play", "--name", "Ada").until("Turn 0")
    game.get_shot(until="YOU DIED")
    scores = json.loads(walkup("scores", "--json").stdout)
    assert [run["player"] for run in scores["tables"][0]["runs"]] == ["Ada"]
    assert "Ada: 1 run, 0 won" in walkup("scores").stdout


def test_overtime_is_refused_until_a_win_has_opened_it(terminal, home):
    game = terminal("play", "--overtime", 1)
    assert (game.exit_status(), "Overtime is not open yet" in game.text) == (2, True)
    with closing(sqlite3.connect(home / "local" / "walkup.db")) as db, db:
        db.execute("INSERT INTO win SELECT id, 'tower', 'full', 'hard', 0 FROM account")
    assert terminal("play", "--overtime", 1).until("Turn 0").send("Q\r").exit_status() == 0
    terminal("play", "--new").until("Express, Overtime 1").send("\x03").exit_status()
    assert json.loads(walkup("scores", "--json").stdout)["profile"]["overtime"] == {"tower": 1}


def test_a_second_daily_says_that_it_will_not_rank_before_it_starts(terminal):
    assert terminal("play", "--mode", "daily").until("Turn 0").send("Q\r").exit_status() == 0
    terminal("play", "--new", "--mode", "daily").until("You have had today's try")
