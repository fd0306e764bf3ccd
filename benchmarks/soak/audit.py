"""Holds what the players were told against what the tower has kept."""

import asyncio
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec

from walkup_protocol.limits import Limits
from walkup_protocol.recording import Recording, Reel, frames_in
from walkup_server.host.saving.archive import Archive, verify
from walkup_server.host.saving.replay import recover_in_steps
from walkup_server.store.database import check_intact, open_folder
from walkup_server.store.journal import DamagedError
from walkup_server.store.runs import RunRecord
from walkup_server.store.store import Store
from walkup_shared.errors import UserError
from walkup_shared.steps import run_to_end


class Audit(NamedTuple):
    lost: int
    """Frames that were sent, and are not in the saves."""
    finished: int
    broken: list[str]
    """Finished runs that do not verify, and open ones that do not load."""


def audit(folder: Path, answered: Mapping[tuple[str, int], set[int]]) -> Audit:
    with open_folder(folder) as db:
        check_intact(db, folder)
        store = Store(db)
        numbers = db.execute("SELECT id FROM run").fetchall()
        records = {one.key: one for (number,) in numbers if (one := store.runs.get(number))}
        lost = sum(
            len(frames - set(_kept(store, records.get(key), seat)))
            for (key, seat), frames in answered.items()
        )
        broken = [why for one in records.values() if (why := _fault_in(store, one))]
        undone = db.execute("SELECT DISTINCT key FROM undone_step JOIN run ON run.id = run")
        broken += [f"run {key}: it went back to its snapshot" for (key,) in undone]
        return Audit(lost, sum(bool(one.outcome) for one in records.values()), broken)


def _kept(store: Store, record: RunRecord | None, seat: int) -> Iterator[int]:
    reel = run_to_end(store.recordings.read_in_steps(record.id)) if record else None
    if isinstance(reel, bytes):
        reel = msgspec.msgpack.decode(zlib.decompress(reel), type=Reel)
    for step in reel.steps if reel else ():
        if frame := frames_in(step).get(seat):
            yield zlib.crc32(frame)


def _fault_in(store: Store, record: RunRecord) -> str:
    try:
        if record.outcome:
            file = asyncio.run(Archive(store).file(record, "en"))
            verify(Recording.read(file, Limits().replay_bytes))
        else:
            pack, journal = store.packs.get(record.setup.pack), store.journal(record.id)
            if divergence := run_to_end(recover_in_steps(pack, record, journal)).divergence:
                raise divergence
    except (UserError, DamagedError) as error:
        return f"run {record.key}: {error}"
    return ""
