from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from walkup_shared.geometry.grid import cell, cells, line, mask_of, steps_between

places = st.builds(cell, st.integers(0, 62), st.integers(0, 31))


@given(places, places)
def test_a_line_is_unbroken_and_the_same_from_either_end(one, other):
    assert line(one, other) == line(other, one)[::-1]
    assert all(steps_between(*pair) <= 1 for pair in pairwise([one, *line(one, other), other]))


@given(st.sets(places))
def test_a_mask_gives_back_its_cells_in_order(members):
    assert list(cells(mask_of(members))) == sorted(members)
