"""The WebSocket, the encodings, and messages that make no sense."""

import aiohttp

from walkup_protocol.codec import MalformedError
from walkup_protocol.conformance.harness import Harness
from walkup_protocol.conformance.registry import case
from walkup_protocol.conformance.verdicts import BreachError, check, same
from walkup_protocol.conformance.view import Message


@case("W1")
async def the_subprotocol_is_agreed(harness: Harness) -> None:
    same((await harness.connect()).socket.protocol, harness.codec.subprotocol, "the subprotocol")


@case("W1")
async def an_unknown_subprotocol_is_turned_away(harness: Harness) -> None:
    await _is_turned_away(harness, protocols=["walkup.v0.morse"], origin=None)


@case("W2")
async def another_sites_page_is_turned_away(harness: Harness) -> None:
    await _is_turned_away(harness, [harness.codec.subprotocol], origin="https://elsewhere.invalid")


async def _is_turned_away(harness: Harness, protocols: list[str], origin: str | None) -> None:
    try:
        socket = await harness.session.ws_connect(harness.url, protocols=protocols, origin=origin)
    except aiohttp.WSServerHandshakeError as refusal:
        check(400 <= refusal.status < 500, f"the HTTP status is {refusal.status}")
    else:
        await socket.close()
        raise BreachError("the socket was accepted")


@case("W3")
async def json_is_text_and_msgpack_is_binary(harness: Harness) -> None:
    kinds = {kind.name for kind, _ in (await harness.journey()).peer.raw}
    same(kinds, {"TEXT" if harness.codec.text else "BINARY"}, "the kind of WebSocket message")


@case("W4")
async def every_message_fits_the_schema(harness: Harness) -> None:
    for _, data in (await harness.journey()).peer.raw:
        try:
            harness.codec.from_server(data)
        except MalformedError as error:
            raise BreachError(f"{error}, in {data!r:.100}") from error


@case("W5")
async def unknown_fields_are_ignored(harness: Harness) -> None:
    player = await harness.playing()
    same((await player.act("wait", mood={"patient": [1]}))["type"], "frame", "the answer")
    await player.ask("browse", "lobby", colour="blue")


async def _survives(harness: Harness, *garbage: object) -> None:
    player = await harness.playing()
    for one in garbage:
        await player.send_bytes(one if isinstance(one, bytes) else player.encode(one))
        error = await player.expect("error")
        same(
            (error["code"], error.get("fatal", False)),
            ("malformed", False),
            f"the error for {one!r:.60}",
        )
    same((await player.act("wait")).get("seq"), player.snapshot["seq"] + 1, "the next frame")


@case("E1")
async def noise_is_malformed(harness: Harness) -> None:
    await _survives(harness, b"", b"{{{", b'{"type":"brow')


@case("E1")
async def what_is_not_an_object_is_malformed(harness: Harness) -> None:
    await _survives(harness, 7, None, ["browse"], "browse")


@case("E1")
async def an_unknown_type_is_malformed(harness: Harness) -> None:
    await _survives(harness, {"type": "teleport"}, {"id": 1}, {"type": 4})


@case("E1")
async def a_missing_field_is_malformed(harness: Harness) -> None:
    await _survives(harness, {"type": "command", "id": 1}, {"type": "resume"})


@case("E1")
async def a_value_out_of_range_is_malformed(harness: Harness) -> None:
    command = {"type": "command", "id": 1, "seen": 0, "action": {"type": "wait"}}
    faults: list[Message] = [
        {"id": -1},
        {"id": 2**40},
        {"id": "1"},
        {"action": {"type": "fly"}},
        {"action": {"type": "move", "toward": "up"}},
    ]
    await _survives(harness, *(command | fault for fault in faults))


@case("E1")
async def deep_nesting_is_malformed(harness: Harness) -> None:
    depth = min(5000, (await harness.guest()).welcome["limits"]["message_bytes"] // 3)
    json = b'{"x":' + b"[" * depth + b"]" * depth + b"}"
    await _survives(
        harness, json if harness.codec.text else b"\x81\xa1x" + b"\x91" * depth + b"\xc0"
    )


@case("E2")
async def one_clients_garbage_harms_nobody_else(harness: Harness) -> None:
    player = await harness.playing()
    watcher = await harness.watching(player)
    await watcher.send_bytes(b"{" * 500)
    await watcher.expect("error")
    same(await player.drain(), [], "what the player was sent")
    same((await player.act("wait"))["type"], "frame", "the answer")
