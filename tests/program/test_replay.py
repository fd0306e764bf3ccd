"""`walkup replay`, on real files and terminals."""

import json
import zlib

import msgspec
import pyte
import pytest
from msgspec.structs import replace

from tests.program.test_browser import finished_run
from tests.support.releases import FIXTURES, RELEASES
from tests.support.terminal import walkup
from walkup_client.link.playback import Playback
from walkup_protocol.recording import MAGIC, Cover, Recording, assembled, packed
from walkup_server.game import RULES_VERSION


@pytest.fixture(scope="session")
def exported():
    """The first test to need the recording makes it, and the others get a copy."""
    return bytearray()


@pytest.fixture
def shared(serve, tmp_path, exported):
    path = tmp_path / "my run.walkup"
    if not exported:
        server = serve()
        done = walkup("replay", f"{server.site}/runs/{finished_run(server)}", "--export", path)
        assert done.returncode == 0, done.stderr
        exported += path.read_bytes()
    path.write_bytes(exported)
    return path


def rewritten(path, change):
    recording = change(Recording.read(path.read_bytes(), 10**8))
    copy = path.with_suffix(".changed")
    copy.write_bytes(assembled(packed(Cover(*recording[:4])), packed(recording.reel)))
    return copy


def test_a_local_run_is_replayed_by_its_id_or_as_the_last(terminal):
    game = terminal("play", "--seed", 1).until("Turn 0").send("..").until("Turn 2").send("\x03")
    assert game.exit_status() == 0
    assert "No run has finished" in walkup("replay", "last").stderr
    assert "is not a file" in walkup("replay", "lost").stderr
    game = terminal("play", "--new").until("Abandon").send("j\r").until("Turn 0").send("\x03")
    assert game.exit_status() == 0
    run = json.loads(walkup("scores", "--json").stdout)["profile"]["history"][0]
    assert run["digest"] in walkup("replay", run["id"], "--verify").stdout
    assert terminal("replay", "last").until("Turn 2").send("\x1b").exit_status() == 0


def test_a_file_verifies_plays_and_becomes_an_asciicast(shared, terminal):
    cast = shared.with_suffix(".cast")
    assert "Verified" in walkup("replay", shared, "--verify", "--cast", cast).stdout
    header, *events = map(json.loads, cast.read_text().splitlines())
    assert header["version"] == 2
    assert [one[0] for one in events] == sorted(one[0] for one in events)
    screen = pyte.Screen(header["width"], header["height"])
    pyte.Stream(screen).feed("".join(one[2] for one in events))
    last = terminal("replay", shared).until("Turn").send("\x1b[F").until("Rusher: Killed").text
    # The map may have scrolled differently on the way.
    for ours, theirs in zip(screen.display[:18], last.split("\n"), strict=False):
        assert ours[56:].rstrip() == theirs[56:]
    assert "Rusher: Killed" in screen.display[-1]
    assert (screen.mode, screen.cursor.attrs) == (pyte.Screen(1, 1).mode, screen.default_char)


def test_under_other_rules_it_still_plays_and_says_why_it_cannot_be_verified(shared, terminal):
    old = rewritten(shared, lambda one: one._replace(proof=replace(one.proof, rules=0, pack=b"?")))
    assert "version 0 of the rules" in walkup("replay", old, "--verify").stderr
    terminal("replay", old).until("Turn").send("\x1b[F").until("Rusher: Killed")


def test_a_recording_that_was_tampered_with_does_not_verify(shared):
    for change in (
        lambda one: one._replace(proof=replace(one.proof, seed="4")),
        lambda one: one._replace(run=replace(one.run, outcome="won")),
        lambda one: one._replace(reel=replace(one.reel, steps=one.reel.steps[:-1])),
    ):
        result = walkup("replay", rewritten(shared, change), "--verify")
        assert (result.returncode, "not what the rules give" in result.stderr) == (1, True)


def test_a_damaged_or_oversized_file_is_refused_with_the_reason(shared):
    data, bomb = shared.read_bytes(), zlib.compress(bytes(101 * 10**6), 1)
    gap = rewritten(
        shared, lambda one: one._replace(reel=replace(one.reel, steps=one.reel.steps[::2]))
    )
    for content, reason in (
        (b"hello", "not a Walkup replay"),
        (data[:-9], "cut short"),
        (data[:200] + b"x" + data[201:], "damaged"),
        (MAGIC + b"\x09" + data, "newer Walkup"),
        (assembled(bomb, b""), "more than 100,000,000"),
        (assembled(zlib.compress(msgspec.msgpack.encode([1])), b""), "damaged"),
        (gap.read_bytes(), "does not play"),
    ):
        shared.write_bytes(content)
        result = walkup("replay", shared, "--verify")
        assert (result.returncode, reason in result.stderr) == (1, True), result.stderr


def test_exporting_never_writes_over_some_other_file(shared):
    (notes := shared.with_name("notes.txt")).write_text("my notes")
    assert "some other file" in walkup("replay", shared, "--export", notes).stderr
    assert notes.read_text() == "my notes"


def test_a_file_of_format_one_plays_to_its_end():
    path = FIXTURES / "replay-1.walkup"
    playback = Playback(Recording.read(path.read_bytes(), 10**8))
    playback.check()
    assert (playback.view.turn, playback.view.summary.killed_by) == (109, "patroller")


@pytest.mark.parametrize(
    "name", ["replay-1.walkup", *(f"{release}/finished.walkup" for release in RELEASES)]
)
def test_an_older_file_plays_and_either_verifies_or_names_its_rules(name, terminal):
    old = Recording.read((FIXTURES / name).read_bytes(), 10**8)
    screen = terminal("replay", FIXTURES / name).until("Turn")
    screen.send("\x1b[F").until(f"{old.run.player}: Killed")
    result = walkup("replay", FIXTURES / name, "--verify")
    if old.proof.rules == RULES_VERSION:
        assert (result.returncode, old.run.digest in result.stdout) == (0, True)
    else:
        versions = f"version {old.proof.rules} of the rules, and this Walkup has version "
        assert (result.returncode, f"{versions}{RULES_VERSION}." in result.stderr) == (1, True)
        assert "not what the rules give" not in result.stderr
