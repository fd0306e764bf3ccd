import pytest

from walkup_server.content.loader import built_in
from walkup_server.game.generation.build import build_floor
from walkup_shared.geometry.grid import select
from walkup_shared.geometry.routes import reachable


@pytest.mark.parametrize("name", ["undercroft", "outbreak"])
@pytest.mark.slow
def test_every_floor_of_the_other_games_is_connected_and_the_chief_is_at_home(name):
    pack = built_in(name)
    mode_name, mode = next(iter(pack.mode.items()))
    for seed in range(20):
        for number in range(1, len(mode.floors) + 1):
            floor = build_floor(pack, str(seed), mode_name, "normal", number)
            ground = select(floor.terrain, pack.tiles.passable) | select(
                floor.terrain, pack.tiles.doors
            )
            assert reachable(floor.start, ground) == ground
        assert (
            not mode.defeat
            or mode.defeat in [one.kind for one in floor.entities]
            or any(pack.enemy[one.kind].becomes for one in floor.entities if one.mind)
        )
