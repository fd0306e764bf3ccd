"""A player's stamina and gait, and what lasting wounds do to anybody."""

from walkup_server.engine.energy import READY, TICKS_PER_TURN
from walkup_server.game.creatures.damage import deal_indirect_damage
from walkup_server.game.creatures.effects import wear_off
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Deed, Did, Fact, Shifted, subject_at, subject_of
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_server.game.model.surfaces import kindle, stain
from walkup_server.game.senses.player_vision import is_hunted

_WEIGHT_A_POINT = 3
"""This much weight adds one to the noise of a step, and to the stamina of any effort."""
_PRESSES = 3


def stamina(scene: Scene, player: Entity) -> int:
    return max(0, scene.stat(player, "stamina") - player.body.fatigue)


def can_exert(scene: Scene, player: Entity, effort: int) -> bool:
    return stamina(scene, player) >= effort + _burden(scene, player)


def exert(scene: Scene, player: Entity, effort: int) -> list[Fact]:
    player.body.fatigue += effort + _burden(scene, player)
    if player.body.sprinting and not can_exert(scene, player, 1):
        player.body.sprinting = False
        return [Did(subject_of(player), Deed.WINDED)]
    return []


def crouch(player: Entity) -> Done:
    player.body.crouched, player.body.sprinting = not player.body.crouched, False
    return Done(0, [Shifted(subject_of(player))])


def sprint(scene: Scene, player: Entity) -> Outcome:
    body = player.body
    if not (body.sprinting or can_exert(scene, player, 1)):
        return Refusal.TIRED
    body.sprinting, body.crouched = not body.sprinting, False
    return Done(0, [Shifted(subject_of(player))])


def pace(scene: Scene, player: Entity) -> int:
    rules, body = scene.pack.rules, player.body
    if body.crouched:
        return READY if scene.has_trait(player, "creeps") else rules.crouched_step
    return rules.sprinting_step if body.sprinting else READY


def step_noise(scene: Scene, player: Entity, ground: int = 0) -> int:
    rules, body = scene.pack.rules, player.body
    if body.crouched:
        return 0
    own = rules.sprint_noise if body.sprinting else rules.step_noise
    return max(ground, own + _burden(scene, player) + scene.stat(player, "noise"), 0)


def press(scene: Scene, player: Entity) -> Outcome:
    bleeding, effects = scene.pack.rules.bleeding, player.body.effects
    if bleeding.effect not in effects:
        return Refusal.UNHURT
    effects[bleeding.effect] -= -(-bleeding.turns // _PRESSES) * TICKS_PER_TURN
    player.body.aimed, player.body.pressing = False, True
    return Done(READY, [Did(subject_of(player), Deed.PRESSED), *wear_off(scene, player, 0)])


def suffer(scene: Scene, entity: Entity) -> list[Fact]:
    """A turn of whatever effects do harm."""
    facts: list[Fact] = []
    for name, ticks in list(entity.body.effects.items()):
        effect = scene.pack.effect[name]
        if effect.bleeds and entity.body.pressing:
            continue
        if effect.bleeds:
            stain(scene, entity.at)
        if effect.flames:
            kindle(scene, 1 << entity.at & scene.tiles(scene.pack.tiles.flammable))
        if effect.harm and entity.body.health and ticks // TICKS_PER_TURN % effect.every == 0:
            facts += deal_indirect_damage(scene, subject_at(entity.at, name), entity, effect.harm)
    entity.body.pressing = False
    return facts


def rest(scene: Scene, seat: Seat) -> None:
    """Stamina comes back in a turn that is spent neither sprinting nor in a fight."""
    body = scene.character(seat).body
    if body.fatigue and not (body.sprinting or is_hunted(scene, seat)):
        body.fatigue -= 1


def _burden(scene: Scene, player: Entity) -> int:
    return scene.stat(player, "weight") // _WEIGHT_A_POINT
