"""Commands and their answers."""

from walkup_protocol.conformance.harness import Harness
from walkup_protocol.conformance.journey import of_role, until_warned
from walkup_protocol.conformance.registry import case
from walkup_protocol.conformance.verdicts import check, given, same
from walkup_protocol.conformance.view import Message


def _answered(messages: list[Message]) -> list[int]:
    return [
        one["id"] if one["type"] == "refused" else one["done"]
        for one in messages
        if one["type"] == "refused" or "done" in one
    ]


@case("C1")
async def a_command_gets_exactly_one_frame(harness: Harness) -> None:
    player = await harness.playing()
    number = await player.order("wait")
    same(
        [(one["type"], one.get("done")) for one in await player.drain()],
        [("frame", number)],
        "the answer",
    )


@case("C1")
async def a_refused_command_gets_exactly_one_refusal(harness: Harness) -> None:
    player = await harness.playing()
    number = await player.order("use", index=9999)
    same(
        [(one["type"], one.get("id")) for one in await player.drain()],
        [("refused", number)],
        "the answer",
    )


@case("C1")
async def every_command_of_a_journey_was_answered_once(harness: Harness) -> None:
    peer = (await harness.journey()).peer
    same(_answered(peer.heard), list(range(1, peer.last_id + 1)), "the list of answered ids")


@case("C2")
async def commands_sent_together_are_answered_in_order(harness: Harness) -> None:
    player = await harness.playing()
    sent = [await player.order(kind, index=9999) for kind in ("crouch", "use", "wait", "drop") * 4]
    same(_answered(await player.drain()), sent, "the order of answers")


@case("C3")
async def a_repeated_id_does_not_run_again(harness: Harness) -> None:
    player = await harness.playing()
    await player.act("wait")
    player.last_id -= 1
    same((await player.act("wait")).get("code"), "duplicate", "the refusal")


@case("C3")
async def a_repeated_id_does_not_run_again_after_a_reconnect(harness: Harness) -> None:
    player = await harness.playing()
    await player.act("wait")
    await player.ask("browse", "lobby")
    again = await harness.signed_in()
    snapshot = await again.ask("resume", "snapshot", run=player.run)
    same(snapshot.get("last_command"), player.last_id, "`last_command`")
    again.last_id -= 1
    same((await again.act("wait")).get("code"), "duplicate", "the refusal")


@case("C3")
async def ids_may_skip_but_not_go_back(harness: Harness) -> None:
    player = await harness.playing()
    player.last_id = 1000
    same((await player.act("wait")).get("done"), 1001, "the answered id")
    player.last_id = 500
    same((await player.act("wait")).get("code"), "duplicate", "the refusal")


@case("C4")
async def a_refusal_costs_nothing(harness: Harness) -> None:
    player = await harness.playing()
    before = player.seq, player.view
    for kind, fields in (
        ("use", {"index": 9999}),
        ("fire", {"target": 9999}),
        ("travel", {"to": [999, 999]}),
    ):
        same(
            (await player.act(kind, seen=None, **fields))["type"],
            "refused",
            f"the answer to `{kind}`",
        )
    await player.ask("resync", "snapshot")
    same((player.seq, player.view), before, "the view")


@case("C5")
async def a_command_older_than_a_warning_is_stale(harness: Harness) -> None:
    player = await harness.playing()
    warned = await until_warned(player)
    same((await player.act("wait", seen=warned - 1)).get("code"), "stale", "the refusal")
    same((await player.act("wait", seen=warned))["type"], "frame", "the answer once it is seen")


@case("C5")
async def an_old_command_with_no_warning_since_is_good(harness: Harness) -> None:
    player = await harness.playing()
    given(not (await player.act("crouch")).get("warning"), "crouching brought a warning")
    same((await player.act("crouch", seen=player.seq - 1))["type"], "frame", "the answer")


@case("C5")
async def stop_is_never_stale(harness: Harness) -> None:
    player = await harness.playing()
    warned = await until_warned(player)
    same((await player.act("stop", seen=warned - 1))["type"], "frame", "the answer")


@case("C5")
async def a_new_enemy_is_a_warning(harness: Harness) -> None:
    journey = await harness.journey()
    meetings = [
        frame
        for before, frame, after in journey.steps
        if any(one["id"] not in before.entities for one in of_role(journey.peer, after, "enemy"))
    ]
    given(meetings, "no enemy came into view")
    same(
        [frame["seq"] for frame in meetings if not frame.get("warning")], [], "the list without one"
    )


@case("C6")
async def an_order_goes_on_unasked_and_says_why_it_ended(harness: Harness) -> None:
    steps = [step for step in (await harness.journey()).steps if step.before.fields["order"]]
    given(steps, "no order took more than a step")
    for _, frame, after in steps:
        check("done" not in frame, f"frame {frame['seq']} answers a command again")
        check(
            after.fields["order"] or frame.get("stopped") or "summary" in frame,
            f"frame {frame['seq']} gives no reason",
        )


@case("C6")
async def stop_ends_an_order(harness: Harness) -> None:
    player = await harness.playing()
    await player.order("explore")
    await player.order("stop")
    await player.drain()
    same(player.view.fields["order"], "", "the order")


@case("C7")
async def a_command_in_the_lobby_is_refused(harness: Harness) -> None:
    answer = await (await harness.signed_in()).act("wait")
    same((answer["type"], answer.get("code")), ("refused", "not_playing"), "the answer")


@case("C8")
async def a_careful_command_that_is_harmless_is_carried_out(harness: Harness) -> None:
    player = await harness.playing()
    player.last_id += 1
    answer = await player.ask(
        "command",
        "frame",
        id=player.last_id,
        seen=player.seq,
        action={"type": "wait"},
        careful=True,
    )
    same(answer.get("done"), player.last_id, "the answered id")


@case("C9")
async def a_hands_off_explore_frees_nobody_and_uses_no_refuge(harness: Harness) -> None:
    player = await harness.playing()
    offer = list(player.view.fields["vitals"].get("offer", []))
    for _ in range(5):
        await player.act("explore", hands_off=True)
        await player.drain()
    fields = player.view.fields
    same(fields["tally"].get("rescued", 0), 0, "the number freed")
    same(list(fields["vitals"].get("offer", [])), offer, "the perks on offer")


@case("C10")
async def a_wait_with_a_limit_ends_within_it_and_says_why(harness: Harness) -> None:
    player = await harness.playing()
    frames = [await player.act("wait", up_to=3)]
    given(frames[0]["type"] == "frame", "it was not safe to wait")
    while player.view.fields["order"]:
        same(player.view.fields["order"], "wait", "the order")
        frames.append(await player.expect("frame"))
    check(len(frames) <= 3, f"it took {len(frames)} steps")
    check(frames[-1].get("stopped"), "its last frame gives no reason")


@case("C10")
async def a_bare_wait_is_no_order(harness: Harness) -> None:
    player = await harness.playing()
    answer = await player.act("wait")
    same(
        (player.view.fields["order"], answer.get("stopped", "")), ("", ""), "the order and its end"
    )
