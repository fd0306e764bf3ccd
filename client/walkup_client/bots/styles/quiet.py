"""The bot that keeps out of cones, takes enemies down from behind, and shoots only if seen."""

from functools import reduce
from operator import or_

from walkup_client.bots.skills import combat, inventory, itinerary
from walkup_client.bots.skills.assessment import places
from walkup_client.bots.styles.loud import Loud
from walkup_protocol.actions import Action, Fire, Move, Sprint, Stairs, Swap, Wait
from walkup_protocol.catalogue import Benefit
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity
from walkup_shared.geometry.grid import Mask, bearing, cell, cells, grown, has
from walkup_shared.geometry.routes import reachable

_PATIENCE = 25
"""Actions without a takedown or a new tile, before it gives up on stealth for a while."""
_MEMORY = 20
"""For how many actions it believes in an enemy who has gone out of view."""
_POUNCE, _DETOUR, _ERRAND, _BOLT, _CHARGE = 5, 8, 6, 10, 3
"""How many steps it will go for each of these."""
_CREEPING, _TOO_LATE = 90, 250
"""The turns that it allows for keeping out of sight, and the most that it runs late for a perk."""
_WINDED, _SURE, _A_SNACK, _ARMING = 3, 65, 8, 2


class Quiet(Loud):
    thrifty = True
    family = "ghost"

    def __init__(self, view: Mirror, seed: str) -> None:
        super().__init__(view, seed)
        self._clock = self._bolting = 0
        self._sought: Mask = 0
        self._is_last_fight = False
        """Once it is seen on the last floor, there is nothing left to save time or rounds for."""
        self._freed_below = 0
        """The first hostage of a floor is worth a perk, and so worth being late for."""
        self._lair_found: tuple[int, Mask] = 0, 0
        self._known: dict[int, tuple[Entity, Mask, int]] = {}
        """By alias: each enemy as last seen, what it was watching, and when."""

    def decide(self, view: Mirror) -> Action:
        self.senses.view = view
        self._take_stock(view)
        is_seen = any(one.state == "alert" for one in view.having_role("enemy"))
        self._is_last_fight |= bool(view.tally.takeoff and is_seen)
        self.thrifty = not self._is_last_fight
        if view.place.floor != self._floor:
            self._freed_below = view.tally.rescued
        if view.vitals.sprinting and not (
            self._bolting > self._clock
            or has(self._watched(), view.here)
            or any(one.state == "alert" for one in view.having_role("enemy"))
        ):
            return Sprint()
        return super().decide(view)

    def meet(self, view: Mirror, enemies: list[Entity]) -> Action | None:
        senses = self.senses
        if self._is_last_fight:
            return super().meet(view, enemies)
        if has(senses.way_on(), view.here):
            return Stairs("up" if view.place.onward == "up" else "down")
        for enemy in enemies:
            if senses.range_to(enemy) == 1 and view.can_take_down(enemy):
                return Move(bearing(view.here, cell(*enemy.at)))
        if alert := [one for one in enemies if one.state == "alert" and self._is_armed(one)]:
            return (
                combat.brace(senses, alert)
                or self._bolt(view, enemies)
                or self._charge(view, alert)
                or super().meet(view, alert)
            )
        if self._is_impatient or any("boss" in view.kind(one).traits for one in enemies):
            return super().meet(view, enemies)
        if watching := [one for one in enemies if has(senses.cones([one]), view.here)]:
            caught = [one for one in watching if one.doing == "peering"]
            return (
                self._slip_away(view, enemies)
                or self._silence(view, watching)
                or (super().meet(view, caught) if caught else Wait())
            )
        return self._silence(view, enemies)

    def roam(self, view: Mirror) -> Action:
        if self._is_last_fight:
            return super().roam(view)
        senses, enemies = self.senses, [one for one, *_ in self._known.values()]
        if self._bolting > self._clock and (step := senses.step_toward(senses.way_on())):
            return step
        if not view.having_role("enemy") and (chore := self.chore(view)):
            return chore
        marked = itinerary.last_enemy(senses) or self._marked(view)
        aims = [self._errands(view), self.refuge(view), senses.way_on() or senses.frontier()]
        if marked and (edge := itinerary.edge_toward(senses, marked)):
            aims.insert(1, edge)
        if self.is_hurt:
            aims.insert(
                0,
                self.refuge(view)
                or itinerary.edge_toward(senses, itinerary.unseen(senses, ["refuge"])),
            )
        if self._is_impatient or not enemies or has(senses.way_on(), view.here):
            return self.go(view, [self.quarry(view) if self._is_impatient else 0, *aims])
        avoiding = self._watched() | places(enemies)
        prey = places([one for one in enemies if "armoured" not in view.kind(one).traits])
        behind = grown(prey) & senses.passable()
        for goals, reach in [
            (behind, _POUNCE),
            *((aim, senses.steps_to(aim) + _DETOUR) for aim in aims),
            (behind, 3 * _POUNCE),
        ]:
            if 0 < senses.steps_to(goals, avoiding) <= reach and (
                step := senses.step_toward(goals, avoiding=avoiding)
            ):
                return step
        return Wait()

    def spare_turns(self, view: Mirror) -> int | None:
        spare = super().spare_turns(view)
        return None if spare is None else spare - _CREEPING

    def take(self, view: Mirror, item: Entity) -> Action | None:
        """Near the top, it wants guns for the last fight more than guns for silence."""
        is_far_to_go = view.place.floors - view.place.floor > _ARMING
        return inventory.take(view, item, thrifty=is_far_to_go, family=self.family)

    def _marked(self, view: Mirror) -> Mask:
        """The tiles of the marks that it makes for."""
        senses, spare, task = self.senses, self.spare_turns(view), view.tally.task
        has_time = (spare is None or spare > 0) and not self.is_hurt
        sorts = ["gear", "cabinet", "prize", "hostage"] if has_time else []
        sorts += ["gear", "cabinet"] if len(senses.guns()) < 2 and not self.is_hurt else []
        is_perk_due = view.tally.rescued == self._freed_below
        sorts += ["hostage"] if is_perk_due and (spare or 0) > -_TOO_LATE else []
        wanted = itinerary.unseen(senses, sorts) & ~self._lair(view)
        if task and task.bars:
            wanted |= itinerary.unseen(senses, ["objective"])
        return wanted or (0 if view.ways_on() else itinerary.unseen(senses, ["stairs"]))

    def _errands(self, view: Mirror) -> Mask:
        """The places worth a detour: only for what it needs, and only if that is close."""
        wanted = [
            one
            for one in view.having_role("item")
            if self.take(view, one) or inventory.needs(view, one)
        ]
        goals = self.errands(view) & ~places(view.having_role("item")) | places(wanted)
        goals &= ~self._lair(view)
        needed = self.senses.switches() | places([one for one in wanted if view.kind(one).key])
        if view.tally.task and view.tally.task.bars and needed:
            return needed
        vital = [
            one
            for one in wanted
            if view.kind(one).slot or (view.kind(one).benefit or Benefit()).heal > _A_SNACK
        ]
        cabinets = [
            one for one in view.having_role("container") if "one_of" in view.kind(one).traits
        ]
        vital += view.having_role("hostage") + cabinets
        ground = self.senses.passable() | goals
        # An errand is kept once begun, or a detour would take it out of range and back again.
        reach = _ERRAND if (self.spare_turns(view) or 0) > -_CREEPING else _ERRAND // 2
        self._sought = goals & (self._sought | reachable(view.here, ground, reach))
        self._sought |= places(vital) & reachable(view.here, ground, 3 * reach)
        return self._sought

    def _lair(self, view: Mirror) -> Mask:
        """The tiles round a lieutenant, where nothing is worth the fight."""
        if view.place.floor != self._lair_found[0]:
            self._lair_found = view.place.floor, 0
        found = places(
            [one for one in view.having_role("enemy") if "lieutenant" in view.kind(one).traits]
        )
        for mark in [one for one in view.marks if one.sort == "lieutenant"]:
            found |= 1 << cell(*mark.at)
        self._lair_found = view.place.floor, self._lair_found[1] | grown(grown(grown(grown(found))))
        return self._lair_found[1]

    def _bolt(self, view: Mirror, enemies: list[Entity]) -> Action | None:
        senses, stairs = self.senses, self.senses.way_on()
        steps = senses.steps_to(stairs, places(enemies))
        is_worth_staying = len(enemies) == 1 and not self.is_hurt and self._marked(view)
        if is_worth_staying or not 0 < steps <= min(_BOLT, senses.steps_to(stairs) + 2):
            return None
        self._bolting = self._clock + _BOLT
        fresh = not view.vitals.sprinting and view.vitals.stamina > _WINDED
        return Sprint() if fresh else senses.step_toward(stairs, avoiding=places(enemies))

    def _charge(self, view: Mirror, alert: list[Entity]) -> Action | None:
        """Closes on a lone enemy who is near and would not stand two blows, to save a round."""
        enemy = alert[0]
        blow = view.vitals.stats["attack"] - view.kind(enemy).stats.get("defense", 0)
        near = 0 < self.senses.steps_to(places(alert)) <= _CHARGE
        sound = 2 * view.vitals.health > view.vitals.max_health
        return (
            self.senses.step_toward(places(alert))
            if near and sound and len(alert) == 1 and 2 * blow >= enemy.health
            else None
        )

    @property
    def _is_impatient(self) -> bool:
        return self.stalled > _PATIENCE

    def _take_stock(self, view: Mirror) -> None:
        self._clock += 1
        self._known = {
            alias: (enemy, watched, when)
            for alias, (enemy, watched, when) in self._known.items()
            if self._clock - when < _MEMORY and not has(view.sight, cell(*enemy.at))
        }
        for enemy in view.having_role("enemy"):
            self._known[enemy.id] = enemy, self.senses.cones([enemy]), self._clock

    def _watched(self) -> Mask:
        return reduce(or_, (watched for _, watched, _ in self._known.values()), 0)

    def _is_armed(self, enemy: Entity) -> bool:
        kind = self.senses.view.kind(enemy)
        return bool(kind.gun or kind.stats.get("attack"))

    def _silence(self, view: Mirror, enemies: list[Entity]) -> Action | None:
        """One round that nobody hears, if that will do it."""
        for slot, (gun, rounds) in self.senses.guns().items():
            for enemy in enemies if rounds and gun.ambush > 1 else ():
                extra = enemy.odds.extra_damage if enemy.odds else 0
                deadly = (
                    gun.damage * gun.ambush + extra - view.kind(enemy).stats.get("armour", 0)
                    >= enemy.health
                )
                may_hold = slot == view.kit.in_hand or not self.senses.has_just_swapped
                if deadly and may_hold and self.senses.chance(gun, enemy) >= _SURE:
                    return Fire(enemy.id) if slot == view.kit.in_hand else Swap()
        return None

    def _slip_away(self, view: Mirror, enemies: list[Entity]) -> Action | None:
        """Out of every cone: to somebody's side if it can, or else out of their line."""
        senses = self.senses
        watched, steps = senses.cones(enemies), senses.free_steps() & ~view.hazards()
        beside = grown(places(enemies))
        # Two sprinting steps take no longer than one.
        further = (
            grown(steps) & senses.walkable() & ~places(enemies)
            if view.vitals.stamina > _WINDED
            else 0
        )
        for ways in (steps & beside, further & beside, steps, further):
            if ways := ways & ~watched:
                best = min(
                    cells(ways), key=lambda at: sum(senses.has_line(at, one) for one in enemies)
                )
                dash = not has(steps, best) and not view.vitals.sprinting
                return Sprint() if dash else senses.step_toward(1 << best, avoiding=places(enemies))
        return None
