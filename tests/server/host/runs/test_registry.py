"""Runs entering and leaving memory."""

import time

from tests.support.towers import act
from walkup_protocol.actions import Wait
from walkup_server.store.database import open_folder
from walkup_server.view.match import Match


async def test_a_clean_stop_snapshots_every_live_run_however_long_that_takes(hosted, monkeypatch):
    for number in range(12):
        await act(await hosted.player(f"player {number}"), Wait())
    behind = (
        "SELECT count(*) FROM journal JOIN snapshot USING (run) WHERE journal.step > snapshot.step"
    )
    assert hosted.db.execute(behind).fetchone() == (12,)
    save = Match.save
    monkeypatch.setattr(Match, "save", lambda match: time.sleep(0.2) or save(match))
    await hosted.close()
    with open_folder(hosted.folder) as db:
        assert db.execute(behind).fetchone() == (0,)
