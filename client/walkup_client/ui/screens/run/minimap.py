"""The whole floor at once."""

from walkup_client.ui.descriptions.scene import FloorPlan
from walkup_client.ui.screen import Go, Screen, Step
from walkup_client.ui.state.run_state import RunState


class Minimap(Screen):
    overlay = True

    def __init__(self, run: RunState) -> None:
        super().__init__(run.context)
        self._run = run

    def describe(self) -> FloorPlan:
        say, place = self.context.say, self._run.view.place
        title = f"{say('header.floor', count=place.floor)}  {say(f'zone.{place.zone}.name')}"
        hints = self.context.hints([("back", "back")])
        return FloorPlan(title, self._run.view, hints, self._run.mark_signs())

    def press(self, key: str) -> Step:
        return Go.BACK if self.context.keys.intent(key) in ("back", "map", "confirm") else None
