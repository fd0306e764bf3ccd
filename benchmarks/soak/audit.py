"""Holds what the players were told against what the tower has kept."""

import asyncio
import sqlite3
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
from walkup_server.store.journal import DamagedError, Journal
from walkup_server.store.packs import Packs
from walkup_server.store.recordings import Recordings
from walkup_server.store.runs import RunRecord, Runs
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
        numbers = db.execute("SELECT id FROM run").fetchall()
        records = {one.key: one for (number,) in numbers if (one := Runs(db).get(number))}
        lost = sum(
            len(frames - set(_kept(db, records.get(key), seat)))
            for (key, seat), frames in answered.items()
        )
        packs = Packs(db)
        broken = [why for one in records.values() if (why := _fault_in(db, packs, one))]
        return Audit(lost, sum(bool(one.outcome) for one in records.values()), broken)


def _kept(db: sqlite3.Connection, record: RunRecord | None, seat: int) -> Iterator[int]:
    reel = run_to_end(Recordings(db).read_in_steps(record.id)) if record else None
    if isinstance(reel, bytes):
        reel = msgspec.msgpack.decode(zlib.decompress(reel), type=Reel)
    for step in reel.steps if reel else ():
        if frame := frames_in(step).get(seat):
            yield zlib.crc32(frame)


def _fault_in(db: sqlite3.Connection, packs: Packs, record: RunRecord) -> str:
    try:
        if record.outcome:
            file = asyncio.run(Archive(db, packs).file(record, "en"))
            verify(Recording.read(file, Limits().replay_bytes))
        else:
            run_to_end(
                recover_in_steps(packs.get(record.setting.pack), record, Journal(db, record.id))
            )
    except (UserError, DamagedError) as error:
        return f"run {record.key}: {error}"
    return ""
