"""The replay file: the frames of a finished run, and all that it takes to show or to check them.

It is `MAGIC`, one byte for the format, and two zlib streams of msgpack: a `Cover` and a `Reel`.
"""

import zlib
from typing import NamedTuple, Self, TypeVar

import msgspec
from msgspec import Struct

from walkup_protocol.base import Record
from walkup_protocol.catalogue import Catalogue
from walkup_protocol.listings import RunInfo
from walkup_shared.errors import UserError
from walkup_shared.language.phrases import Phrase
from walkup_shared.steps import Work, run_to_end

T = TypeVar("T")
_CHUNK = 1 << 18
MAGIC, FORMAT = b"WALKUP REPLAY\n", 1


class RecordingError(UserError):
    def __init__(self, reason: str) -> None:
        super().__init__(Phrase("recording.unplayable", reason=reason))


class Proof(Record, frozen=True):
    """What the run began from, so that it can be played again by the rules."""

    rules: int
    seed: str
    mayday: bool
    goal: int
    heritage: str
    pack: bytes


class Cover(Record, frozen=True):
    run: RunInfo
    names: dict[int, str]
    catalogue: Catalogue
    proof: Proof | None = None
    """Left out while the seed is still in use."""


class Step(Struct, array_like=True, gc=False):
    """One input, and the frames that it gave as a msgpack map from seat to encoded frame."""

    input: bytes
    frames: bytes


class Reel(Record, frozen=True):
    opening: bytes
    """The first seat's first snapshot."""
    steps: list[Step]


def packed(part: Cover | Reel) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(part))


def assembled(cover: bytes, reel: bytes) -> bytes:
    return MAGIC + bytes([FORMAT]) + cover + reel


decode_frames = msgspec.msgpack.Decoder(dict[int, bytes]).decode


class Recording(NamedTuple):
    run: RunInfo
    names: dict[int, str]
    catalogue: Catalogue
    proof: Proof | None
    reel: Reel

    @classmethod
    def read(cls, data: bytes, most: int) -> Self:
        """The recording in a replay file. `most` is the largest size that it may unpack to."""
        return run_to_end(cls.read_in_steps(data, most))

    @classmethod
    def read_in_steps(cls, data: bytes, most: int) -> Work[Self]:
        if not data.startswith(MAGIC) or len(data) == len(MAGIC):
            raise RecordingError(Phrase("recording.foreign"))
        if data[len(MAGIC)] > FORMAT:
            raise RecordingError(Phrase("recording.newer"))
        cover, used, rest = yield from _unpack_in_steps(data[len(MAGIC) + 1 :], Cover, most, most)
        reel, _, _ = yield from _unpack_in_steps(rest, Reel, most - used, most)
        if not cover.catalogue.terrain or cover.catalogue.player not in cover.catalogue.kinds:
            raise RecordingError(Phrase("recording.catalogue"))
        return cls(cover.run, cover.names, cover.catalogue, cover.proof, reel)


def frames_in(step: Step) -> dict[int, bytes]:
    try:
        return decode_frames(step.frames)
    except msgspec.DecodeError as error:
        raise RecordingError(Phrase("recording.bad_frame")) from error


def _unpack_in_steps(
    data: bytes, kind: type[T], room: int, most: int
) -> Work[tuple[T, int, bytes]]:
    """The value, its size, and what follows it."""
    stream = zlib.decompressobj()
    try:
        content = bytearray(stream.decompress(data, _CHUNK))
        while (
            not stream.eof
            and len(content) <= room
            and (more := stream.decompress(stream.unconsumed_tail, _CHUNK))
        ):
            content += more
            yield
        if len(content) > room:
            raise RecordingError(Phrase("recording.bomb", most=f"{most:,}"))
        if not stream.eof:
            raise RecordingError(Phrase("recording.short"))
        return msgspec.msgpack.decode(content, type=kind), len(content), stream.unused_data
    except (zlib.error, msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        raise RecordingError(Phrase("recording.damaged")) from error
