"""A run and its streams as bytes, and back again from those of any earlier version."""

from functools import cached_property

from msgspec import Struct, msgpack

from walkup_protocol.events import Note
from walkup_protocol.mirror import Checksummer
from walkup_server.game.model.run import Run
from walkup_server.view.snapshot_upgrades import FIRST_VERSION, STEPS, Stored
from walkup_shared.geometry.grid import Cell

SNAPSHOT_VERSION = FIRST_VERSION + len(STEPS)


class NewerSnapshotError(ValueError):
    """A later version wrote the snapshot, with state that this one would drop without a word."""


class Stream(Struct, dict=True):
    """How far one seat's frames and commands have got."""

    seq: int = 0
    warned: int = 0
    """The last frame that held a warning."""
    last_command: int = 0
    history: list[Note] = []
    arrivals: dict[Cell, int] = {}
    """Where teammates stand, with the frame that first showed them there."""

    @cached_property
    def checksum(self) -> Checksummer:
        return Checksummer()

    def share_notes(self) -> None:
        """Keep one copy of each repeated note, where decoding has made many."""
        notes: dict[bytes, Note] = {}
        self.history = [notes.setdefault(msgpack.encode(one), one) for one in self.history]


class Saved(Struct):
    run: Run
    streams: list[Stream]
    version: int = FIRST_VERSION


class _Header(Struct):
    version: int = FIRST_VERSION


def encode(run: Run, streams: list[Stream]) -> bytes:
    return msgpack.encode(Saved(run, streams, SNAPSHOT_VERSION))


def decode(data: bytes) -> Saved:
    """Read a snapshot of this version or an older one. Anything else is a `ValueError`."""
    version = msgpack.decode(data, type=_Header).version
    if version > SNAPSHOT_VERSION:
        raise NewerSnapshotError(f"snapshot version {version} is newer than {SNAPSHOT_VERSION}")
    if version < SNAPSHOT_VERSION:
        data = msgpack.encode(upgraded(msgpack.decode(data), version))
    saved = msgpack.decode(data, type=Saved)
    for floor in saved.run.floors.values():
        floor.entities.share_names()
    for stream in saved.streams:
        stream.share_notes()
    return saved


def upgraded(stored: Stored, version: int) -> Stored:
    """Bring plain data up to date, in place, by each step that came after its version."""
    if version < FIRST_VERSION:
        raise ValueError(f"there is no snapshot version {version}")
    try:
        for step in STEPS[version - FIRST_VERSION :]:
            step(stored)
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"this is not a snapshot of version {version}") from error
    stored["version"] = SNAPSHOT_VERSION
    return stored
