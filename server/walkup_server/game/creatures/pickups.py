"""What a player picks up in passing."""

from walkup_server.game.creatures.benefits import take_key
from walkup_server.game.generation.contents import deal
from walkup_server.game.model.entities import Entity, ItemInstance
from walkup_server.game.model.facts import Fact, Handled, Handling, Told, subject_of
from walkup_server.game.model.flavour_lines import deal_line
from walkup_server.game.model.scene import Scene


def step_on(scene: Scene, player: Entity) -> list[Fact]:
    """Deal with the items under a player's feet.

    Ammunition, keys and memos are dealt with in passing; anything else is only pointed out.
    """
    facts: list[Fact] = []
    for entity in scene.floor.entities.at(player.at):
        if thing := entity.thing:
            if key := scene.pack.item[thing.kind].key:
                scene.floor.entities.remove(entity)
                facts += take_key(scene, player, key)
            elif group := scene.pack.item[thing.kind].reads:
                scene.floor.entities.remove(entity)
                facts += deal_line(scene, subject_of(player), group) + _give_finale_away(
                    scene, player
                )
            elif is_ammo_to(scene, player, thing):
                facts += collect_ammo(scene, player, entity, thing)
            else:
                facts.append(Handled(subject_of(player), Handling.FOUND, thing.kind))
    return facts


def _give_finale_away(scene: Scene, reader: Entity) -> list[Fact]:
    """The first thing that is read past the first quarter of the way up tells how it will end."""
    run, finale = scene.run, deal.finale(scene.run.seed, scene.mode)
    if (
        run.knows_finale
        or run.goal
        or not finale
        or 4 * scene.floor.number <= len(scene.mode.floors)
    ):
        return []
    run.knows_finale = True
    return [Told(subject_of(reader), "finale_clue", {"what": f"finale.{finale}"}, "notice")]


def is_ammo_to(scene: Scene, player: Entity, thing: ItemInstance) -> bool:
    """Whether an item is taken for its rounds alone.

    A second copy of a gun that is already worn is only good for its rounds.
    """
    item = scene.pack.item[thing.kind]
    worn = player.gear.worn.get(item.slot)
    return bool(item.ammo or (item.gun and worn and worn.kind == thing.kind and not thing.fitted))


def collect_ammo(scene: Scene, player: Entity, entity: Entity, thing: ItemInstance) -> list[Fact]:
    item, pools = scene.pack.item[thing.kind], player.gear.ammo
    pool = item.gun.ammo if item.gun else item.ammo
    rounds = min(thing.count, scene.pack.rules.ammo[pool] - pools.get(pool, 0))
    if thing.count and not rounds:
        return []
    thing.count -= rounds
    if item.ammo and scene.has_trait(player, "scavenges"):
        rounds = min(rounds * 3 // 2, scene.pack.rules.ammo[pool] - pools.get(pool, 0))
    pools[pool] = pools.get(pool, 0) + rounds
    if not thing.count:
        scene.floor.entities.remove(entity)
    return [Handled(subject_of(player), Handling.COLLECTED, pool, rounds)]
