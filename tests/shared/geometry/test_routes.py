"""Routes and floods."""

from hypothesis import given
from hypothesis import strategies as st

from walkup_shared.geometry.grid import box, cell, steps_between
from walkup_shared.geometry.routes import reachable, route

places = st.builds(cell, st.integers(0, 62), st.integers(0, 31))


@given(places, places)
def test_a_route_over_open_ground_is_as_short_as_can_be(one, other):
    assert len(route(one, 1 << other, box(0, 0, 63, 32))) == steps_between(one, other)


def test_a_route_goes_round_a_wall_and_gives_up_at_a_sealed_one():
    room = box(0, 0, 5, 5)
    assert cell(2, 4) in route(cell(0, 0), 1 << cell(4, 0), room & ~box(2, 0, 1, 4))
    assert route(cell(0, 0), 1 << cell(4, 0), room & ~box(2, 0, 1, 5)) == []


def test_a_flood_stops_after_the_steps_it_is_given():
    assert reachable(cell(5, 5), box(0, 0, 20, 20), 2) == box(3, 3, 5, 5)
