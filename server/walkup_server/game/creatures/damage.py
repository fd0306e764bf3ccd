"""Wounds, deaths and what the dead leave behind."""

from walkup_protocol.view import Wound
from walkup_server.engine.energy import READY, TICKS_PER_TURN
from walkup_server.game.creatures import bosses
from walkup_server.game.creatures.effects import add_affliction, cure
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import (
    Died,
    Fact,
    Faltered,
    Fate,
    Harmed,
    Subject,
    Told,
    befell,
    subject_of,
)
from walkup_server.game.model.run import Mayday
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Condition, Seat
from walkup_server.game.model.spawn import lying, new_device, new_thing
from walkup_server.game.model.surfaces import stain

RECAP_LENGTH = 8
_NEVER_REVIVED = frozenset({"boss", "lieutenant", "machine", "captor"})


def deal_damage(
    scene: Scene,
    attacker: Entity | Subject,
    victim: Entity,
    damage: int,
    weapon: str = "",
    chance: int = 100,
) -> list[Fact]:
    body = victim.body
    low = body.max_health * scene.pack.rules.low_health // 100
    was_low = body.health <= low
    body.health = max(0, body.health - damage)
    if seat := scene.seat(victim):
        wounds = seat.deeds.wounds
        wounds.append(
            Wound(
                seat.turn,
                bosses.identity(scene.pack, attacker.kind),
                damage,
                body.health,
                weapon,
                chance,
            )
        )
        del wounds[:-RECAP_LENGTH]
    heavy = damage >= scene.pack.rules.heavy_hit
    if (heavy or (weapon and not body.health)) and not scene.has_trait(victim, "machine"):
        stain(scene, victim.at)
    if not body.health and seat and (saved := _call_a_doctor(scene, seat, victim)):
        return saved
    if not body.health:
        return kill(scene, attacker, victim)
    facts = add_affliction(scene, victim, scene.pack.rules.bleeding) if heavy else []
    return (
        [*facts, Faltered(subject_of(victim))]
        if seat and body.health <= low and not was_low
        else facts
    )


def deal_indirect_damage(scene: Scene, cause: Subject, victim: Entity, damage: int) -> list[Fact]:
    """A wound that was neither a blow nor an aimed shot."""
    return [
        Harmed(subject_of(victim), cause.kind, damage),
        *deal_damage(scene, cause, victim, damage),
    ]


def through_armour(scene: Scene, victim: Entity, damage: int) -> int:
    return max(1, damage - scene.stat(victim, "armour"))


def under_ceiling(scene: Scene, victim: Entity, damage: int, blows: int = 1) -> int:
    """The damage of each blow of an unmarked attack, held to what a player can lose to one."""
    ceiling = scene.pack.rules.fight.ceiling
    if victim.seat is None or ceiling == 1:
        return damage
    return min(damage, max(1, victim.body.max_health // ceiling // blows))


def leave_loot(scene: Scene, enemy: Entity) -> None:
    drops = {} if enemy.enemy_mind.empty_handed else scene.pack.enemy[enemy.kind].drops
    for kind, chance in drops.items():
        if enemy.dice.percent(chance):
            scene.floor.entities.add(lying(new_thing(scene.pack, kind), enemy.at))


def kill(
    scene: Scene, killer: Entity | Subject, victim: Entity, *, traceless: bool = False
) -> list[Fact]:
    run = scene.run
    victim.body.health = 0
    died = Died(
        subject_of(victim), subject_of(killer) if isinstance(killer, Entity) else killer, victim
    )
    if victim.seat is not None:
        return _fall(scene, run.seats[victim.seat], died)

    entities, creature = scene.floor.entities, scene.pack.enemy[victim.kind]
    entities.remove(victim)
    if creature.becomes:
        return bosses.next_phase(scene, victim)
    if creature.leaves:
        entities.add(new_device(scene.pack, creature.leaves, victim.at))
    if "lieutenant" in creature.traits:
        run.remember(scene.floor.number, "stopped", f"kind.{victim.kind}")
        scene.floor.remove_mark(f"kind.{victim.kind}")
    if creature.remains and not traceless:
        is_ordinary = not _NEVER_REVIVED.intersection(creature.traits)
        entities.add(Entity(creature.remains, victim.at, was=victim.kind if is_ordinary else ""))
    leave_loot(scene, victim)
    if killer.seat is not None:
        run.seats[killer.seat].deeds.kills += 1
    if bosses.is_last_enemy(scene, victim.kind) and not (run.goal or run.outcome):
        return [died, *bosses.rout(scene)]
    return [died]


def _call_a_doctor(scene: Scene, seat: Seat, player: Entity) -> list[Fact]:
    """Spend a favour that saves from a fatal wound, if the player holds one."""
    name = next((one for one in seat.favours if scene.pack.favour[one].saves), "")
    if not name:
        return []
    seat.favours.remove(name)
    body = player.body
    body.health = max(1, body.max_health * scene.pack.favour[name].saves // 100)
    ills = [one for one in body.effects if scene.pack.effect[one].harm]
    told = Told(subject_of(player), "favour_called", {"what": f"favour.{name}"}, "danger")
    return [told, *cure(scene, player, ills)]


def _fall(scene: Scene, seat: Seat, died: Died) -> list[Fact]:
    run, player = scene.run, died.fallen
    if run.outcome:
        return []
    cure(scene, player, list(player.body.effects))
    player.body.sprinting, seat.grip = False, None
    if any(_could_help(scene, one, seat) for one in run.members if one is not seat):
        seat.condition = Condition.DOWN
        seat.captivity.remaining = scene.pack.rules.down_turns * TICKS_PER_TURN
        seat.order, player.energy.stored = None, READY
        return [befell(player, Fate.DOWN)]
    if run.is_party:
        seat.condition = Condition.DOWN
    elif run.mayday is Mayday.ALLOWED:
        run.mayday, seat.condition = Mayday.CALLED, Condition.MAYDAY
        return [befell(player, Fate.MAYDAY)]
    run.outcome = "died"
    return [died]


def _could_help(scene: Scene, mate: Seat, fallen: Seat) -> bool:
    """Whether a teammate might yet help a fallen player.

    A player who is away elsewhere counts once, or parking one would be endless lives.
    """
    near = any(mate is here for here in scene.seats())
    may_return = mate.away and not fallen.captivity.escaped_alone
    return mate.condition is Condition.STANDING and (mate.attended or near or may_return)
