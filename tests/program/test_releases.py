"""Each release's own programs, against today's tower. `make releases` installs them first."""

import asyncio
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.protocol.test_conformance import STRICT
from tests.support.overtime import BRIEF, win
from tests.support.releases import FIXTURES, RELEASES, open_saves
from tests.support.terminal import program, walkup
from walkup_shared.language.templates import flattened
from walkup_shared.toml_files import read_table

pytestmark = pytest.mark.release


class Release:
    def __init__(self, commit):
        self.commit, self.folder = commit, Path(sys.prefix) / "releases" / commit
        self.python, self.command = self.folder / "venv/bin/python", self.folder / "venv/bin/walkup"
        assert self.command.exists(), "run `make releases`"

    def walkup(self, *arguments):
        return output(self.command, *arguments)


def output(*command):
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, timeout=300, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(params=RELEASES)
def release(request):
    return Release(request.param)


def test_its_conformance_suite_passes_and_skips_nothing(release, serve):
    """With these settings and two scores, it skips nothing on its own tower either."""
    server = serve(STRICT)
    release.walkup("bot", server.address, "--style", "random", "--seed", "1..2")
    outcome = json.loads(release.walkup("conform", server.address, "--json", "--disruptive"))
    assert (outcome["failed"], outcome["skipped"], outcome["untested"]) == (0, 0, {})
    assert outcome["passed"] >= 220
    assert "Traceback" not in server.log.read_text()


def test_its_client_plays_is_watched_resumes_and_dies(release, serve, terminal):
    server, old = serve(), {"command": [release.command]}
    flags = ("join", server.address, "--name", "Ada")
    player = terminal(*flags, "--new", "--seed", 1, **old).until("Turn 0")
    watcher = terminal("watch", server.address, "ada", "--name", "Bob", **old).until("Watching Ada")
    player.send("..").until("Turn 2")
    watcher.until("Turn 2").send("/hello\r")
    assert player.until("<Bob> hello").send("Q\r").exit_status() == 0
    player = terminal(*flags, **old).until("Resume floor 1, turn 2").send("\r").until("Turn 2")
    player.get_shot(until="YOU DIED")
    (run,) = json.loads(release.walkup("scores", server.address, "--json"))["profile"]["history"]
    assert (run["player"], run["outcome"]) == ("Ada", "died")


@pytest.mark.parametrize(
    "flags",
    [("--style", "rush"), ("--party", 2), ("--pack", "undercroft"), ("--pack", "outbreak")],
    ids=lambda flags: str(flags[1]),
)
def test_its_bots_play_a_run_to_its_end(release, serve, flags):
    report = json.loads(release.walkup("bot", serve().address, "--seed", 3, "--json", *flags))
    assert (report["outcome"] in ("won", "died"), report["turns"] > 20) == (True, True)


@pytest.mark.parametrize("language", ["py", "js"])
def test_its_example_bots_play_a_run_to_its_end(release, serve, language):
    command = [release.python] if language == "py" else node()
    said = output(*command, release.folder / "examples" / f"bot.{language}", serve().url)
    assert re.fullmatch(r"(died|won|gave up) on floor \d at turn [1-9]\d*\n", said)


def node():
    command = [program("node")]
    if subprocess.run([*command, "-e", "WebSocket"], capture_output=True, check=False).returncode:
        return [*command, "--experimental-websocket"]
    return command


def test_it_plays_a_recording_from_todays_tower(release, serve, terminal):
    server = serve()
    walkup("bot", server.address, "--style", "rush", "--seed", 3, "--name", "Rusher")
    (table,) = json.loads(release.walkup("scores", server.address, "--json"))["tables"]
    link = f"{server.site}/replay/{table['runs'][0]['id']}"
    screen = terminal("replay", link, command=[release.command]).until("Turn")
    screen.send("\x1b[F").until("Rusher: Killed")


async def test_it_names_the_tables_of_overtime_and_of_its_own_rules(release, hosted, terminal):
    await open_saves(hosted, release.commit)
    await hosted.open(BRIEF)
    ada = await hosted.visit("ada")
    await win(ada), await win(ada, overtime=1)
    headings = ["Express, Normal", "Express, Overtime 1, Normal", "Express (old rules), Normal"]

    def look():
        printed = release.walkup("scores", hosted.url)
        assert re.findall(r"^\S.*: (Express.*)$", printed, re.MULTILINE) == headings
        screen = terminal("join", hosted.url, "--name", "Bob", command=[release.command])
        screen.until("Scores").send("\x1b[A" * 5 + "\r")
        for heading in headings:
            screen.until(re.escape(heading))

    await asyncio.to_thread(look)


def test_it_verifies_the_recording_that_it_wrote(release):
    path = FIXTURES / release.commit / "finished.walkup"
    assert "Verified" in release.walkup("replay", path, "--verify")


def test_the_first_release_verifies_the_file_of_format_one():
    said = Release(RELEASES[0]).walkup("replay", FIXTURES / "replay-1.walkup", "--verify")
    assert "133 inputs give every frame" in said


def test_a_translation_of_every_word_that_it_had_is_still_sound(release, tmp_path):
    """A word that goes must be listed as retired, and one that stays must keep its blanks."""
    content, words = release.folder / "server/walkup_server/content", {}
    for path in (
        release.folder / "client/walkup_client/words/en.toml",
        content / "common/en.toml",
        content / "packs/tower/words/en.toml",
    ):
        words |= flattened(read_table(path))
    # A pack's keys are trimmed, so none could ever name the space bar.
    del words["key. "]
    (pack := tmp_path / "french/words").mkdir(parents=True)
    (pack.parent / "pack.toml").write_text('[pack]\nextends = "tower"')
    lines = (f"{json.dumps(key)} = {json.dumps(text)}\n" for key, text in words.items())
    (pack / "fr.toml").write_text("".join(lines))
    assert "sound" in release.walkup("check", pack.parent)
    assert "sound" in walkup("check", pack.parent).stdout
