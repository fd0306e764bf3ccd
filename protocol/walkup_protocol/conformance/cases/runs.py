"""The lobby, and starting, leaving and resuming runs."""

from base64 import b64decode

from walkup_protocol.conformance.harness import SEED, Harness
from walkup_protocol.conformance.journey import wander
from walkup_protocol.conformance.registry import case
from walkup_protocol.conformance.verdicts import BreachError, check, given, same
from walkup_protocol.conformance.view import WHOLE_FIELDS, Message
from walkup_protocol.recording import MAGIC


def _ids(lobby: Message, listing: str) -> list[str]:
    return [run["id"] for run in lobby.get(listing, [])]


@case("L1")
async def the_lobby_lists_your_saved_runs(harness: Harness) -> None:
    player = await harness.playing()
    await player.act("wait")
    saved = (await player.ask("browse", "lobby"))["saved"][0]
    same((saved["id"], saved["turn"]), (player.run, player.view.fields["turn"]), "the saved run")


@case("L1")
async def the_lobby_lists_nobody_elses_saved_runs(harness: Harness) -> None:
    await harness.playing()
    for other in (await harness.guest(), await harness.signed_in(harness.friend)):
        same(_ids(await other.ask("browse", "lobby"), "saved"), [], "the list of saved runs")


@case("L2")
async def the_lobby_lists_live_runs_with_their_watchers(harness: Harness) -> None:
    player = await harness.playing()
    await harness.watching(player)
    lobby = await (await harness.signed_in(harness.friend)).ask("browse", "lobby")
    given(len(lobby.get("live", [])) < 100, "the lobby is full")
    listed = [
        (run["player"], run.get("watchers")) for run in lobby["live"] if run["id"] == player.run
    ]
    same(listed, [(harness.player.name, 1)], "the run's entry")


@case("L3")
async def a_follower_hears_of_a_new_run(harness: Harness) -> None:
    follower = await harness.signed_in(harness.friend)
    lobby = await follower.ask("browse", "lobby", follow=True)
    given(len(lobby.get("live", [])) < 90, "the lobby is nearly full")
    player = await harness.playing()
    for _ in range(5):
        if player.run in _ids(await follower.expect("lobby"), "live"):
            return
    raise BreachError("five updates came without the new run")


@case("L4")
async def throwaway_runs_are_unranked_and_unlisted(harness: Harness) -> None:
    player, guest = await harness.playing(), await harness.guest()
    check(
        player.run not in _ids(await guest.ask("browse", "lobby"), "live"), "a test run is listed"
    )
    same((await player.ask("browse", "lobby"))["saved"][0]["board"], "unranked", "its board")


@case("L5")
async def score_tables_are_in_order(harness: Harness) -> None:
    scores = await (await harness.guest()).ask("list_scores", "scores")
    given(any(len(table["runs"]) > 1 for table in scores.get("tables", [])), "too few scores")
    for table in scores["tables"]:
        keys = [
            (run["outcome"] != "won", -run.get("rescued", 0), -run["floor"], run["turn"])
            for run in table["runs"]
        ]
        same(keys, sorted(keys), "the order")


@case("L6")
async def a_table_ranks_one_level_under_one_set_of_rules(harness: Harness) -> None:
    scores = await (await harness.guest()).ask("list_scores", "scores")
    given(scores.get("tables"), "there are no scores")
    for table in scores["tables"]:
        level, is_old = table.get("overtime", 0), table.get("old_rules", False)
        suffix = (f"_overtime_{level}" if level else "") + ("_old_rules" if is_old else "")
        for run in table["runs"]:
            found = run["mode"] + suffix, run.get("overtime", 0), run.get("old_rules", False)
            same(found, (table["mode"], level, is_old), f"what run {run['id']} ranks in")


@case("R1")
async def start_gets_a_whole_snapshot(harness: Harness) -> None:
    snapshot = (await harness.playing()).snapshot
    missing = [name for name in WHOLE_FIELDS if name not in (*snapshot, "marks", "climb")]
    same(missing, ["summary", "crew"], "the list of absent fields")
    same(
        (snapshot["player"], snapshot.get("watching", False)), (harness.player.name, False), "whose"
    )


@case("R2")
async def a_request_that_fails_leaves_you_where_you_were(harness: Harness) -> None:
    player = await harness.playing()
    for field in ("mode", "difficulty", "pack"):
        await player.is_denied(
            "bad_setting", "start", abandon=player.run, **{field: "no-such-thing"}
        )
    await player.is_denied("unknown_run", "resume", run="no-such-run")
    await player.is_denied("not_live", "watch", run="no-such-run")
    same((await player.act("wait"))["type"], "frame", "the answer")


@case("R3")
async def the_same_seed_and_commands_give_the_same_frames(harness: Harness) -> None:
    journey, player = await harness.journey(), await harness.playing(seed=SEED)
    frames = [step.frame async for step in wander(player, 5)][: len(journey.steps)]
    same(frames, [step.frame for step in journey.steps[: len(frames)]], "the second playing")


@case("R4")
async def an_abandoned_run_is_over(harness: Harness) -> None:
    player = await harness.playing()
    old = player.run
    await player.ask("start", "snapshot", abandon=old)
    await player.is_denied("unknown_run", "resume", run=old)
    lobby = await player.ask("browse", "lobby")
    check(old not in _ids(lobby, "saved"), "it is still saved")
    same(lobby["profile"]["history"][0]["outcome"], "abandoned", "its outcome")


@case("H10")
async def each_pack_on_offer_is_described(harness: Harness) -> None:
    guest = await harness.guest()
    for name in guest.welcome.get("packs", [])[:3]:
        same((await guest.ask("describe", "catalogue", pack=name))["pack"], name, "the pack")
    await guest.is_denied("bad_setting", "describe", pack="no-such-pack")


@case("R9")
async def only_a_finished_run_can_be_fetched(harness: Harness) -> None:
    player = await harness.playing()
    old = player.run
    await player.is_denied("unknown_run", "fetch", run=old)
    await player.ask("start", "snapshot", abandon=old)
    tape = await player.ask("fetch", "tape", run=old)
    data = b64decode(tape["data"]) if harness.codec.text else tape["data"]
    check(data.startswith(MAGIC) and tape["size"] >= len(data), "that is no replay file")
    same((await player.act("wait"))["type"], "frame", "the answer in the run that it is still in")


@case("R5")
async def a_run_outlives_its_link(harness: Harness) -> None:
    player = await harness.playing()
    async for _ in wander(player, 3):
        pass
    await player.socket.close()
    again = await harness.signed_in()
    await again.ask("resume", "snapshot", run=player.run)
    same((again.seq, again.view), (player.seq, player.view), "the resumed view")
    same((await again.act("wait")).get("seq"), player.seq + 1, "the next frame")


@case("R5")
async def a_resumed_run_has_no_order_under_way(harness: Harness) -> None:
    player = await harness.playing()
    given((await player.act("explore")).get("order"), "exploring took a single step")
    again = await harness.signed_in()
    same((await again.ask("resume", "snapshot", run=player.run))["order"], "", "the order")


@case("R6")
async def the_newest_link_wins_and_the_old_one_is_told(harness: Harness) -> None:
    old, new = await harness.playing(), await harness.signed_in()
    await new.ask("resume", "snapshot", run=old.run)
    same((await old.expect("error"))["code"], "replaced", "the error")
    await old.expect("lobby")
    same((await old.act("wait")).get("code"), "not_playing", "the old link's refusal")
    same((await new.act("wait"))["type"], "frame", "the new link's answer")


@case("R7")
async def nobody_can_resume_or_abandon_anothers_run(harness: Harness) -> None:
    player, other = await harness.playing(), await harness.signed_in(harness.friend)
    await other.is_denied("unknown_run", "resume", run=player.run)
    await other.is_denied("unknown_run", "start", abandon=player.run)
    same((await player.act("wait"))["type"], "frame", "the player's answer")


@case("R8")
async def an_ending_is_final(harness: Harness) -> None:
    hardest = (await harness.guest()).catalogue["difficulties"][-1]
    player = await harness.playing(difficulty=hardest)
    async for _ in wander(player, 400, fight=False):
        pass
    given("summary" in player.view.fields, "the run did not end")
    summary, ended = (
        player.view.fields["summary"],
        (await player.expect("lobby"))["profile"]["history"][0],
    )
    same((ended["id"], ended["outcome"]), (player.run, summary["outcome"]), "the latest ending")
    same(
        (await player.ask("resume", "snapshot", run=player.run))["summary"], summary, "the summary"
    )
    await player.expect("lobby")
    same((await player.act("wait")).get("code"), "not_playing", "the refusal")
    scores = await player.ask("list_scores", "scores")
    check(
        all(player.run not in _ids(table, "runs") for table in scores.get("tables", [])),
        "it is ranked",
    )


@case("R10")
async def a_run_can_be_abandoned_without_starting_another(harness: Harness) -> None:
    player = await harness.playing()
    run = player.run
    lobby = await player.ask("abandon", "lobby", run=run)
    check(all(one["id"] != run for one in lobby.get("saved", [])), "the run is still saved")
    await player.is_denied("unknown_run", "resume", run=run)
