import sqlite3
import zlib
from contextlib import closing

from msgspec import msgpack

from tests.support.drawn import tower
from tests.support.towers import act, crash
from walkup_protocol.actions import Wait
from walkup_protocol.messages import Error, Resume
from walkup_server.view.snapshots import SNAPSHOT_VERSION


def stored(hosted):
    with closing(sqlite3.connect(hosted.folder / "walkup.db")) as db:
        return [
            db.execute(f"SELECT * FROM {table}").fetchall() for table in ("snapshot", "journal")
        ]


async def test_a_run_that_a_newer_version_saved_is_refused_and_left_as_it_is(hosted):
    ada = await hosted.player()
    await act(ada, Wait(), Wait())
    run, (_, journal) = ada.mirror.run, stored(hosted)
    newer = msgpack.decode(tower(1).match.save()) | {"version": SNAPSHOT_VERSION + 1}
    state = zlib.compress(msgpack.encode(newer))
    ada = await crash(hosted, ("UPDATE snapshot SET state = ?", [state]))
    ada.send(Resume(run))
    assert (await ada.expect(Error)).detail.startswith("A newer Walkup saved this run.")
    ((*_, kept, _),), steps = stored(hosted)
    assert (kept, steps, len(steps)) == (state, journal, 2)
