"""Two ways to play that the rules are meant to punish: rushing, and camping."""

from collections import Counter

from walkup_client.bots import upkeep
from walkup_client.bots.loud import Loud
from walkup_client.bots.senses import places
from walkup_protocol.actions import Action, Sprint, Wait
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity
from walkup_shared.grid import Cell, has

_VIGIL = 40


class Rush(Loud):
    """It runs for the stairs as soon as it has seen them, and goes out of its way for nothing."""

    def meet(self, view: Mirror, enemies: list[Entity]) -> Action | None:
        senses = self.senses
        goals = senses.way_on() or senses.frontier()
        step = senses.step_toward(goals, avoiding=places(enemies))
        hounded = not senses.way_on() and any(one.state == "alert" for one in enemies)
        if hounded or not view.place.onward or not (step or has(goals, view.here)):
            return Sprint() if view.vitals.sprinting else super().meet(view, enemies)
        if 5 * view.vitals.health <= 2 * view.vitals.max_health and (
            dose := upkeep.heal(view, urgent=True)
        ):
            return dose
        fresh = not view.vitals.sprinting and 2 * view.vitals.stamina > view.vitals.stats["stamina"]
        return Sprint() if fresh else None if has(senses.way_on(), view.here) else step

    def roam(self, view: Mirror) -> Action:
        if view.vitals.sprinting and not view.having_role("enemy"):
            return Sprint()
        return self.chore(view) or self.go(
            view,
            []
            if self.senses.way_on()
            else [
                self.senses.switches()
                | places([one for one in view.having_role("item") if view.kind(one).key]),
                self.senses.frontier(),
            ],
        )


class Camp(Loud):
    """It waits in each new doorway for somebody to come by."""

    def __init__(self, view: Mirror, seed: str) -> None:
        super().__init__(view, seed)
        self._waited: Counter[tuple[int, Cell]] = Counter()

    def roam(self, view: Mirror) -> Action:
        post = view.place.floor, view.here
        if view.terrain(view.here).closes and self._waited[post] < _VIGIL:
            self._waited[post] += 1
            return self.chore(view) or Wait()
        return super().roam(view)
