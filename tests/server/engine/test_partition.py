from itertools import combinations

import pytest

from walkup_server.engine.dice import Dice
from walkup_server.engine.partition import Rect, partition
from walkup_shared.geometry.grid import grown


@pytest.mark.parametrize("seed", range(20))
def test_a_partition_leaves_a_wall_between_any_two_rooms(seed):
    area = Rect(1, 1, 50, 28)
    rooms, _ = partition(area, Dice(seed), smallest=(5, 4), largest=(12, 8), corridors=[2])
    assert all(
        room.width >= 5 and room.height >= 4 and not room.mask & ~area.mask for room in rooms
    )
    assert not any(grown(one.mask) & other.mask for one, other in combinations(rooms, 2))
