"""Ways to play that the rules should punish. They are here only to be measured."""

from walkup_client.bots.skills import combat, inventory
from walkup_client.bots.skills.assessment import places
from walkup_client.bots.styles.loud import Loud
from walkup_protocol.actions import Action, Choose, Fire, Move, Sprint
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity
from walkup_shared.geometry.grid import DIRECTIONS, STEPS, Cell, Mask, bearing, cells, has, mask_of
from walkup_shared.geometry.routes import reachable

_WINDED, _CLOSE, _LURK = 2, 2, 12


class Thorough(Loud):
    """`loud`, but it clears every floor, whatever the time."""

    def spare_turns(self, view: Mirror) -> int | None:
        return None


class Restricted(Loud):
    """`loud`, but it neither throws nor uses the building, and holds its place in a fight."""

    def dodge(self) -> Action | None:
        return None if self._is_fighting else super().dodge()

    def reposition(self, alert: list[Entity]) -> Action | None:
        return None

    def approach(self, target: Entity) -> Action | None:
        held = self.senses.view.kit.worn.get(self.senses.view.kit.in_hand)
        if self._is_fighting and held and held.count:
            return Fire(target.id)
        return super().approach(target)

    def use_building(self, enemies: list[Entity]) -> Action | None:
        return None

    def throw(self, alert: list[Entity]) -> Action | None:
        return None

    @property
    def _is_fighting(self) -> bool:
        return any(one.state == "alert" for one in self.senses.view.having_role("enemy"))


class Standing(Restricted):
    """It explores, fetches gear, heals, takes the first perk, and fires from where it is."""

    def choose(self, view: Mirror) -> Action | None:
        return Choose(view.vitals.offer[0])

    def call_favour(self, view: Mirror) -> Action | None:
        return None

    def spare_turns(self, view: Mirror) -> int | None:
        return None

    def left_to_visit(self, view: Mirror) -> list[Mask]:
        """Whatever is nearest, as the explore key does."""
        return [self.errands(view) | self.senses.frontier()]

    def meet(self, view: Mirror, enemies: list[Entity]) -> Action | None:
        senses, vitals = self.senses, view.vitals
        target = min(enemies, key=lambda one: (one.state != "alert", senses.range_to(one)))
        if 5 * vitals.health <= 2 * vitals.max_health and (
            dose := inventory.heal(view, urgent=True)
        ):
            return dose
        return combat.attack(senses, target) or self.approach(target)


class Shuffling(Standing):
    """Between shots it steps to and fro between two tiles."""

    sprints, stride = False, 1

    def __init__(self, view: Mirror, seed: str) -> None:
        super().__init__(view, seed)
        self._left: list[Cell] = []
        self._ahead: list[Cell] = []
        self._has_fired = False

    def meet(self, view: Mirror, enemies: list[Entity]) -> Action | None:
        if self._has_fired and self._is_fighting:
            if self.sprints and not view.vitals.sprinting and view.vitals.stamina > _WINDED:
                return Sprint()
            self._has_fired, self._ahead, self._left = False, self._way(view, enemies), []
        if self._ahead and has(self.senses.free_steps(), self._ahead[0]):
            self._left.insert(0, view.here)
            return Move(bearing(view.here, self._ahead.pop(0)))
        action, self._ahead = super().meet(view, enemies), []
        self._has_fired = isinstance(action, Fire)
        return action

    def _way(self, view: Mirror, enemies: list[Entity]) -> list[Cell]:
        """Back the way that it came, or else straight to any tile that keeps an enemy in view."""
        free = self.senses.free_steps()
        if self._left and has(free, self._left[0]):
            return self._left
        for at in cells(free):
            way = [view.here + (at - view.here) * n for n in range(1, self.stride + 1)]
            if has(self.senses.walkable(), way[-1]) and self.senses.has_line(way[-1], enemies[0]):
                return way
        return []


class Darting(Shuffling):
    """The same, at a sprint."""

    sprints = True


class Shuttling(Darting):
    """The same, between tiles that are far enough apart to clear an enemy's aim."""

    stride = 2


class Dancing(Standing):
    """It fires until an attack is shown, and then steps to a tile that is safe from it, if any."""

    def meet(self, view: Mirror, enemies: list[Entity]) -> Action | None:
        shown = [one.intent for one in enemies if one.intent and one.intent.step_risks]
        if any(one.risk for one in shown):
            free = self.senses.free_steps()
            for place, way in enumerate(DIRECTIONS):
                is_safe = not any(one.step_risks[place] for one in shown)
                if is_safe and has(free, view.here + STEPS[way]):
                    return Move(way)
        return super().meet(view, enemies)

    def dodge(self) -> Action | None:
        return combat.dodge(self.senses)


class Lurking(Standing):
    """It lures them: it steps round a corner, and waits there to shoot whoever comes close."""

    def __init__(self, view: Mirror, seed: str) -> None:
        super().__init__(view, seed)
        self._has_hidden = False

    def meet(self, view: Mirror, enemies: list[Entity]) -> Action | None:
        senses, self._expecting = self.senses, _LURK
        alert = [one for one in enemies if one.state == "alert"]
        if alert and not self._has_hidden and min(map(senses.range_to, alert)) > _CLOSE:
            near = reachable(view.here, senses.walkable() & ~places(enemies), _CLOSE)
            hidden = [
                at for at in cells(near) if not any(senses.has_line(at, one) for one in alert)
            ]
            if step := senses.step_toward(mask_of(hidden)):
                return step
        self._has_hidden = bool(alert)
        return super().meet(view, enemies)

    def dodge(self) -> Action | None:
        return combat.dodge(self.senses)

    def roam(self, view: Mirror) -> Action:
        self._has_hidden = self._expecting > 0
        return super().roam(view)


DULL_STYLES = {
    "thorough": Thorough,
    "standing": Standing,
    "shuffling": Shuffling,
    "darting": Darting,
    "shuttling": Shuttling,
    "dancing": Dancing,
    "lurking": Lurking,
    "restricted": Restricted,
}
