"""Plays a run with no knowledge of its content, to give the cases frames to judge."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from walkup_protocol.conformance.peer import Peer
from walkup_protocol.conformance.verdicts import UntestableError
from walkup_protocol.conformance.view import Message, View


class Step(NamedTuple):
    before: View
    frame: Message
    after: View


class Journey(NamedTuple):
    peer: Peer
    """Its link is closed, but it keeps all that it heard."""
    opening: Message
    steps: list[Step]
    resynced: View
    """What a snapshot said at the end."""


def of_role(peer: Peer, view: View, role: str) -> list[Message]:
    kinds = peer.catalogue["kinds"]
    return [one for one in view.entities.values() if kinds[one["kind"]]["role"] == role]


async def wander(peer: Peer, commands: int, *, fight: bool = True) -> AsyncIterator[Step]:
    """Explore, climb and shoot. Without `fight`, walk up to enemies and let them win."""
    for _ in range(commands):
        if "summary" in peer.view.fields:
            return
        for kind, fields in _options(peer, fight=fight):
            before, answer = peer.view, await peer.act(kind, **fields)
            if answer["type"] == "frame":
                yield Step(before, answer, peer.view)
                break
        while peer.view.fields["order"]:
            before = peer.view
            yield Step(before, await peer.expect("frame"), peer.view)


def _options(peer: Peer, *, fight: bool) -> list[tuple[str, Message]]:
    enemies = of_role(peer, peer.view, "enemy")
    shots: list[tuple[str, Message]] = [("fire", {"target": one["id"]}) for one in enemies[:1]]
    onward = ("stairs", {"way": peer.view.fields["place"].get("onward") or "up"})
    if not fight and any(one.get("state") == "alert" for one in enemies):
        return [("wait", {})]
    return [*shots, ("reload", {}), ("explore", {}), onward, ("wait", {})]


async def until_warned(peer: Peer) -> int:
    """Plays until a frame holds a warning and no order is under way, and returns its number."""
    async for step in wander(peer, 60):
        if step.frame.get("warning") and not step.after.fields["order"]:
            return int(step.frame["seq"])
    raise UntestableError("no frame held a warning")
