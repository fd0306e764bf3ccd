"""A short soak: every fault, against a tower that is being played on."""

import sqlite3
from collections import Counter
from contextlib import closing

from benchmarks.soak.audit import audit
from benchmarks.soak.bystanders import measure
from benchmarks.soak.loads import WAYS
from benchmarks.soak.run import soak


def test_under_every_fault_nothing_is_lost_or_left_over(tmp_path):
    result = soak(tmp_path, seed=1, rounds=1, seconds=0.4)
    assert result.failures() == []
    assert result.counts["kill"] == 2
    assert result._replace(counts=Counter()).failures()

    with closing(sqlite3.connect(tmp_path / "walkup.db")) as db, db:
        (key,) = db.execute("SELECT key FROM run WHERE outcome != ''").fetchone()
        db.execute("DELETE FROM seat WHERE run != (SELECT id FROM run WHERE key = ?)", [key])
        db.execute("UPDATE run SET digest = 'other'")
    tampered = audit(tmp_path, {(key, 0): {12345}})
    assert (tampered.lost, len(tampered.broken)) == (1, 1)


def test_a_bystander_is_answered_under_every_load(tmp_path):
    measured = measure(tmp_path, seconds=0.3)
    assert [one.way for one in measured if one.answers and all(one.longest.values())] == list(WAYS)
    assert "Traceback" not in (tmp_path / "log").read_text()
