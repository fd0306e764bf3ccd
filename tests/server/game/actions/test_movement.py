from tests.support.drawn import table
from walkup_server.content.schema.floors import Mark

FIRE, SPRINKLER, WET = (Mark(layers=(name,)) for name in ("fire", "sprinkler", "wet"))


def test_a_wet_floor_slows():
    run = table("@" + "w" * 10, w=WET)
    run.walk(*"e" * 10)
    assert run.view.turn == 13
