"""The settings, and the keys. Each change takes effect, and is kept, at once."""

from typing import Any, get_args

from msgspec.structs import fields, replace

from walkup_client.ui.cells.canvas import BOLD, Canvas, Rect, Span, padded, wrap
from walkup_client.ui.cells.palette import BAD, FAINT, GOLD, PANEL
from walkup_client.ui.input.keys import DO, RESERVED, is_key
from walkup_client.ui.screen import Go, Screen, Step
from walkup_client.ui.state.context import Context
from walkup_client.ui.state.preferences import Preferences
from walkup_client.ui.widgets.dialog import draw_row, moved
from walkup_client.words import LANGUAGES

_OPTIONS: dict[str, tuple[Any, ...]] = {
    field.name: (False, True) if field.type is bool else get_args(field.type)
    for field in fields(Preferences)
    if field.name != "keys"
}
_ROWS = ("preset", "keys", *list(_OPTIONS)[2:], "language")


class Settings(Screen):
    overlay = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._selected = 0

    def draw(self, canvas: Canvas) -> None:
        context, say = self.context, self.context.say
        box = canvas.area.centred(62, len(_ROWS) + 9)
        area = canvas.panel(box, Span(say("settings.title"), GOLD, BOLD))
        for at, name in enumerate(_ROWS):
            spans = Span(padded(say(f"settings.{name}.name"), 15)), Span(self._value(name), GOLD)
            row = Rect(area.x, area.y + 1 + at, area.width, 1)
            draw_row(canvas, row, *spans, selected=at == self._selected, on=PANEL)
        text = (
            say("settings.unkept", detail=context.save_error)
            if context.save_error
            else say(f"settings.{_ROWS[self._selected]}.about")
        )
        for y, line in zip(
            range(area.bottom - 5, area.bottom), wrap(text, area.width), strict=False
        ):
            canvas.write(area.x, y, Span(line, BAD if context.save_error else FAINT), on=PANEL)
        canvas.footer(box, context.hints([("arrows", "change"), ("back", "back")], area.width))

    def _value(self, name: str) -> str:
        say, value = self.context.say, getattr(self.context.preferences, name)
        if name == "keys":
            return (
                say("settings.keys.changed", count=len(value))
                if value
                else say("settings.keys.same")
            )
        if name == "language":
            return f"◄ {say(f'language.{value}') if f'language.{value}' in say else value} ►"
        word = ("no", "yes")[value] if isinstance(value, bool) else f"{name}.{value}"
        return f"◄ {say(f'settings.{word}')} ►"

    def clicked_row(self, *, again: bool) -> str:
        return DO + "move_e"

    def press(self, key: str) -> Step:
        context, name = self.context, _ROWS[self._selected]
        intent, before = context.keys.intent(key), context.preferences
        if intent == "back":
            return Go.BACK
        if by := {"move_w": -1, "move_e": 1, "confirm": 1}.get(intent):
            if name == "keys":
                return Keys(context)
            spoken = {*LANGUAGES, *context.remote.catalogue.languages, before.language} - {"auto"}
            options = ("auto", *sorted(spoken)) if name == "language" else _OPTIONS[name]
            value = options[(options.index(getattr(before, name)) + by) % len(options)]
            context.prefer(replace(before, **{name: value}))
        else:
            self._selected = moved(context, key, self._selected, len(_ROWS))
        return None


class Keys(Screen):
    """The row after the last intent puts everything back."""

    overlay = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._intents, self._traded = list(context.keys.bindings), ""
        self._selected = 0

    def draw(self, canvas: Canvas) -> None:
        context, say = self.context, self.context.say
        box = canvas.area.centred(62, 30)
        area = canvas.panel(box, Span(say("settings.keys.name"), GOLD, BOLD))
        area = area._replace(height=area.height - 1)
        if self._traded:
            other = self._row(self._intents.index(self._traded))
            canvas.write(
                area.x,
                area.bottom,
                Span(say("settings.keys.traded") + " ", BAD),
                *other,
                on=PANEL,
                limit=area.width,
            )
        first = max(0, self._selected - area.height + 1)
        for at in range(first, min(first + area.height, len(self._intents) + 1)):
            row = Rect(area.x, area.y + at - first, area.width, 1)
            draw_row(canvas, row, *self._row(at), selected=at == self._selected, on=PANEL)
        hints = [("arrows", "select"), ("confirm", "change"), ("back", "back")]
        canvas.footer(box, context.hints(hints[2 * self.typing :], area.width))

    def _row(self, at: int) -> list[Span]:
        context, say = self.context, self.context.say
        if at == len(self._intents):
            return [Span(say("settings.keys.reset"))]
        intent = self._intents[at]
        keys = " ".join(map(context.key_name, context.keys.bindings[intent][:2]))
        if self.typing and at == self._selected:
            keys = say("settings.keys.press")
        verb, _, way = intent.partition("_")
        meaning = (
            say(f"settings.keys.{verb}", way=say(f"compass.{way}"))
            if verb in ("move", "run")
            else say(f"intent.{intent}")
        )
        return [Span(padded(keys, 9) + " ", GOLD, BOLD), Span(meaning)]

    def press(self, key: str) -> Step:
        context, before = self.context, self.context.preferences
        intent = context.keys.intent(key)
        if self.typing:
            self.typing = False
            if intent not in ("back", "confirm") and key not in RESERVED and is_key(key):
                changes = context.keys.rebound(self._intents[self._selected], key)
                self._traded = intent if len(changes) > 1 else ""
                context.prefer(replace(before, keys={**before.keys, **changes}))
        elif intent == "confirm" and self._selected == len(self._intents):
            context.prefer(replace(before, keys={}))
        elif intent == "confirm":
            self.typing = True
        elif intent == "back":
            return Go.BACK
        else:
            self._selected = moved(context, key, self._selected, len(self._intents) + 1)
        return None
