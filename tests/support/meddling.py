"""Changes to a world that its players cannot see."""

from walkup_server.engine.dice import Dice
from walkup_server.game.model.spawn import lying, new_enemy, new_thing
from walkup_server.game.model.surfaces import reshape
from walkup_server.game.progress.hostage_countdown import countdown
from walkup_shared.geometry.grid import cells, grown, has, mask_of, steps_between
from walkup_shared.geometry.sight import RADIUS, disc


def meddle(run, in_sight, chance, *, anything, reshaping=True):
    """Change what lies out of sight. With enemies about, only what cannot steer them."""
    scene, pack = run.scene, run.match.pack
    entities = scene.floor.entities
    ground = scene.tiles(pack.tiles.walkable)
    entities.last_id += 17
    # In the dark an enemy shows the tile that it is on, even if it moves on within the turn.
    may_show = in_sight if anything else in_sight | grown(grown(scene.occupied()))
    for thing in [one for one in entities if one.thing and not has(may_show, one.at)]:
        entities.remove(thing)
    unseen = list(cells(ground & ~may_show))
    for at in chance.sample(unseen, min(5, len(unseen))):
        entities.add(lying(new_thing(pack, "rifle"), at))
    if anything:
        # How much is left of the floor's objective is told, by design.
        goal = scene.floor.task and pack.objective[scene.floor.task.objective].subject
        # So is a captor's count.
        told = [goal, pack.rules.captor if countdown(scene) else ""]
        for hidden in [one for one in scene.enemies() if one.kind not in told]:
            entities.remove(hidden)
        far = list(cells(ground & ~grown(grown(grown(in_sight))) & ~scene.occupied()))
        for at in chance.sample(far, min(3, len(far))):
            entities.add(new_enemy(pack, "sentry_gun", at, "n", Dice(at)))
        # A lamp out of sight can light a tile that is in sight, and a wall can shade it.
        kept = (
            mask_of(
                at for at in cells(scene.bounds) if scene.tile(at).touch or scene.tile(at).stairs
            )
            | 1 << scene.floor.start
        )
        for lamp in cells(scene.tiles(pack.tiles.lamps)):
            kept |= disc(lamp, scene.tile(lamp).light)
        # So can a fire, and what lies beside it decides where it spreads.
        kept |= grown(grown(scene.layer("fire")))
        for at in chance.sample(list(cells(scene.bounds & ~in_sight & ~kept)), 60 * reshaping):
            # A pillar at the rim of the view can be seen where a floor could not, so near the
            # player a tile keeps its opacity.
            solid = scene.tile(at).opaque ^ (steps_between(at, run.me.at) > RADIUS + 1)
            into = chance.choice(["pillar", "door"] if solid else ["desk", "carpet"])
            reshape(scene, run.me, at, into)
