"""The suite passes on this server, and fails on servers that are broken on purpose."""

import asyncio
import json
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from tests.support.terminal import walkup
from walkup_protocol import events, view
from walkup_protocol.conformance import runner
from walkup_protocol.conformance.registry import CASES
from walkup_protocol.listings import RunInfo, ScoreTable
from walkup_protocol.messages import Command, Refused
from walkup_protocol.states import ALLOWED, State
from walkup_protocol.websocket import WebSocketLink
from walkup_server.content.loader import built_in
from walkup_server.game.model.outcomes import Done
from walkup_server.game.players import exploring, favours
from walkup_server.game.turns import Input
from walkup_server.host.lobby.lobby import LobbyFeed
from walkup_server.host.runs import overtime
from walkup_server.host.runs.live_run import LiveRun
from walkup_server.host.runs.viewers import RunViewers
from walkup_server.host.sessions import session
from walkup_server.host.support.request_origin import OriginPolicy
from walkup_server.store.accounts import Accounts
from walkup_server.store.runs import RunRecord
from walkup_server.view import climb, match
from walkup_server.view.match import Match
from walkup_shared.geometry.grid import point

# The rate is low enough for the flood case to reach, and the address is not exempt.
STRICT = """
web.proxies = ["127.0.0.1"]
timing = { order_step_seconds = 0.002, lobby_seconds = 0.05 }
limits = { hello_seconds = 1, commands_per_second = 600, chat_seconds = 1 }
"""


def test_every_case_passes_in_both_encodings_on_a_live_tower_and_leaves_no_mark(serve, tmp_path):
    server, report = serve(STRICT), tmp_path / "report.xml"
    walkup("bot", server.address, "--style", "random", "--seed", "1..2")
    scores = walkup("scores", server.address).stdout
    result = walkup("conform", server.address, "--json", "--disruptive", "--junit", report)
    outcome = json.loads(result.stdout)
    assert [case for case in outcome["cases"] if not case["ok"]] == []
    assert (result.returncode, outcome["untested"], outcome["failed"]) == (0, {}, 0)
    assert outcome["passed"] == 2 * len(CASES) >= 120
    assert len(ElementTree.parse(report).getroot()) == outcome["passed"]
    assert walkup("scores", server.address).stdout == scores
    assert "Traceback" not in server.log.read_text()


def test_floods_are_left_out_unless_asked_for():
    assert not any(trial.case.disruptive for trial in runner.trials())
    assert len(runner.trials(disruptive=True)) > len(runner.trials())


BROKEN = {}


def caught_by(case):
    return lambda sabotage: BROKEN.setdefault(case, sabotage)


def wrap(patch, owner, name, change):
    """Replace a function by one that is handed the original first."""
    original = getattr(owner, name)
    patch.setattr(owner, name, lambda *args, **named: change(original, *args, **named))


def alter_frames(patch, change):
    def play(original, self, entry):
        frames = original(self, entry)
        return frames if isinstance(frames, str) else {0: change(frames[0], self)}

    wrap(patch, Match, "play", play)


def alter_pictures(patch, change):
    def picture(original, pack, run, seat, cache):
        return change(original(pack, run, seat, cache), run.floors[seat.floor], seat)

    wrap(patch, match, "picture", picture)


def alter_intents(patch, change):
    def alter(honest, floor, seat):
        altered = {number: change(one) for number, one in honest.entities.items() if one.intent}
        return replace(honest, entities=honest.entities | altered)

    alter_pictures(patch, alter)


@caught_by("visibility.every_enemy_sent_is_in_sight")
def leaks_an_unseen_enemy(patch):
    def leak(honest, floor, seat):
        far = [one for one in floor.entities.enemies if one.id not in seat.knowledge.in_view][:1]
        leaked = {9000 + one.id: view.Entity(9000 + one.id, one.kind, point(one.at)) for one in far}
        return replace(honest, entities=honest.entities | leaked)

    alter_pictures(patch, leak)


@caught_by("visibility.a_new_run_shows_exactly_the_tiles_in_sight")
def sends_the_whole_map(patch):
    alter_pictures(patch, lambda honest, floor, seat: replace(honest, tiles=floor.terrain))


@caught_by("intents.exactly_the_alert_have_intents_and_all_face_some_way")
def hides_which_way_they_face(patch):
    alter_intents(patch, lambda enemy: replace(enemy, facing=""))


@caught_by("intents.no_shot_at_the_player_comes_without_having_been_shown")
def shows_a_shot_as_a_wait(patch):
    alter_intents(patch, lambda enemy: replace(enemy, intent=view.Intent("wait")))


@caught_by("intents.a_shown_shot_has_odds_for_staying_and_for_each_step")
def gives_no_odds_for_steps(patch):
    alter_intents(patch, lambda enemy: replace(enemy, step_threats=()))


@caught_by("intents.an_intent_names_only_tiles_in_sight")
def shows_a_path_out_of_sight(patch):
    alter_intents(patch, lambda enemy: replace(enemy, intent=view.Intent("move", path=((1, 1),))))


def alter_tallies(patch, change):
    alter_pictures(patch, lambda honest, _, seat: replace(honest, tally=change(honest.tally, seat)))


def alter_climbs(patch, change):
    alter_pictures(patch, lambda honest, *_: replace(honest, climb=change(honest.climb)))


@caught_by("course.a_mark_tells_only_its_square")
def marks_the_very_tile(patch):
    patch.setattr(climb, "roughly", lambda scene, at: point(at))


@caught_by("course.every_mark_has_a_name")
def marks_things_in_prose(patch):
    wrap(
        patch,
        climb,
        "marks",
        lambda old, *args: tuple(replace(one, subject="something") for one in old(*args)),
    )


@caught_by("course.the_clock_starts_at_its_budget_and_never_runs_back")
def runs_the_clock_backward(patch):
    alter_tallies(
        patch, lambda tally, seat: replace(tally, clock=view.Clock(60 + seat.turn, 60, 25))
    )


@caught_by("course.tower_rules_are_named_and_few")
def imposes_every_rule(patch):
    alter_tallies(patch, lambda tally, _: replace(tally, tower_rules=tuple(built_in().tower_rule)))


@caught_by("course.the_next_floor_is_as_a_sign_said")
def puts_up_false_signs(patch):
    wrap(
        patch,
        climb,
        "signs",
        lambda old, scene: tuple(replace(one, prize="gold") for one in old(scene)),
    )


@caught_by("course.the_climb_lists_the_floors_reached_and_no_others")
def lists_a_floor_ahead(patch):
    alter_climbs(patch, lambda one: replace(one, storeys=(*one.storeys, view.Storey(8, "helipad"))))


@caught_by("course.a_new_run_is_not_told_its_finale")
def gives_the_finale_away(patch):
    alter_climbs(patch, lambda one: replace(one, finale="getaway"))


@caught_by("course.exploring_toward_a_mark_needs_one")
def ignores_where_to_explore(patch):
    patch.setattr(exploring, "toward_mark", lambda *args: exploring.opening_the_way(*args[:3]))


@caught_by("course.a_favour_that_is_not_owed_cannot_be_called")
def grants_any_favour(patch):
    patch.setattr(favours, "call", lambda scene, seat, name: Done(0, []))


@caught_by("course.overtime_is_closed_to_an_account_that_has_not_won")
def opens_overtime_to_all(patch):
    patch.setattr(overtime, "require_open", lambda *_: None)


@caught_by("runs.a_table_ranks_one_level_under_one_set_of_rules")
def ranks_overtime_with_the_rest(patch):
    async def tables(self, account):
        run = RunInfo("a", "Ada", "express", "normal", 8, 900, outcome="won", overtime=3)
        return (ScoreTable("people", "express", "normal", (run,)),)

    patch.setattr(LobbyFeed, "tables", tables)


@caught_by("visibility.events_happen_in_sight")
def tells_of_unseen_events(patch):
    alter_frames(patch, lambda frame, _: replace(frame, events=(events.Fell(77, (1, 1)),)))


@caught_by("visibility.a_secret_seed_is_told_only_after_the_end")
def lists_live_seeds(patch):
    wrap(
        patch,
        LiveRun,
        "snapshot",
        lambda old, run, seat, viewer: replace(
            old(run, seat, viewer), player=run.record.setup.seed
        ),
    )


@caught_by("frames.frames_are_numbered_without_gaps")
def skips_a_sequence_number(patch):
    def skip(frame, game):
        game.streams[0].seq += frame.seq == 7
        return frame

    alter_frames(patch, skip)


@caught_by("frames.every_frames_checksum_is_right")
def miscounts_a_checksum(patch):
    alter_frames(
        patch, lambda frame, _: replace(frame, checksum=frame.checksum ^ (frame.seq == 20))
    )


@caught_by("frames.frames_add_up_to_the_snapshot")
def forgets_to_send_the_turn(patch):
    alter_frames(patch, lambda frame, _: replace(frame, turn=None))


@caught_by("frames.a_frame_repeats_no_tile")
def sends_every_tile_every_time(patch):
    alter_frames(patch, lambda frame, game: replace(frame, tiles=game.snapshot(0, "", "").tiles))


@caught_by("commands.a_repeated_id_does_not_run_again")
def runs_a_repeated_command_twice(patch):
    patch.setattr(
        Match, "admit", lambda self, seat, command: Input(seat, command.action, command.id)
    )


@caught_by("commands.a_command_gets_exactly_one_frame")
def runs_every_command_twice(patch):
    wrap(patch, LiveRun, "_apply_input", lambda old, run, entry: old(run, entry) or old(run, entry))


@caught_by("commands.a_refused_command_gets_exactly_one_refusal")
def refuses_in_silence(patch):
    wrap(
        patch, session.Session, "_send", lambda old, self, m: isinstance(m, Refused) or old(self, m)
    )


@caught_by("commands.a_command_older_than_a_warning_is_stale")
def plays_stale_commands(patch):
    wrap(
        patch,
        Match,
        "admit",
        lambda old, self, seat, command: old(self, seat, replace(command, seen=10**6)),
    )


@caught_by("spectating.a_watchers_commands_do_nothing")
def obeys_watchers(patch):
    patch.setitem(ALLOWED, State.WATCHING, (*ALLOWED[State.WATCHING], Command))


@caught_by("spectating.a_private_run_is_like_one_that_does_not_exist")
def shows_private_runs(patch):
    patch.setattr(RunViewers, "welcomes", lambda self, account: True)


@caught_by("spectating.chat_reaches_everyone_as_one_plain_line")
def relays_escape_sequences(patch):
    patch.setattr(session, "one_line", lambda text: text.replace("\n", " "))


@caught_by("handshake.a_name_needs_its_own_token")
def takes_any_token(patch):
    patch.setattr(Accounts, "holds", lambda self, account, token: True)


@caught_by("runs.nobody_can_resume_or_abandon_anothers_run")
def lets_anyone_take_a_run(patch):
    patch.setattr(RunRecord, "seat_of", lambda self, account: 0)


@caught_by("wire.noise_is_malformed")
def hangs_up_on_garbage(patch):
    async def receive(original, link):
        return await original(link) or None

    wrap(patch, WebSocketLink, "receive", receive)


@caught_by("wire.another_sites_page_is_turned_away")
def ignores_the_origin(patch):
    patch.setattr(OriginPolicy, "allows_origin", lambda *_: True)


@pytest.mark.parametrize("case", BROKEN, ids=[sabotage.__name__ for sabotage in BROKEN.values()])
async def test_a_broken_server_is_caught_by_the_right_case(hosted, monkeypatch, caplog, case):
    BROKEN[case](monkeypatch)
    control = "handshake.hello_gets_a_welcome_and_then_the_catalogue"
    chosen = [trial for trial in runner.trials() if trial.case.name in (case, control)]
    results = {result.id: result async for result in runner.run(hosted.url, chosen)}
    for encoding in ("msgpack", "json"):
        assert results[f"{control}.{encoding}"].outcome == "passed"
        assert results[f"{case}.{encoding}"].outcome == "failed"
        assert "Error(" not in results[f"{case}.{encoding}"].detail
    assert "Traceback" not in caplog.text, "the fault was meant to be subtler than a crash"


async def test_the_command_exits_with_one_and_names_the_rule(hosted, monkeypatch):
    skips_a_sequence_number(monkeypatch)
    result = await asyncio.to_thread(walkup, "conform", hosted.url, "--only", "F1")
    assert result.returncode == 1
    assert (
        "FAIL F1  frames.frames_are_numbered_without_gaps.json: a frame's number is 9"
        in result.stdout
    )
