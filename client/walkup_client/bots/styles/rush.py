"""Two ways to play that the rules are meant to punish: rushing, and camping."""

from walkup_client.bots.skills import inventory
from walkup_client.bots.skills.assessment import places
from walkup_client.bots.styles.loud import Loud
from walkup_protocol.actions import Action, Sprint
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity
from walkup_shared.geometry.grid import has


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
            dose := inventory.heal(view, urgent=True)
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
