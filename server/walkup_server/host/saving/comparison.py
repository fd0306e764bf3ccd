"""Whether the frames that an input gives now are the ones that it gave when it was recorded."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from walkup_protocol.codec import MSGPACK
from walkup_protocol.messages import Changes, Frame
from walkup_server.view.match import Match

_decode_frame = msgspec.msgpack.Decoder(Frame).decode


def same_bytes(recorded: Mapping[int, bytes], played: Mapping[int, Frame]) -> bool:
    """The test for one version of the rules, which gives the very same frames."""
    return recorded == {seat: MSGPACK.encode(frame) for seat, frame in played.items()}


class _Situation(NamedTuple):
    """What a seat's frames add up to, in the terms that every version of the rules shares."""

    seq: int = 0
    checksum: int = 0
    """Of the known map, and of where the player and all that they know of stand."""
    turn: int = 0
    health: int = 0
    carried: tuple[str, ...] = ()
    ended: bool = False

    def after(self, changes: Changes) -> "_Situation":
        kit = changes.kit
        return _Situation(
            changes.seq,
            changes.checksum,
            self.turn if changes.turn is None else changes.turn,
            changes.vitals.health if changes.vitals else self.health,
            tuple(one.kind for one in (*kit.worn.values(), *kit.pack)) if kit else self.carried,
            self.ended or changes.summary is not None,
        )


class SameCourse:
    """The test across versions of the rules, to be given each step in turn.

    Later rules may tell the same run with other messages, fields or layers. So it is enough that
    every step leaves every seat in the situation that was recorded.
    """

    def __init__(self, match: Match) -> None:
        self._situations = {
            seat: _Situation().after(match.snapshot(seat, "", ""))
            for seat in range(len(match.streams))
        }

    def __call__(self, recorded: Mapping[int, bytes], played: Mapping[int, Frame]) -> bool:
        if recorded.keys() != played.keys():
            return False
        for seat, frame in played.items():
            try:
                sent = _decode_frame(recorded[seat])
            except msgspec.DecodeError:
                return False
            before = self._situations.get(seat, _Situation())
            self._situations[seat] = before.after(frame)
            if self._situations[seat] != before.after(sent):
                return False
        return True
