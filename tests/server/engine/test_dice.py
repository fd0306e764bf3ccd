from collections import Counter

from walkup_server.engine.dice import Dice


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
