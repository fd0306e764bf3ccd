from tests.support.drawn import enemy, table, tile
from walkup_protocol.actions import (
    Flip,
    Push,
    Shoot,
    Sprint,
    Vault,
)


def test_furniture_can_be_pushed_until_it_meets_something():
    run = table("@d.#")
    run.do(Push("e"))
    run.walk("e")
    assert (run.ground(3, 1), run.view.at, run.do(Push("e"))) == ("desk", (2, 1), "blocked")


def test_furniture_pushed_into_somebody_stuns_them():
    run = table("@dg", g=enemy("patroller"))
    run.do(Push("e"))
    assert run.seen.effects == ("stunned",)


def test_a_flipped_table_is_better_cover():
    run = table("@t...g", g=enemy("sentry_gun", "e"))
    before = run.seen.threat
    run.do(Flip("e"))
    assert run.seen.threat == before * 30 // 50


def test_a_vault_crosses_cover_for_stamina_and_a_sprint_vaults_by_itself():
    run = table("@d.d.dd")
    run.do(Vault("e"))
    assert (run.view.at, run.view.vitals.stamina) == ((3, 1), 8)
    run.do(Sprint())
    run.walk("e")
    assert (run.view.at, run.walk("e")) == ((5, 1), "blocked")


def test_pushing_moves_neither_the_ground_nor_the_damage():
    assert table("@dz", z=tile("wiring")).do(Push("e")) == "blocked"
    run = table("@d.")
    run.do(Shoot((2, 1)), 2)
    run.do(Push("e"))
    assert run.layer("worn") == {(3, 1)}
