"""The bot that shoots whatever it sees, and takes what it has time for. The others vary it."""

from walkup_client.bots.skills import (
    abilities,
    blasts,
    builds,
    combat,
    favours,
    inventory,
    itinerary,
    positions,
)
from walkup_client.bots.skills.assessment import Senses, places
from walkup_protocol.actions import Action, Fire, Sprint, Stairs, Swap, Wait
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity
from walkup_shared.geometry.grid import Cell, Mask, cell, has
from walkup_shared.geometry.routes import reachable, route

_PATIENCE, _DITHERING, _PLENTY, _VIGIL, _DETOUR = 30, 150, 16, 6, 5
_DESPERATE = 4 * _DITHERING
_PRIZES = ("gear", "cabinet", "prize", "hostage", "objective")
_OVERDRAFT, _NEAR = 40, 8
"""How many turns late it will run for a prize, and how many steps it goes for anything then."""


class Loud:
    thrifty = False
    family = ""
    """That of the perks and named items that it prefers, if any."""

    def __init__(self, view: Mirror, seed: str) -> None:
        self.senses = Senses(view)
        self._floor = 0
        self._walked: Mask = 0
        self._seen: dict[int, Mask] = {}
        self._quarry: Mask = 0
        self._near: Mask = 0
        """Errands are kept once begun, or a detour would drop one and take it up again."""
        self._chasing = 0
        self._heading: Cell | None = None
        self._tries = 0
        """At reaching the heading. Whoever shoves it back could make them endless."""
        self._may_move = True
        self._expecting = 0
        """For how many more actions it holds its place for those who have slipped out of sight."""
        self._progress: tuple[int, ...] = ()
        self.stalled = 0
        """Actions since it last saw a new tile, stopped an enemy or freed a hostage."""

    def decide(self, view: Mirror) -> Action:
        action = self._decide(view)
        self.senses.has_just_swapped = isinstance(action, Swap)
        return action

    def _decide(self, view: Mirror) -> Action:
        self.senses.view = view
        if view.place.floor != self._floor:
            self._seen[self._floor] = self.senses.seen
            self._floor, self._walked, self._quarry = view.place.floor, 0, 0
            self.senses.seen = self._seen.get(self._floor, 0)
        self.senses.seen |= view.sight
        self._walked |= 1 << view.here
        progress = (
            view.place.floor,
            view.tally.kills,
            view.tally.rescued,
            self.senses.seen.bit_count(),
        )
        self._progress, self.stalled = (
            progress,
            self.stalled + 1 if progress == self._progress else 0,
        )
        if view.vitals.offer and (choice := self.choose(view)):
            return choice
        if favour := self.call_favour(view):
            return favour
        spared = self.senses.beyond_harm()
        enemies = [one for one in view.having_role("enemy") if one not in spared]
        self._quarry = 0 if spared else self._quarry
        # A hazard that comes and goes with the view could turn it back for ever.
        if self.stalled > _DESPERATE and not enemies:
            senses = self.senses
            if step := senses.clear_the_way(senses.way_on() or senses.frontier()):
                return step
        # Two aims can each undo the other's step for ever. Now and then, it drops them both.
        if self.stalled > _DITHERING and self.stalled // _PATIENCE % 2:
            needed = [] if self.senses.way_on() else [self.errands(view), self.senses.frontier()]
            if enemies and self.stalled % 2:
                return combat.attack(self.senses, enemies[0]) or Fire(enemies[0].id)
            return self.go(view, needed)
        return self.dodge() or (self.meet(view, enemies) if enemies else None) or self.roam(view)

    @property
    def is_hurt(self) -> bool:
        vitals = self.senses.view.vitals
        return 3 * vitals.health < 2 * vitals.max_health

    def choose(self, view: Mirror) -> Action | None:
        return builds.choose_perk(view, self.family)

    def call_favour(self, view: Mirror) -> Action | None:
        return favours.call(view)

    def spare_turns(self, view: Mirror) -> int | None:
        return itinerary.spare_turns(view)

    def take(self, view: Mirror, item: Entity) -> Action | None:
        return inventory.take(view, item, family=self.family)

    def dodge(self) -> Action | None:
        return combat.dodge(self.senses)

    def meet(self, view: Mirror, enemies: list[Entity]) -> Action | None:
        senses = self.senses
        alert = [enemy for enemy in enemies if enemy.state == "alert"]
        target = combat.choose_target(senses, enemies)
        self._quarry, self._chasing = places([target]), _PATIENCE
        self._expecting = _VIGIL if any(one.plan for one in alert) else 0
        thrifty = self.thrifty and senses.rounds() < _PLENTY
        action = (
            combat.brace(senses, alert)
            or self.use_building(enemies)
            or self.throw(alert)
            or abilities.demand_surrender(senses, alert)
            or abilities.at_close_quarters(senses, target)
            or self.reposition(alert)
        )
        if action:
            return action
        self._may_move = True
        return combat.attack(senses, target, thrifty=thrifty) or self.approach(target)

    def use_building(self, enemies: list[Entity]) -> Action | None:
        return blasts.burst_something(self.senses, enemies)

    def throw(self, alert: list[Entity]) -> Action | None:
        return blasts.throw(self.senses, alert)

    def reposition(self, alert: list[Entity]) -> Action | None:
        """Toward a better place. It fires from each, or it would dance with a flanker for ever."""
        senses, view = self.senses, self.senses.view
        if self._heading is None and alert and self._may_move:
            self._heading = positions.best_place(senses, alert)
            self._may_move, self._tries = self._heading is None, 0
        if self._heading is None:
            return None
        free = senses.walkable() & ~view.hazards() & ~places(view.having_role("enemy"))
        free &= ~places(view.having_role("player") + view.having_role("hostage"))
        way = route(view.here, 1 << self._heading & free, free)
        self._tries += 1
        if not (alert and 0 < len(way) <= _DETOUR and self._tries <= 2 * _DETOUR):
            self._heading = None
            return None
        self._expecting = _VIGIL
        return combat.advance(senses, way)

    def approach(self, target: Entity) -> Action | None:
        return self.senses.step_toward(places([target]))

    def roam(self, view: Mirror) -> Action:
        self._heading, self._expecting = None, self._expecting - 1
        if view.vitals.sprinting:
            return Sprint()
        return (
            self.chore(view)
            or (Wait() if self._expecting > 0 else None)
            or self.senses.step_toward(self.quarry(view))
            or self.follow_the_plan(view)
            or self.go(view, self.left_to_visit(view))
        )

    def left_to_visit(self, view: Mirror) -> list[Mask]:
        return [self.errands(view), self.senses.frontier()]

    def follow_the_plan(self, view: Mirror) -> Action | None:
        """With a clock: the marked prizes first, then the rest, for as long as there is time."""
        senses, spare = self.senses, self.spare_turns(view)
        if hunted := itinerary.last_enemy(senses):
            return senses.step_toward(self._close_errands(view)) or senses.step_toward(
                hunted, hopeful=True
            )
        if spare is None:
            return None
        refuge = self.refuge(view), itinerary.unseen(senses, ["refuge"])
        errands, task = self.errands(view), view.tally.task
        prizes = [*_PRIZES, "lieutenant"] if not self.is_hurt else _PRIZES
        aims = [refuge] if self.is_hurt else []
        if spare > -_OVERDRAFT:
            aims.append((errands, itinerary.unseen(senses, prizes)))
        else:
            aims.append((self._close_errands(view), 0))
        if spare > 0:
            aims.append((senses.frontier(), 0))
        if task and task.bars:
            aims.append((errands, itinerary.unseen(senses, ["objective"])))
        aims += [refuge] if 5 * view.vitals.health < 4 * view.vitals.max_health else []
        aims += [] if view.ways_on() else [(0, itinerary.unseen(senses, ["stairs"]))]
        steps = (itinerary.step_to_any(senses, *aim) for aim in aims)
        return next(filter(None, steps), None) or self.go(view, [])

    def _close_errands(self, view: Mirror) -> Mask:
        errands = self.errands(view)
        close = reachable(view.here, self.senses.passable() | errands, _NEAR)
        self._near = errands & (self._near | close)
        return self._near

    def chore(self, view: Mirror) -> Action | None:
        if (
            chore := (not self.refuge(view) and inventory.heal(view, urgent=False))
            or inventory.tidy(view)
            or inventory.top_up(self.senses)
        ):
            return chore
        here = sorted(
            view.underfoot(), key=lambda one: -builds.appeal(view, view.kind(one), self.family)
        )
        return next(filter(None, (self.take(view, item) for item in here)), None)

    def quarry(self, view: Mirror) -> Mask:
        self._chasing -= 1
        if self._chasing <= 0 or has(self._quarry, view.here):
            self._quarry = 0
        return self._quarry

    def errands(self, view: Mirror) -> Mask:
        wanted = [
            item
            for item in view.having_role("item")
            if self.take(view, item)
            or (
                (view.kind(item).ammo or view.kind(item).key)
                and not has(self._walked, cell(*item.at))
            )
        ]
        for container in view.having_role("container"):
            key = view.kind(container).key
            if not key or key in view.kit.keys:
                wanted.append(container)
        return (
            places(wanted + view.having_role("hostage")) & ~self.refuge(view)
            | self.senses.switches()
        )

    def refuge(self, view: Mirror) -> Mask:
        return places(
            [one for one in view.having_role("container") if "refuge" in view.kind(one).traits]
        )

    def go(self, view: Mirror, aims: list[Mask]) -> Action:
        """To the first of the aims that can be reached, or else on to the next floor.

        Where there are no stairs, it searches the floor afresh until the last enemy turns up.
        """
        senses, stairs = self.senses, self.senses.way_on()
        hurt = 2 * view.vitals.health < view.vitals.max_health
        aims = aims[:1] if view.place.homeward else aims
        for goals in [self.refuge(view) if hurt else 0, *aims, self.refuge(view)]:
            if step := senses.step_toward(goals):
                return step
        if (task := view.tally.task) and task.bars and not task.left:
            return Wait()
        if has(stairs, view.here):
            return Stairs("up" if view.place.onward == "up" else "down")
        action = (
            senses.step_toward(stairs)
            or senses.step_toward(senses.frontier())
            or senses.clear_the_way(stairs)
            or senses.clear_the_way(self.errands(view) | senses.frontier())
        )
        if action is None:
            senses.seen = view.sight
        return action or senses.step_toward(senses.frontier()) or Wait()
