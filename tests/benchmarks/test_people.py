from benchmarks.people.crowd import MIX, Crowd, groups_of
from benchmarks.people.kills import kill_and_audit


def test_a_party_is_two_in_a_row_and_everybody_else_plays_alone():
    groups = [[one.number for one in group] for group in groups_of(Crowd(MIX, 13).people())]
    assert groups == [[0, 1], *([one] for one in range(2, 10)), [10, 11], [12]]


def test_people_take_steps_by_every_way_in_and_lose_none_to_a_kill(tmp_path):
    frames, found = kill_and_audit(tmp_path, 2, len(MIX))
    assert frames > 0
    assert (found.lost, found.broken) == (0, [])
