"""Real terminals on a real `walkup serve`."""

import json
import signal

from tests.support.packs import HEAD, written
from tests.support.terminal import QUICK, walkup


def test_a_stranger_gives_a_name_and_plays_and_is_remembered(terminal, serve, home):
    server = serve()
    game = terminal("join", server.address).until("Your name").send("Ada\r").until("New run")
    game.send("\r\r\r").until("Turn 0").send("..").until("Turn 2")
    assert game.send("Q\r").exit_status() == 0
    assert (home / "towers.json").stat().st_mode & 0o077 == 0
    assert terminal("join").until("Resume floor 1, turn 2").send("\x03").exit_status() == 0
    terminal().until(f"Join {server.address}").send("jj\r").until("Resume floor 1").send(
        "\r"
    ).until("Turn 2")
    assert json.loads(walkup("scores", server.address, "--json").stdout)["player"] == "Ada"


def test_a_token_goes_only_to_the_tower_that_it_is_for(serve, home):
    for server in (serve(), serve()):
        walkup("bot", server.address, "--style", "random", "--seed", "1")
    tokens = [
        tower["tokens"]["random-bot"]
        for tower in json.loads((home / "towers.json").read_text()).values()
    ]
    assert len(set(tokens)) == 2


def test_a_taken_name_is_asked_for_again_or_signed_into_by_password(terminal, serve, tmp_path):
    server, elsewhere = serve(), {"WALKUP_HOME": str(tmp_path / "elsewhere")}
    terminal("join", server.address, "--name", "Ada").until("New run")
    password = server.admin("add-account", "Bob").stdout.split()[-1]
    assert terminal("join", server.address, "--name", "ada", env=elsewhere).exit_status() == 1
    game = terminal("join", server.address, env=elsewhere).until("Your name").send("ada\r")
    game.until("taken(?s:.*)Your name").send("bob\r").until("Password").send("a guess!\r")
    game.until("not the password(?s:.*)Password").send(f"{password}\r").until("Bob\n")
    assert password.encode() not in game.output
    terminal("join", server.address, env=elsewhere).until("Change password")


def test_a_tower_that_requires_passwords_asks_for_one(terminal, serve):
    server = serve(QUICK + "accounts.require_passwords = true")
    game = terminal("join", server.address, "--name", "Ada", "--new").until("New password")
    game.send("open sesame\r").until("Repeat").send("open sesame\r").until("Turn 0")


def test_player_and_watcher_reconnect_by_themselves_across_restarts(terminal, serve):
    server = serve()
    player = terminal("join", server.address, "--name", "Ada", "--new").until("Turn 0")
    watcher = terminal("watch", server.address, "ada", "--name", "Bob", size=(100, 30)).until(
        "Watching Ada"
    )
    for turn, how in enumerate([signal.SIGKILL, signal.SIGTERM], 1):
        player.send("~.").until(f"Turn {turn}")
        watcher.until(f"Turn {turn}")
        server.process.send_signal(how)
        for screen in (player, watcher):
            screen.until("Reconnecting")
        player.send("kkk")
        server.kill()
        server.start()
        for screen in (player, watcher):
            assert (
                screen.until(lambda text: "Reconnected" in text and "Reconnecting" not in text).turn
                == turn
            )
    watcher.send("/still here\r")
    player.until("<Bob> still here")


def test_a_link_that_goes_silent_is_noticed_and_mended(terminal, serve):
    server = serve()
    player = terminal("join", server.address, "--name", "Ada", "--new").until("Turn 0")
    server.process.send_signal(signal.SIGSTOP)
    player.until("Reconnecting")
    server.process.send_signal(signal.SIGCONT)
    player.until("Reconnected").send(".").until("Turn 1")


def test_the_newest_connection_takes_the_run_and_the_old_one_says_so(terminal, serve):
    server = serve()
    old = terminal("join", server.address, "--name", "Ada", "--new").until("Turn 0")
    old.process.send_signal(signal.SIGSTOP)
    terminal("join", server.address).until("Resume").send("\r.").until("Turn 1")
    old.process.send_signal(signal.SIGCONT)
    old.until("taken over")


def test_watching_somebody_who_is_not_playing_says_who_is(terminal, serve):
    server = serve()
    terminal("join", server.address, "--name", "Ann Lee", "--new").until("Turn 0")
    watcher = terminal("watch", server.address, "ann")
    assert watcher.exit_status() == 1
    assert "Playing now: Ann Lee" in watcher.text


def test_scores_and_watching_do_not_bring_back_a_deleted_name(terminal, serve):
    server = serve()
    terminal("join", server.address, "--name", "Gone").until("New run")
    server.admin("delete-account", "Gone", "--yes")
    assert json.loads(walkup("scores", server.address, "--json").stdout)["player"] is None
    terminal("watch", server.address).until("Live runs")
    assert server.log.read_text().count("registered") == 1


def test_a_new_run_asks_before_it_unranks_an_open_daily(terminal, serve, tmp_path):
    pack = written(
        tmp_path / "everyday",
        {"pack.toml": HEAD + "[mode.express]\ndaily = true\n"},
    )
    server = serve(QUICK + f'packs = ["tower", "{pack}"]')
    new = "join", server.address, "--name", "Ada", "--new", "--pack", "everyday"
    game = terminal(*new).until("Turn 0")
    assert game.send("Q\r").exit_status() == 0
    terminal(*new).until("Unrank your daily run")
