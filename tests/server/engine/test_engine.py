from collections import Counter
from itertools import combinations

import pytest

from walkup_server.engine.dice import Dice
from walkup_server.engine.energy import Energy, ticks_until_ready
from walkup_server.engine.partition import Rect, partition
from walkup_shared.geometry.grid import grown


def test_dice_give_the_published_splitmix64_sequence():
    dice = Dice(0)
    assert [dice.word(), dice.word()] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_streams_with_other_names_differ():
    assert len({Dice.named("s", "floor", number).word() for number in range(50)}) == 50


def test_a_roll_covers_its_range_evenly():
    dice = Dice.named("even")
    counts = Counter(dice.between(1, 4) for _ in range(4000))
    assert sorted(counts) == [1, 2, 3, 4]
    assert all(900 < count < 1100 for count in counts.values())


def test_time_skips_to_whoever_is_ready_first():
    dog, bruiser, idler = Energy(20), Energy(7), Energy(10, 900)
    assert ticks_until_ready([dog, bruiser, idler], 99) == 5
    assert ticks_until_ready([bruiser], 99) == 15
    assert ticks_until_ready([bruiser, Energy(0)], 10) == 10


@pytest.mark.parametrize("seed", range(20))
def test_a_partition_leaves_a_wall_between_any_two_rooms(seed):
    area = Rect(1, 1, 50, 28)
    rooms, _ = partition(area, Dice(seed), smallest=(5, 4), largest=(12, 8), corridors=[2])
    assert all(
        room.width >= 5 and room.height >= 4 and not room.mask & ~area.mask for room in rooms
    )
    assert not any(grown(one.mask) & other.mask for one, other in combinations(rooms, 2))
