"""A sweep keeps what it has played."""

import pytest

from benchmarks import sweep

STANDING = sweep.Trial("standing")


@pytest.mark.slow
def test_a_sweep_resumes_after_half_a_line_and_plays_only_what_is_missing(tmp_path):
    kept = tmp_path / "sweep.jsonl"
    (first,) = sweep.sweep({STANDING: range(1, 2)}, kept)[STANDING]
    kept.write_bytes(kept.read_bytes().replace(b'"died"', b'"kept"') + b'\n["abc", ["stand')
    again, second = sweep.sweep({STANDING: range(1, 3)}, kept)[STANDING]
    assert (first.outcome, again.outcome, second.outcome) == ("died", "kept", "died")
    assert sweep.sweep({STANDING: range(2, 3)}, kept)[STANDING] == [second]
    assert len(kept.read_bytes().split(b"\n")) == 4


@pytest.mark.slow
def test_results_of_other_rules_are_played_again(tmp_path, monkeypatch):
    kept = tmp_path / "sweep.jsonl"
    sweep.sweep({STANDING: range(1, 2)}, kept)
    kept.write_bytes(kept.read_bytes().replace(b'"died"', b'"kept"'))
    monkeypatch.setattr(sweep, "_version", lambda: "another")
    assert sweep.sweep({STANDING: range(1, 2)}, kept)[STANDING][0].outcome == "died"
