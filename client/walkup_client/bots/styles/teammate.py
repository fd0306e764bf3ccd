"""The loud bot as one of a party: it keeps with the others, and goes back for the fallen."""

from collections import deque

from walkup_client.bots.skills import builds, combat, inventory
from walkup_client.bots.skills.assessment import Senses, places
from walkup_client.bots.styles.loud import Loud
from walkup_protocol.actions import Action, Follow, Hold, Move, Stairs, Stop, Wait
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import UNATTENDED, Mate
from walkup_shared.geometry.grid import STEPS, Cell, cell, distance, grown, has

_OUT = ("down", "captured", *UNATTENDED)
_LEASH = 7
_JOSTLING = 40
"""After pushing past those ahead of it so often of late, it gives way to them."""
_TOO_HOT = 2
"""With this many enemies firing, stopping to help somebody up would only make two."""


class Teammate:
    """A member of a party. The lowest seat that is standing leads, playing as it would alone."""

    def __init__(self, view: Mirror, seed: str) -> None:
        self._loud, self._senses = Loud(view, seed), Senses(view)
        self._tried: tuple[Cell, Action] | None = None
        self._pushes = deque[bool](maxlen=5 * _JOSTLING)

    def decide(self, view: Mirror) -> Action | None:
        """The next action, or None while there is nothing to do but wait for the others."""
        self._senses.view, mates = view, view.teammates()
        standing = [one for one in mates if one.state not in _OUT]
        if view.state in UNATTENDED:
            return Stop()
        if view.state in ("down", "captured"):
            helpers = [
                one for one in standing if view.state == "captured" or one.floor == view.place.floor
            ]
            return None if helpers or (view.state == "down" and view.order) else Wait()
        action = self._plan(view, mates, standing)
        if isinstance(action, Follow | Hold):
            return None if view.order else self._unless_futile(view, action)
        return self._unless_futile(view, action) if view.ready else Stop() if view.order else None

    def _unless_futile(self, view: Mirror, action: Action) -> Action:
        """Replaces an action that is getting nowhere.

        A follower with no safe step, or two who push past each other, would try for ever.
        """
        ahead = view.here + STEPS[action.toward] if isinstance(action, Move) else None
        seat = view.crew.seat if view.crew else 0
        pushing = any(cell(*one.at) == ahead and one.seat < seat for one in view.teammates())
        again, self._tried = self._tried == (view.here, action), (view.here, action)
        self._pushes.append(pushing)
        again |= pushing and sum(self._pushes) > _JOSTLING
        if again and view.ready and (pushing or isinstance(action, Follow)):
            self._tried = None
            return Wait()
        return action

    def _plan(self, view: Mirror, mates: list[Mate], standing: list[Mate]) -> Action:
        senses, enemies = self._senses, view.having_role("enemy")
        here = [one for one in mates if one.floor == view.place.floor]
        if view.vitals.offer:
            return builds.choose_perk(view, "")
        if step_aside := combat.dodge(senses):
            return step_aside
        fallen = [one for one in here if one.state == "down"]
        if (
            fallen
            and sum(one.state == "alert" for one in enemies) < _TOO_HOT
            and (step := senses.step_toward(1 << cell(*fallen[0].at), hopeful=True))
        ):
            return step
        leader = (
            standing[0] if standing and view.crew and standing[0].seat < view.crew.seat else None
        )
        if enemies or leader is None:
            action = self._loud.decide(view)
            # Nobody is left behind: a captive is freed, and stragglers waited for, before going on.
            behind = any(one.state == "captured" for one in here)
            return Wait() if behind and isinstance(action, Stairs) else action
        if (
            chore := inventory.heal(view, urgent=False)
            or inventory.tidy(view)
            or inventory.top_up(senses)
        ):
            return chore
        for item in view.underfoot():
            if taking := inventory.take(view, item):
                return taking
        if leader.floor == view.place.floor and distance(view.here, cell(*leader.at)) < _LEASH:
            near = view.sight & grown(grown(grown(1 << view.here)))
            wanted = [
                one
                for one in view.having_role("item")
                if inventory.take(view, one) or inventory.needs(view, one)
            ]
            goals = places(wanted) & near & ~sum(1 << at for at in {cell(*one.at) for one in here})
            if not has(goals, view.here) and (step := senses.step_toward(goals)):
                return step
        return Follow(leader.seat)
