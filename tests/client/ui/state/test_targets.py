"""Who is shot at, unless the player has chosen somebody."""

import pytest
from msgspec.structs import replace

from tests.support.drawn import drawn_pack, enemy, table
from walkup_client.ui.state.targets import default_target
from walkup_protocol.view import Entity, Intent, Odds


def shooter(number, x, damage):
    intent = Intent("shoot", odds=Odds(50, 50, damage=damage))
    return Entity(number, "patroller", (x, 1), state="alert", odds=Odds(60, 60), intent=intent)


def idler(number, x, state="alert"):
    return Entity(number, "dog", (x, 1), state=state, odds=Odds(60, 60))


@pytest.mark.parametrize(
    ("enemies", "last", "expected"),
    [
        pytest.param([idler(1, 2), shooter(2, 5, 9)], 2, 1, id="beside you"),
        pytest.param([idler(1, 2, "calm"), shooter(2, 5, 2)], 1, 2, id="harm before a bystander"),
        pytest.param([shooter(1, 4, 2), shooter(2, 7, 6)], 1, 2, id="clearly more harm"),
        pytest.param([shooter(1, 4, 5), shooter(2, 7, 4)], 2, 2, id="near equals"),
        pytest.param([idler(1, 5), idler(2, 6)], 2, 2, id="about as near"),
        pytest.param([idler(1, 3), idler(2, 8)], 2, 1, id="clearly nearer"),
        pytest.param([replace(shooter(1, 4, 9), odds=None), idler(2, 8)], 1, 2, id="no shot"),
    ],
)
def test_the_most_pressing_is_the_target_and_equals_do_not_take_turns(enemies, last, expected):
    assert default_target(table("@.......").view, enemies, last).id == expected


@pytest.mark.parametrize(("keys", "kind"), [([], "dog"), (["tab", "tab"], "camera")])
async def test_a_dog_at_your_side_takes_over_from_one_shot_at_but_not_from_one_chosen(
    desk, keys, kind
):
    pack = drawn_pack("h......@....g", g=enemy("camera", "e"), h=enemy("dog", "e"))
    tough = replace(pack.enemy["camera"], health=99, tactics=())
    ui = await desk(replace(pack, enemy=pack.enemy | {"camera": tough}))
    assert ui.app.run.target.kind == "camera"
    await ui.press(*keys, "f", *["."] * 5)
    assert ui.app.run.enemies()[0].at == (7, 1)
    assert ui.app.run.target.kind == kind
