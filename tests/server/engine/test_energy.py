from walkup_server.engine.energy import Energy, ticks_until_ready


def test_time_skips_to_whoever_is_ready_first():
    dog, bruiser, idler = Energy(20), Energy(7), Energy(10, 900)
    assert ticks_until_ready([dog, bruiser, idler], 99) == 5
    assert ticks_until_ready([bruiser], 99) == 15
    assert ticks_until_ready([bruiser, Energy(0)], 10) == 10
