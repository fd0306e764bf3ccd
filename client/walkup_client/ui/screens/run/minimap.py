"""The whole floor at once. Where it does not fit, the arrows move it."""

from walkup_client.ui.descriptions.scene import FloorPlan, Pan
from walkup_client.ui.hud.frame import describe_scene
from walkup_client.ui.screen import Go, Screen, Step
from walkup_client.ui.state.run_state import RunState
from walkup_shared.geometry.grid import VECTORS

_STRIDE = 5


class Minimap(Screen):
    def __init__(self, run: RunState) -> None:
        super().__init__(run.context)
        self._run, self._pan = run, Pan()

    def describe(self) -> FloorPlan:
        say, place = self.context.say, self._run.view.place
        title = f"{say('header.floor', count=place.floor)}  {say(f'zone.{place.zone}.name')}"
        hints = self.context.hints([("arrows", "scroll"), ("back", "back")])
        return FloorPlan(title, describe_scene(self._run), hints, self._pan)

    def press(self, key: str) -> Step:
        if way := self.context.keys.step(key):
            (x, y), (dx, dy) = self._pan.by, VECTORS[way]
            self._pan.by = x + dx * _STRIDE, y + dy * _STRIDE
        return Go.BACK if self.context.keys.intent(key) in ("back", "map", "confirm") else None
