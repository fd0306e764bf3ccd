"""Looking: a cursor that explains whatever is under it, and can be travelled to."""

from walkup_client.ui.descriptions.hud import Footer, Hud
from walkup_client.ui.hud.frame import describe_hud
from walkup_client.ui.hud.tile_card import INTEREST, explain_tile
from walkup_client.ui.screen import Go, Instead, Step
from walkup_client.ui.screens.run.stairs import head_for_mark
from walkup_client.ui.screens.run.tile_cursor import Shooting, TileCursor, volatile
from walkup_client.ui.state.marks import marks_on
from walkup_protocol.actions import Ping
from walkup_shared.geometry.grid import Point, cell, distance, point


class Look(TileCursor):
    def describe(self) -> Hud:
        view, hints = self.run.view, [("arrows", "cursor"), ("next", "next")]
        if not view.watching:
            hints += [("confirm", "travel"), ("fire", "fire_here")]
            if view.teammates():
                hints.append(("party", "ping"))
        footer = Footer(self.context.hints([*hints, ("back", "back")]))
        card = explain_tile(self.run, self.cursor)
        return describe_hud(self.run, footer, card=card, cursor=self.cursor)

    def press(self, key: str) -> Step:
        intent, view = self.context.keys.intent(key), self.run.view
        if self.steer(key):
            return None
        if intent == "fire" and not view.watching:
            return Instead(Shooting(self.run, self.cursor))
        if intent == "confirm" and not view.watching and self.cursor != view.at:
            self._travel()
            return Go.BACK
        if intent == "party" and view.teammates() and not view.watching:
            self.run.command(Ping(self.cursor))
            return Go.BACK
        if intent in ("back", "look", "confirm"):
            return Go.BACK
        return None

    def _travel(self) -> None:
        marks = [one for one in marks_on(self.run.mark_signs(), self.cursor) if one.sort != "enemy"]
        if marks:
            head_for_mark(self.run, marks[0])
        else:
            self.run.set_out(cell(*self.cursor))

    def stops(self) -> list[Point]:
        """Enemies, hostages and items, nearest first, and then the stairs and the marks."""
        view = self.run.view
        things = sorted(
            (INTEREST[role], distance(view.here, cell(*one.at)), one.at)
            for one in view.entities.values()
            if (role := view.kind(one).role) in INTEREST
        )
        stairs = [point(at) for at in range(len(view.tiles)) if view.terrain(at).stairs]
        signs = [one.glyphs[len(one.glyphs) // 2][0] for one in self.run.mark_signs() if one.glyphs]
        return list(dict.fromkeys([at for *_, at in things] + volatile(view) + stairs + signs))
