"""Changes to a world that its players cannot see."""

from walkup_server.engine.dice import Dice
from walkup_server.game.building.surfaces import reshape
from walkup_server.game.spawn import lying, new_enemy, new_thing
from walkup_shared.grid import cells, grown, has, steps_between
from walkup_shared.sight import RADIUS


def meddle(run, in_sight, chance, *, anything, reshaping=True):
    """Change what lies out of sight. With enemies about, only what cannot steer them."""
    scene, pack = run.scene, run.match.pack
    entities = scene.floor.entities
    ground = scene.tiles(pack.tiles.walkable)
    entities.last_id += 17
    for thing in [one for one in entities if one.thing and not has(in_sight, one.at)]:
        entities.remove(thing)
    for at in chance.sample(list(cells(ground & ~in_sight)), 5):
        entities.add(lying(new_thing(pack, "rifle"), at))
    if anything:
        for hidden in scene.enemies():
            entities.remove(hidden)
        far = list(cells(ground & ~grown(grown(grown(in_sight))) & ~scene.occupied()))
        for at in chance.sample(far, 3):
            entities.add(new_enemy(pack, "sentry_gun", at, "n", Dice(at)))
        for at in chance.sample(list(cells(scene.bounds & ~in_sight)), 60 * reshaping):
            # A pillar at the rim of the view can be seen where a floor could not, so near the
            # player a tile keeps its opacity.
            solid = scene.tile(at).opaque ^ (steps_between(at, run.me.at) > RADIUS + 1)
            # A lamp out of sight can light a tile that is in sight.
            if at not in (scene.floor.start, scene.floor.exit) and not scene.tile(at).light:
                into = chance.choice(["pillar", "door"] if solid else ["desk", "carpet"])
                reshape(scene, run.me, at, into)
