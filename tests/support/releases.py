"""The released commits, and the saves that each of them wrote."""

import json
import lzma
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from tools.release_saves import TOKEN
from walkup_protocol.messages import Audience, Browse, Lobby, Resume

TESTS = Path(__file__).parents[1]
FIXTURES = TESTS / "fixtures"
RELEASES = (TESTS / "releases.txt").read_text().split()


def unpack_saves(release, folder):
    """Returns the file. Its Maydays have a day left, however long ago they were called."""
    folder.mkdir(parents=True)
    path = folder / "walkup.db"
    path.write_bytes(lzma.decompress((FIXTURES / release / "walkup.db.xz").read_bytes()))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE mayday SET expires = ?", [time.time() + 86400])
    return path


def resumed_by(release):
    """By player, what that release itself showed on resuming their run."""
    return json.loads((FIXTURES / release / "resumed.json").read_text())


async def open_saves(hosted, release):
    hosted.folder = unpack_saves(release, hosted.folder.with_name(release)).parent
    await hosted.open()


async def resume(hosted, name, **hello):
    remote = await hosted.visit(name, token=TOKEN, **hello)
    (saved,) = (await remote.ask(Browse(), Lobby)).saved
    await remote.ask(Resume(saved.id), Audience)
    return remote
