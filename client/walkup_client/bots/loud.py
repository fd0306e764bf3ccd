"""The bot that clears every floor, and shoots whatever it sees."""

from walkup_client.bots import upkeep
from walkup_client.bots.senses import Senses, places
from walkup_protocol.actions import Action, Fire, Move, Reload, Stairs, Swap, Wait
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity
from walkup_shared.grid import Mask, bearing, cell, has

_WORTH_A_ROUND = {"alert": 25, "other": 55}
_PATIENCE = 30


class Loud:
    def __init__(self, view: Mirror, seed: str) -> None:
        self._senses = Senses(view)
        self._floor = 0
        self._walked: Mask = 0
        self._quarry: Mask = 0
        self._chasing = 0

    def decide(self, view: Mirror) -> Action:
        self._senses.view = view
        if view.place.floor != self._floor:
            self._floor, self._walked, self._quarry = view.place.floor, 0, 0
        self._walked |= 1 << view.here
        enemies = view.having_role("enemy")
        return (self._fight(view, enemies) if enemies else None) or self._search(view)

    def _fight(self, view: Mirror, enemies: list[Entity]) -> Action | None:
        senses, vitals = self._senses, view.vitals
        alert = [enemy for enemy in enemies if enemy.state == "alert"]
        if 5 * vitals.health <= 2 * vitals.max_health and (dose := upkeep.heal(view, urgent=True)):
            return dose
        outgunned = len(alert) > 2 or any("boss" in view.kind(one).traits for one in alert)
        if outgunned and (dose := upkeep.stimulant(view)):
            return dose
        target = min(alert or enemies, key=lambda one: one.health + 2 * senses.range_to(one))
        self._quarry, self._chasing = places([target]), _PATIENCE
        return self._attack(view, target) or senses.step_toward(self._quarry)

    def _attack(self, view: Mirror, target: Entity) -> Action | None:
        senses, kind = self._senses, view.kind(target)
        guns = senses.guns()
        loaded = {slot: senses.harm(gun, target) for slot, (gun, rounds) in guns.items() if rounds}
        if senses.range_to(target) == 1:
            blow = min(view.vitals.stats["attack"] - kind.stats.get("defense", 0), target.health)
            watched = target.state == "alert" or (
                target.cone and has(target.cone.mask(), view.here)
            )
            if not watched or 100 * blow >= max([100, *loaded.values()]):
                return Move(bearing(view.here, cell(*target.at)))
        if not loaded:
            return upkeep.top_up(senses)
        best = max(loaded, key=lambda slot: loaded[slot])
        if best != view.kit.in_hand:
            return Swap()
        gun, rounds = guns[best]
        if target.state != "alert" and 2 * rounds < gun.magazine and view.kit.ammo.get(gun.ammo):
            return Reload()
        enough = _WORTH_A_ROUND.get(target.state, _WORTH_A_ROUND["other"])
        if senses.chance(gun, target) >= enough or not senses.step_toward(places([target])):
            return Fire(target.id)
        return None

    def _search(self, view: Mirror) -> Action:
        senses = self._senses
        if chore := upkeep.heal(view, urgent=False) or upkeep.top_up(senses):
            return chore
        for item in view.underfoot():
            if action := upkeep.take(view, item):
                return action
        self._chasing -= 1
        if self._chasing <= 0 or has(self._quarry, view.here):
            self._quarry = 0
        wanted = [
            item
            for item in view.having_role("item")
            if upkeep.take(view, item) or not has(self._walked, cell(*item.at))
        ]
        errands = places(wanted + view.having_role("hostage"))
        for goals in (self._quarry, errands, senses.frontier()):
            if step := senses.step_toward(goals):
                return step
        return self._move_on(view)

    def _move_on(self, view: Mirror) -> Action:
        """Take the stairs. Where there are none, walk the floor until the last enemy turns up."""
        senses = self._senses
        if has(stairs := senses.way_on(), view.here):
            return Stairs("up" if view.place.onward == "up" else "down")
        if step := senses.step_toward(stairs or senses.passable() & ~self._walked & ~view.sight):
            return step
        self._walked = 0
        return Wait()
