"""The settings. Each change takes effect, and is kept, at once."""

from typing import Any, get_args

from msgspec.structs import fields, replace

from walkup_client.ui.descriptions.menus import Field, Form
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.screen import Step
from walkup_client.ui.screens.menus.key_bindings import KeyBindings, displacements
from walkup_client.ui.state.preferences import Preferences
from walkup_client.ui.widgets.form import FormScreen, stepped
from walkup_client.words import LANGUAGES
from walkup_shared.language.phrases import worded

_OPTIONS: dict[str, tuple[Any, ...]] = {
    field.name: (False, True) if field.type is bool else get_args(field.type)
    for field in fields(Preferences)
    if field.name != "keys"
}
_VOLUME_STEP = 10
_ROWS = ("preset", "keys", *list(_OPTIONS)[2:], "language")
_OF_CELLS, _OF_THE_PAGE = ("tiles", "colours", "mouse"), ("glyphs", "volume", "mute")


class Settings(FormScreen):
    def fields(self) -> tuple[Field, ...]:
        say, hidden = self.context.say, _OF_CELLS if self.context.style.graphical else _OF_THE_PAGE
        return tuple(
            Field(
                name,
                say(f"settings.{name}.name"),
                Text(self._value(name)),
                "button" if name == "keys" else "choice",
            )
            for name in _ROWS
            if name not in hidden
        )

    def describe(self) -> Form:
        context, say = self.context, self.context.say
        note = Text(say(f"settings.{self.selected}.about"), "faint")
        if self.selected in ("preset", "keys") and (moved := displacements(context)):
            note = Text(worded(moved, context.remote.language), "bad")
        if context.save_error:
            note = Text(say("settings.unkept", detail=context.save_error), "bad")
        hints = context.hints([("arrows", "change"), ("back", "back")])
        return Form(say("settings.title"), self.fields(), self.selected, note, hints)

    def _value(self, name: str) -> str:
        say, value = self.context.say, getattr(self.context.preferences, name)
        if name == "keys":
            return say("settings.keys.changed" if value else "settings.keys.same", count=len(value))
        if name == "language":
            return say(f"language.{value}") if f"language.{value}" in say else str(value)
        if isinstance(value, bool):
            return say("settings.yes" if value else "settings.no")
        return f"{value}%" if name == "volume" else say(f"settings.{name}.{value}")

    def change(self, field: str, by: int) -> None:
        context, before = self.context, self.context.preferences
        spoken = {*LANGUAGES, *context.remote.catalogue.languages, before.language} - {"auto"}
        options = ("auto", *sorted(spoken)) if field == "language" else _OPTIONS[field]
        if field == "volume":
            # Going round the ends would jump from silence to the loudest.
            value: object = max(0, min(100, before.volume + _VOLUME_STEP * by))
        else:
            value = stepped(options, getattr(before, field), by)
        context.prefer(replace(before, **{field: value}))

    def activate(self, field: str) -> Step:
        return KeyBindings(self.context)
