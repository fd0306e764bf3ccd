"""The bot that clears every floor, and shoots whatever it sees. The other styles vary it."""

from walkup_client.bots import combat, upkeep
from walkup_client.bots.senses import Senses, places
from walkup_protocol.actions import Action, Fire, Stairs, Wait
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity
from walkup_shared.grid import Mask, cell, has

_PATIENCE, _DITHERING = 30, 150


class Loud:
    thrifty = False

    def __init__(self, view: Mirror, seed: str) -> None:
        self.senses = Senses(view)
        self._floor = 0
        self._walked: Mask = 0
        self._quarry: Mask = 0
        self._chasing = 0
        self._shuffled = False
        self._progress: tuple[int, ...] = ()
        self.stalled = 0
        """Actions since it last saw a new tile, stopped an enemy or freed a hostage."""

    def decide(self, view: Mirror) -> Action:
        self.senses.view = view
        if view.place.floor != self._floor:
            self._floor, self._walked, self._quarry = view.place.floor, 0, 0
        self._walked |= 1 << view.here
        progress = view.place.floor, view.tally.kills, view.tally.rescued, view.tiles.count(0)
        self._progress, self.stalled = (
            progress,
            self.stalled + 1 if progress == self._progress else 0,
        )
        enemies = view.having_role("enemy")
        # Two aims can each undo the other's step for ever. Now and then, it drops them both.
        if self.stalled > _DITHERING and self.stalled // _PATIENCE % 2:
            return Fire(enemies[0].id) if enemies and self.stalled % 2 else self.go(view, [])
        return (
            combat.dodge(self.senses)
            or (self.meet(view, enemies) if enemies else None)
            or self.roam(view)
        )

    def meet(self, view: Mirror, enemies: list[Entity]) -> Action | None:
        senses = self.senses
        alert = [enemy for enemy in enemies if enemy.state == "alert"]
        target = combat.choose_target(senses, enemies)
        self._quarry, self._chasing = places([target]), _PATIENCE
        if action := combat.brace(senses, alert):
            return action
        # Never two steps for cover running, or it would dance with a flanker and never fire.
        step = None if self._shuffled else combat.take_cover(senses, alert, target)
        self._shuffled = step is not None
        return (
            step
            or combat.attack(senses, target, thrifty=self.thrifty)
            or senses.step_toward(self._quarry)
        )

    def roam(self, view: Mirror) -> Action:
        return self.chore(view) or self.go(
            view, [self.quarry(view), self.errands(view), self.senses.frontier()]
        )

    def chore(self, view: Mirror) -> Action | None:
        if (
            chore := upkeep.heal(view, urgent=False)
            or upkeep.tidy(view)
            or upkeep.top_up(self.senses)
        ):
            return chore
        return next(
            filter(
                None, (upkeep.take(view, item, thrifty=self.thrifty) for item in view.underfoot())
            ),
            None,
        )

    def quarry(self, view: Mirror) -> Mask:
        self._chasing -= 1
        if self._chasing <= 0 or has(self._quarry, view.here):
            self._quarry = 0
        return self._quarry

    def errands(self, view: Mirror) -> Mask:
        wanted = [
            item
            for item in view.having_role("item")
            if upkeep.take(view, item, thrifty=self.thrifty)
            or not has(self._walked, cell(*item.at))
        ]
        for container in view.having_role("container"):
            key = view.kind(container).key
            wanted += [container] * (not key or key in view.kit.keys)
        return places(wanted + view.having_role("hostage"))

    def go(self, view: Mirror, aims: list[Mask]) -> Action:
        """To the first of the aims that can be reached, or else on to the next floor.

        Where there are no stairs, it walks the floor until the last enemy turns up.
        """
        senses, stairs = self.senses, self.senses.way_on()
        for goals in aims:
            if step := senses.step_toward(goals):
                return step
        if has(stairs, view.here):
            return Stairs("up" if view.place.onward == "up" else "down")
        action = senses.step_toward(stairs) or senses.clear_the_way(stairs or senses.frontier())
        if action := action or senses.step_toward(senses.passable() & ~self._walked & ~view.sight):
            return action
        self._walked = 0
        return Wait()
