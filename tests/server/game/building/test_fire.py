from tests.support.drawn import enemy, table, tile
from walkup_protocol.actions import (
    Throw,
    Wait,
)
from walkup_server.content.schema.floors import Mark

FIRE, SPRINKLER, WET = (Mark(layers=(name,)) for name in ("fire", "sprinkler", "wet"))


STONE = {":": tile("concrete")}


def test_fire_spreads_over_plants_and_paper_and_stops_at_concrete():
    run = table("@#fBB:...\n##pBB:...", f=FIRE, **STONE)
    run.do(Wait(), 25)
    assert run.ground(5, 1) == "debris"
    assert max(x for x, _ in run.layer("scorch")) == 5
    assert not run.layer("fire")


def test_fire_makes_smoke_which_blocks_sight_and_then_clears():
    run = table("@..ff..g\n...ff...", f=FIRE, g=enemy("camera", "e"))
    views = [
        run.do(Wait()) and ("smoke" in run.view.layers, bool(run.view.having_role("enemy")))
        for _ in range(3)
    ]
    assert any(smoke for smoke, _ in views)
    run = table("@.....g", g=enemy("sentry_gun", "e"))
    run.give("smoke_grenade")
    run.do(Throw(1, (4, 1)))
    assert run.view.having_role("enemy") == []
    run.do(Wait(), 12)
    assert run.seen.at == (7, 1)


def test_fire_burns_both_sides_alike():
    run = table(
        "@fg", f=FIRE, g=Mark(enemy="sentry_gun", facing="e", routine="stand", layers=("fire",))
    )
    run.walk("e")
    assert "burning" in run.view.vitals.effects
    assert run.seen.effects == ("burning",)
    assert 30 - run.view.vitals.health == 12 - run.seen.health == 2


def test_water_puts_out_whoever_is_burning():
    run = table("@f~", f=FIRE)
    run.walk("e", "e")
    assert run.view.vitals.effects == {}


def test_smoke_sets_off_a_sprinkler_once():
    run = table("@....s...", s=SPRINKLER)
    run.give("smoke_grenade")
    run.do(Throw(1, (5, 1)))
    assert run.layer("wet") == {(x, 1) for x in range(3, 10)}
    assert not run.layer("sprinkler")
