"""A short bot, using Walkup's own message types and Mirror.

python examples/bot.py ws://127.0.0.1:8730/ws
"""

import asyncio
import secrets
import sys

import aiohttp

from walkup_protocol import actions, messages
from walkup_protocol.catalogue import Catalogue
from walkup_protocol.codec import MSGPACK
from walkup_protocol.mirror import Mirror

MOST_TURNS = 3000


def launch(view: Mirror) -> list[actions.Action]:
    """What to do, best first. The tower refuses what cannot be done, at no cost."""
    shots: list[actions.Action] = [actions.Fire(enemy.id) for enemy in view.having_role("enemy")]
    return [*shots, actions.Reload(), actions.Explore(), actions.Stairs("up"), actions.Wait()]


async def play(socket: aiohttp.ClientWebSocketResponse) -> Mirror:
    async def send(message: messages.ClientMessage) -> None:
        await socket.send_bytes(MSGPACK.encode(message))

    # A bot that keeps its name and token drops `throwaway`, and ranks with the other bots.
    name = f"bot-{secrets.token_hex(3)}"
    await send(messages.Hello(messages.VERSION, name, bot=True, throwaway=True))
    await send(messages.Start())
    number, refusals = 0, 0
    async for received in socket:
        match MSGPACK.from_server(received.data):
            case Catalogue() as catalogue:
                continue
            case messages.Snapshot() as snapshot:
                view = Mirror(catalogue, snapshot)
            case messages.Frame() as frame:
                view.apply(frame)
                refusals = 0
            case messages.Refused():
                refusals += 1
            case messages.Error(code, detail):
                sys.exit(f"{code}: {detail}")
            case _:
                continue
        if view.summary or view.turn > MOST_TURNS:
            return view
        if not view.order:
            number += 1
            await send(messages.Command(number, view.seq, launch(view)[refusals]))
    sys.exit("The link closed.")


async def main(url: str) -> None:
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(url, protocols=[MSGPACK.subprotocol]) as socket,
    ):
        view = await play(socket)
    outcome = view.summary.outcome if view.summary else "gave up"
    print(f"{outcome} on floor {view.place.floor} at turn {view.turn}")


if __name__ == "__main__":
    try:
        asyncio.run(main(sys.argv[1] if sys.argv[1:] else "ws://127.0.0.1:8730/ws"))
    except aiohttp.ClientError as error:
        sys.exit(f"{error}\nIs `walkup serve` running?")
