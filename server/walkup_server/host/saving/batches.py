"""Plays a few steps of a standing order together, so that they share one commit and one write."""

from typing import NamedTuple

from walkup_protocol.codec import MSGPACK
from walkup_protocol.messages import Frame
from walkup_server.game.model.outcomes import Refusal
from walkup_server.game.model.scene import scene_of
from walkup_server.game.players.readiness import has_a_step
from walkup_server.game.turns import Input
from walkup_server.view.match import Match


class Played(NamedTuple):
    """An input, its frames by seat, those in msgpack, and where it left its player."""

    entry: Input
    frames: dict[int, Frame]
    packed: dict[int, bytes]
    floor: int
    turn: int


def play_batch(match: Match, entry: Input, most: int) -> list[Played] | Refusal:
    """The input and then its player's steps, up to `most` in all. A new floor ends a batch."""
    run, played = match.run, list[Played]()
    while not isinstance(frames := match.play(entry), Refusal):
        seat = run.seats[entry.seat]
        packed = {number: MSGPACK.encode(frame) for number, frame in frames.items()}
        played.append(Played(entry, frames, packed, seat.floor, seat.turn))
        is_over = len(played) >= most or entry.occurrence or run.halted or frames[entry.seat].place
        if is_over or not has_a_step(scene_of(match.pack, run, seat), seat):
            return played
        entry = Input(entry.seat)
    return played or frames
