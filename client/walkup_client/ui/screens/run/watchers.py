"""Who is watching. For the player, also who may, and whom to mute, block or invite."""

from functools import partial
from typing import get_args

from walkup_client.ui.cells.canvas import BOLD, Canvas, Rect, Span, wrap
from walkup_client.ui.cells.palette import BLUE, FAINT, GOLD, PANEL
from walkup_client.ui.screen import Go, Screen, Step
from walkup_client.ui.state.descriptions import about
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.dialog import Choice, Dialog, draw_row, moved
from walkup_client.ui.widgets.table import columns
from walkup_client.ui.widgets.text_input import TextInput
from walkup_protocol.messages import Admission, Admit, Moderate, Stance

_ADMISSIONS: tuple[Admission, ...] = get_args(Admission)
_STANCES: tuple[Stance, ...] = get_args(Stance)
_ROWS = 9


class AudienceScreen(Screen):
    """Row 0 is who may watch, then come the names, and last a way to type another."""

    overlay = True

    def __init__(self, outlook: RunState) -> None:
        super().__init__(outlook.context)
        self._in_charge = not outlook.view.watching
        self._selected = 0

    def _names(self) -> list[str]:
        audience = self.context.remote.audience
        return list(dict.fromkeys([*audience.names, *audience.stances]))

    def draw(self, canvas: Canvas) -> None:
        say, audience = self.context.say, self.context.remote.audience
        box = canvas.area.centred(60, _ROWS + 9)
        area = canvas.panel(box, Span(say("audience.title", count=audience.watchers), GOLD, BOLD))
        admit = say(f"admit.{audience.admit}.name")
        rule = Span(f"◄ {admit} ►" if self._in_charge else admit, GOLD)
        row = Rect(area.x, area.y + 1, area.width, 1)
        draw_row(
            canvas, row, Span(say("new.admit") + "  "), rule, selected=not self._selected, on=PANEL
        )
        for y, line in enumerate(
            wrap(about(say, f"admit.{audience.admit}"), area.width - 2), row.y + 1
        ):
            canvas.write(area.x + 2, y, Span(line, FAINT), on=PANEL)

        rows = [self._person(name) for name in self._names()]
        rows += [[Span(say("audience.other"))]] if self._in_charge else []
        first = max(0, self._selected - _ROWS)
        for at, spans in enumerate(rows[first : first + _ROWS], first):
            place = row._replace(y=area.y + 5 + at - first)
            draw_row(canvas, place, *spans, selected=self._selected == at + 1, on=PANEL)
        if (unnamed := audience.watchers - len(audience.names)) > 0:
            others = Span(say("audience.unnamed", count=unnamed), FAINT)
            canvas.write(area.x + 2, area.bottom - 2, others, on=PANEL)
        hints = [("arrows", "select"), *[("confirm", "change")] * self._in_charge, ("back", "back")]
        canvas.footer(box, self.context.hints(hints, area.width))

    def _person(self, name: str) -> list[Span]:
        say, audience = self.context.say, self.context.remote.audience
        here = say("audience.here") if name in audience.names else ""
        stance = say(f"stance.{audience.stances[name]}.state") if name in audience.stances else ""
        return columns([Span(name), Span(here, BLUE), Span(stance, GOLD)], [20, 9, 8])

    def press(self, key: str) -> Step:
        context, names = self.context, self._names()
        intent = context.keys.intent(key)
        self._selected = moved(context, key, self._selected, 1 + len(names) + self._in_charge)
        if intent in ("back", "audience"):
            return Go.BACK
        if not self._in_charge:
            return None
        if not self._selected and (by := {"move_w": -1, "move_e": 1, "confirm": 1}.get(intent)):
            now = context.remote.audience.admit
            at = next((at for at, one in enumerate(_ADMISSIONS) if one == now), 0)
            context.remote.send(Admit(_ADMISSIONS[(at + by) % len(_ADMISSIONS)]))
        elif intent == "confirm" and self._selected <= len(names):
            return self._treat(names[self._selected - 1])
        elif intent == "confirm":
            return TextInput(
                context, "audience.name", self._treat, context.remote.welcome.limits.name_length
            )
        return None

    def _treat(self, name: str) -> Dialog:
        say, send = self.context.say, self.context.remote.send
        choices = [
            Choice(say(f"stance.{one}.do"), partial(send, Moderate(name, one))) for one in _STANCES
        ]
        return Dialog(self.context, name, choices)
