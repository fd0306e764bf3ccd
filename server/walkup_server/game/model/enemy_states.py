"""Every change of an enemy's state, each with a name. What sets one off is decided elsewhere.

calm, wary         --investigate--> suspicious
calm, suspicious   --glimpse------> suspicious, until `end_glimpse`
any                --become_alert-> alert
any                --search-------> searching
suspicious, searching --give_up---> wary if uneasy, or else calm
wary               --relax--------> calm, in time
any                --forget_all---> calm
"""

from walkup_server.game.model.entities import (
    ALERT,
    CALM,
    SEARCHING,
    SUSPICIOUS,
    WARY,
    Awareness,
    Entity,
)
from walkup_shared.geometry.grid import Cell, bearing


def investigate(enemy: Entity, place: Cell) -> bool:
    """Give an enemy who is not fighting a place to look at. True if it was at ease until now.

    One who is already looking takes the step that it had planned, and then the new way.
    """
    mind = enemy.enemy_mind
    if mind.state is ALERT:
        return False
    mind.lead = place
    if mind.state not in (CALM, WARY):
        return False
    _enter(enemy, SUSPICIOUS)
    return True


def glimpse(enemy: Entity, place: Cell) -> None:
    """It has half seen somebody, and turns to look again."""
    _enter(enemy, SUSPICIOUS)
    mind = enemy.enemy_mind
    mind.glimpsed, mind.lead, mind.facing = True, place, bearing(enemy.at, place)


def end_glimpse(enemy: Entity) -> None:
    """It takes its second look, and is merely suspicious unless that shows it somebody."""
    enemy.enemy_mind.glimpsed = False


def become_alert(enemy: Entity, foe_at: Cell) -> bool:
    """It knows where a foe is, and turns that way. True if it was not fighting until now."""
    mind = enemy.enemy_mind
    if foe_at != mind.lead:
        mind.stale = 0
    mind.lead, mind.facing = foe_at, bearing(enemy.at, foe_at)
    if mind.state is ALERT:
        return False
    _enter(enemy, ALERT)
    return True


def search(enemy: Entity, lead: Cell | None, *, patience: int = 0, unease: int = 0) -> None:
    """It hunts for somebody whom it cannot see: at the lead, or else round where it stands."""
    _enter(enemy, SEARCHING)
    mind = enemy.enemy_mind
    mind.lead, mind.patience, mind.unease = lead, patience, max(mind.unease, unease)


def give_up(enemy: Entity) -> None:
    """It has found nobody, and goes back to its routine."""
    _enter(enemy, WARY if enemy.enemy_mind.unease else CALM)
    _end_hunt(enemy)


def relax(enemy: Entity) -> None:
    """One action of being wary. Calming down does not interrupt its routine."""
    mind = enemy.enemy_mind
    mind.unease -= 1
    if mind.unease <= 0:
        mind.state = CALM


def forget_all(enemy: Entity) -> None:
    """It is as if it had never known of anybody."""
    _enter(enemy, CALM)
    _end_hunt(enemy)
    enemy.enemy_mind.lead, enemy.enemy_mind.unease = None, 0


def interrupt(enemy: Entity) -> None:
    """It stays as alert as it was, but loses its count, its aim and any tiles that it marked."""
    mind = enemy.enemy_mind
    mind.marked, mind.streak, mind.zeroing, enemy.body.aimed = [], 0, None, False


def _enter(enemy: Entity, state: Awareness) -> None:
    """No plan outlives the state that it was made in, nor does the posture of a fight."""
    mind = enemy.enemy_mind
    if mind.state is ALERT:
        interrupt(enemy)
        mind.tactic, mind.intent, mind.cooldown = "", None, 0
        enemy.body.crouched, enemy.body.cover = False, None
    mind.state, mind.route, mind.glance, mind.glimpsed = state, [], None, False


def _end_hunt(enemy: Entity) -> None:
    """What it does once in a fight it can do again in the next, but for offering to surrender."""
    mind = enemy.enemy_mind
    mind.patience, mind.spent = 0, [name for name in mind.spent if name == "surrender"]
