"""Runs that are watched, left, idle or failing, and the lobby that lists them."""

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.drawn import drawn_pack, enemy
from tests.support.towers import act, until
from walkup_client.link.errors import TowerError
from walkup_protocol.actions import Aim, Move, Wait
from walkup_protocol.codec import JSON, MSGPACK
from walkup_protocol.messages import (
    Admit,
    Audience,
    Browse,
    Error,
    Frame,
    ListScores,
    Lobby,
    Moderate,
    Refused,
    Resume,
    Scores,
    Snapshot,
    Start,
    Watch,
)
from walkup_server.game.actions import shooting
from walkup_server.view import match

DEADLY = drawn_pack("&@g", g=enemy("bruiser"))


async def die(player):
    while not player.mirror.summary:
        await act(player, Wait())
    return await player.expect(Lobby)


async def get(hosted, path, **headers):
    async with (
        aiohttp.ClientSession() as session,
        session.get(f"http://127.0.0.1:{hosted.port}{path}", headers=headers) as response,
    ):
        body = await (response.json() if "json" in response.content_type else response.text())
        return body if response.ok else response.status


async def test_a_frame_is_encoded_once_for_all_watchers(hosted, monkeypatch):
    ada = await hosted.player()
    watchers = [await hosted.watcher(codec=codec) for codec in (JSON, MSGPACK) * 5]
    encoded = []
    for codec in (JSON, MSGPACK):
        encode = codec.encode
        monkeypatch.setattr(
            codec, "encode", lambda m, encode=encode: encoded.append(m) or encode(m)
        )
    frame = await act(ada, Wait())
    assert [await watcher.expect(Frame) for watcher in watchers] == [frame] * 10
    assert encoded.count(frame) == 2


async def test_watchers_stay_while_the_players_link_is_down(hosted):
    ada, watcher = await hosted.player(), await hosted.watcher()
    ada.link.close()
    while not watcher.audience.player_away:
        await watcher.expect(Audience)
    again = await hosted.visit("ada")
    await again.ask(Resume(ada.mirror.run), Snapshot)
    assert await act(again, Wait()) == await watcher.expect(Frame)


async def test_a_run_whose_player_stays_away_leaves_memory(hosted):
    await hosted.open(timing={"linger_seconds": 0.05})
    ada, watcher = await hosted.player(), await hosted.watcher()
    ada.link.close()
    assert (await watcher.expect(Error)).code == "player_left"
    assert hosted.tower.registry.live == {}


async def test_an_idle_run_leaves_memory_and_nobody_notices(hosted):
    await hosted.open(timing={"idle_seconds": 0.05})
    ada, watcher = await hosted.player(), await hosted.watcher()
    (run,) = hosted.tower.registry.live.values()
    for turn in (1, 2):
        await until(lambda: not run.in_memory)
        assert (await act(ada, Wait())).turn == (await watcher.expect(Frame)).turn == turn


async def test_a_crowd_coming_and_going_reaches_the_player_merged(hosted):
    ada, watcher = await hosted.player(), await hosted.visit()
    for _ in range(100):
        watcher.send(Watch("ada"))
        watcher.send(Browse())
    watcher.send(Watch("ada"))
    await watcher.ask(ListScores(), Scores)
    updates = [await ada.expect(Audience)]
    while not ada.audience.watchers:
        updates.append(await ada.expect(Audience))
    assert len(updates) < 40


async def test_the_next_run_goes_round_those_that_may_be_watched(hosted):
    for name, admit in (("ada", "anyone"), ("bob", "invited"), ("cy", "anyone")):
        await hosted.player(name, admit=admit)
    watcher = await hosted.visit()
    assert [(await watcher.ask(Watch(), Snapshot)).player for _ in range(3)] == ["ada", "cy", "ada"]


async def test_a_block_and_privacy_outlive_a_restart(hosted):
    await hosted.visit("eve")
    ada = await hosted.player()
    await ada.ask(Moderate("EVE", "block"), Audience)
    await ada.ask(Admit("named"), Audience)
    await hosted.open()
    await (await hosted.visit("ada")).ask(Resume(ada.mirror.run), Snapshot)
    for name in ("eve", ""):
        with pytest.raises(TowerError, match="no such live run"):
            await hosted.watcher(name=name)
    assert (await hosted.watcher(name="bob")).mirror.player == "ada"


async def test_a_private_run_is_in_no_list_while_it_lives_or_after(hosted):
    await hosted.open(DEADLY)
    ada = await hosted.player(admit="invited")
    assert await get(hosted, "/api/live") == {"playing": 0, "live": []}
    assert (await die(ada)).profile.runs == 1
    assert await get(hosted, "/api/scores") == {"tables": [], "endings": []}


async def test_a_busy_lobby_sends_merged_updates_and_none_to_whoever_is_behind(hosted):
    await hosted.open(timing={"lobby_seconds": 0.2})
    ada, follower = await hosted.player(), await hosted.visit()
    await follower.ask(Browse(follow=True), Lobby)
    await act(ada, *[Wait()] * 200)
    updates = [await follower.expect(Lobby)]
    while updates[-1].live[0].turn < 200:
        updates.append(await follower.expect(Lobby))
    assert len(updates) < 40

    other = await hosted.visit("other")
    await other.ask(Browse(follow=True), Lobby)
    (stalled,) = (one.link for one in hosted.tower.visitors if one.account is None)
    stalled.__class__, sent = type("Behind", (type(stalled),), {"unsent": 1}), []
    stalled.send = sent.append
    for _ in range(2):
        await act(ada, Wait())
        await other.expect(Lobby)
    assert sent == []


async def test_bots_and_chosen_seeds_rank_apart_and_rescues_rank_first(hosted):
    await hosted.open(DEADLY)
    await die(await hosted.player("idle", seed=None))
    await act(hero := await hosted.player("hero", seed=None), Move("w"))
    await die(hero)
    await die(await hosted.player("chooser"))
    await die(await hosted.player("robot", seed=None, bot=True))
    lent = await hosted.player("lender", seed=None)
    await (borrower := await hosted.visit("lender", bot=True)).ask(
        Resume(lent.mirror.run), Snapshot
    )
    lobby = await die(borrower)
    tables = (await get(hosted, "/api/scores"))["tables"]
    assert {table["board"]: [run["player"] for run in table["runs"]] for table in tables} == {
        "people": ["hero", "idle"],
        "seeded": ["chooser"],
        "bots": ["robot", "lender"],
    }
    assert [run.player for run in lobby.best] == ["hero", "idle"]
    assert lobby.endings[0].player == "lender"


async def test_the_routes_tell_health_live_runs_and_metrics(hosted):
    await act(await hosted.player(seed=None), Wait())
    await hosted.watcher()
    assert await get(hosted, "/healthz") == "ok\n"
    (run,) = (await get(hosted, "/api/live"))["live"]
    assert [run[key] for key in ("player", "floor", "turn", "watchers", "seed")] == [
        "ada",
        1,
        1,
        1,
        "",
    ]
    assert (
        await get(hosted, "/metrics")
        == await get(hosted, "/metrics", Authorization="Bearer x")
        == 401
    )
    families = text_string_to_metric_families(
        await get(hosted, "/metrics", Authorization="Bearer gauge")
    )
    values = {sample.name: sample.value for family in families for sample in family.samples}
    assert (values["walkup_actions_total"], values["walkup_live_runs"]) == (1, 1)
    await hosted.open(web={"public_metrics": True})
    assert "walkup_visitors" in await get(hosted, "/metrics")


async def test_a_rule_that_raises_stops_only_its_run_which_resumes_from_before(
    hosted, monkeypatch, caplog
):
    def faulty(scene, shooter):
        shooter.body.health = 1
        raise ZeroDivisionError

    monkeypatch.setattr(shooting, "aim", faulty)
    ada, bob = await hosted.player(), await hosted.player("bob")
    await act(ada, Wait())
    ada.command(Aim())
    assert (await ada.expect(Error)).code == "run_failed"
    assert await ada.expect(Refused) == Refused(2, "run_failed")
    assert (await act(bob, Wait())).turn == 1
    snapshot = await ada.ask(Resume(ada.mirror.run), Snapshot)
    assert (snapshot.turn, snapshot.vitals.health) == (1, 30)
    assert f"run {snapshot.run} failed after step 1, on Input(seat=0, action=Aim()" in caplog.text
    assert "ZeroDivisionError" in caplog.text


async def test_a_full_disk_stops_a_run_with_a_message_and_loses_nothing_shown(hosted):
    ada, bob = await hosted.player(), await hosted.player("bob")
    hosted.db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(TowerError, match="disk is full"):
        await act(ada, *[Wait()] * 999)
    assert (await bob.ask(ListScores(), Scores)).tables == ()
    hosted.db.execute("PRAGMA max_page_count = 100000")
    assert (await ada.ask(Resume(ada.mirror.run), Snapshot)).turn == ada.mirror.turn
    assert (await act(bob, Wait())).turn == 1


async def test_one_damaged_run_is_kept_and_the_others_go_on(hosted):
    ada, bob = await hosted.player(), await hosted.player("bob")
    await act(ada, Wait())
    await ada.ask(Browse(), Lobby)
    hosted.db.executescript("DELETE FROM snapshot WHERE run = 1; UPDATE journal SET frames = x'00'")
    assert (await ada.ask(Resume(ada.mirror.run), Error)).code == "damaged"
    assert len((await ada.ask(Browse(), Lobby)).saved) == 1
    assert (await act(bob, Wait())).turn == 1


async def test_a_run_leaves_a_report_and_stands_if_that_cannot_be_written(hosted, caplog):
    await hosted.open(DEADLY)
    (hosted.folder / "reports").touch()
    ada = await hosted.player(seed=None)
    assert [run.outcome for run in (await die(ada)).best] == ["died"]
    assert "cannot be written" in caplog.text

    (hosted.folder / "reports").unlink()
    await ada.ask(Start(), Snapshot)
    await die(ada)
    report = (hosted.folder / "reports" / f"{ada.mirror.run}.txt").read_text()
    assert "ada was killed by a bruiser on floor 1" in report
    assert "#&@B#" in report


async def test_a_run_that_cannot_be_made_is_logged_and_abandons_nothing(
    hosted, monkeypatch, caplog
):
    ada = await hosted.player()
    monkeypatch.setattr(match, "begin", lambda *_: 1 / 0)
    assert (await ada.ask(Start(seed="cursed", abandon=ada.mirror.run), Error)).code == "failed"
    assert "cursed" in caplog.text
    assert (await act(ada, Wait())).turn == 1
    assert len((await ada.ask(Browse(), Lobby)).saved) == 1


async def test_a_followed_lobby_keeps_up_with_the_accounts_other_links(hosted):
    ada, follower = await hosted.player(), await hosted.visit("ada")
    await follower.ask(Browse(follow=True), Lobby)
    await ada.ask(Start(abandon=ada.mirror.run), Snapshot)
    while [run.id for run in follower.lobby.saved] != [ada.mirror.run]:
        await follower.expect(Lobby)
    assert follower.lobby.profile.runs == 1
