from msgspec.structs import replace

from tests.support.drawn import item, table
from walkup_protocol.actions import Wait
from walkup_server.content.loader import built_in
from walkup_server.view.picture_cache import PictureCache


def test_a_part_is_made_once_while_its_source_is_the_same():
    run, cache = table("@.i", i=item("rifle")), PictureCache()
    things, kit = cache.things(run.scene, run.seat.memory), cache.kit(run.scene, run.me)
    run.do(Wait(), 3)
    assert cache.things(run.scene, run.seat.memory) is things
    assert cache.kit(run.scene, run.me) is kit


def test_a_change_shows_though_nobody_tells_the_cache():
    run, cache = table("@.i", i=item("rifle")), PictureCache()
    memory = run.seat.memory
    cache.things(run.scene, memory), cache.kit(run.scene, run.me)
    ((number, rifle),) = memory.things.items()
    memory.things[number], run.me.gear.ammo["9mm"] = replace(rifle, count=1), 2
    assert cache.things(run.scene, memory)[rifle.alias].count == 1
    assert cache.kit(run.scene, run.me).ammo["9mm"] == 2


def test_a_pill_on_the_floor_gets_its_name_once_its_kind_is_known():
    cache, pill = PictureCache(), next(iter(built_in().unlabelled))
    run = table("@.i", i=item(pill))
    (before,) = cache.things(run.scene, run.seat.memory).values()
    run.match.run.identified.append(pill)
    (after,) = cache.things(run.scene, run.seat.memory).values()
    assert before.kind != after.kind == pill
