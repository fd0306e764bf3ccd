"""The limits that a server advertises."""

import time

from walkup_protocol.conformance.harness import Harness
from walkup_protocol.conformance.peer import Peer
from walkup_protocol.conformance.registry import case
from walkup_protocol.conformance.verdicts import BreachError, check, given, same
from walkup_protocol.limits import Limits
from walkup_protocol.messages import VERSION


@case("M1")
async def every_limit_is_advertised(harness: Harness) -> None:
    limits = (await harness.guest()).welcome["limits"]
    same(
        [name for name in Limits.__struct_fields__ if limits.get(name, 0) < 1],
        [],
        "the list of missing limits",
    )


def _browse_of_size(peer: Peer, size: int) -> bytes:
    """A `browse` message padded to an exact number of bytes."""
    draft = peer.encode({"type": "browse", "pad": "x" * (size - 100)})
    return peer.encode({"type": "browse", "pad": "x" * (2 * size - 100 - len(draft))})


@case("M2")
async def a_message_at_the_limit_is_read(harness: Harness) -> None:
    guest = await harness.guest()
    await guest.send_bytes(_browse_of_size(guest, guest.welcome["limits"]["message_bytes"]))
    await guest.expect("lobby")


@case("M2")
async def a_larger_message_gets_an_error_and_a_close(harness: Harness) -> None:
    guest = await harness.guest()
    await guest.send_bytes(_browse_of_size(guest, guest.welcome["limits"]["message_bytes"] + 1))
    error = await guest.expect("error")
    same((error["code"], error.get("fatal")), ("too_large", True), "the error")
    await guest.closes()


@case("M3")
async def a_link_with_no_hello_is_closed(harness: Harness) -> None:
    seconds = (await harness.guest()).welcome["limits"]["hello_seconds"]
    given(seconds <= 60, "the limit is too long to wait for")
    silent = await harness.connect()
    silent.patience += seconds
    same((await silent.expect("error"))["code"], "too_slow", "the error")
    await silent.closes()


@case("M5")
async def a_line_of_chat_is_neither_empty_nor_too_long(harness: Harness) -> None:
    player = await harness.playing()
    longest = player.welcome["limits"]["chat_length"]
    for text in (" ", "x" * (longest + 1)):
        await player.is_denied("bad_line", "say", text=text)
    await harness.say(player, "x" * longest)
    same(len((await player.aside("chat"))["text"]), longest, "the length")


@case("M4", disruptive=True)
async def a_flood_of_commands_is_slowed_and_none_is_lost(harness: Harness) -> None:
    player = await harness.playing()
    limits = player.welcome["limits"]
    count = limits["command_burst"] + 2 * limits["commands_per_second"]
    given(count <= 2000, "the limit is too high to reach")
    began = time.monotonic()
    sent = [await player.order("crouch") for _ in range(count)]
    same([(await player.next()).get("done") for _ in sent], sent, "the list of answered ids")
    check(time.monotonic() - began > 1.5, "the flood was not slowed")


@case("M5", disruptive=True)
async def a_flood_of_chat_is_refused(harness: Harness) -> None:
    player = await harness.playing()
    lines = player.welcome["limits"]["chat_lines"]
    given(lines <= 50, "the limit is too high to reach")
    for _ in range(lines + 1):
        await player.send("say", text="again")
    same({one.get("code") for one in await player.drain()}, {"too_chatty"}, "the set of errors")


@case("M6", disruptive=True)
async def open_runs_are_limited(harness: Harness) -> None:
    player = await harness.playing()
    most = player.welcome["limits"]["open_runs"]
    given(most <= 50, "the limit is too high to reach")
    for _ in range(most - len((await player.ask("browse", "lobby"))["saved"])):
        await player.ask("start", "snapshot")
    await player.is_denied("too_many_runs", "start")


@case("M7", disruptive=True)
async def too_many_connections_are_refused_with_the_reason(harness: Harness) -> None:
    limits = (await harness.guest()).welcome["limits"]
    most = min(limits["connections"], limits["connections_per_address"])
    given(most <= 100, "the limit is too high to reach")
    for _ in range(most):
        peer = await harness.connect()
        await peer.send("hello", version=VERSION)
        if (answer := await peer.next())["type"] == "error":
            same((answer["code"], answer.get("retry")), ("full", True), "the error")
            return
    given(most == limits["connections"], "this address is exempt from the limit")
    raise BreachError(f"{most + 1} connections were accepted")
