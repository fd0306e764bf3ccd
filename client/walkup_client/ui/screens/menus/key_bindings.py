"""Giving an action another key. Each change takes effect, and is kept, at once."""

from msgspec.structs import replace

from walkup_client.ui.descriptions.menus import Field, Form
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.input.key_names import key_named
from walkup_client.ui.input.keys import DO, ESSENTIAL
from walkup_client.ui.screen import Step
from walkup_client.ui.state.context import Context
from walkup_client.ui.widgets.form import FormScreen
from walkup_shared.language.phrases import Phrase, worded

_RESET = "reset"


class KeyBindings(FormScreen):
    """A field for each intent, and a last one that puts everything back."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._awaited = ""
        """The intent that the next key is for."""
        self._traded = ""
        """The intent that has just had its key taken, and got another in return."""
        self._refusal = ""

    @property
    def typing(self) -> bool:
        return bool(self._awaited)

    @property
    def is_menu(self) -> bool:
        return not self._awaited

    def fields(self) -> tuple[Field, ...]:
        reset = Field(_RESET, self.context.say("settings.keys.reset"), Text(""), "button")
        return *map(self._field, self.context.keys.bindings), reset

    def _field(self, intent: str) -> Field:
        context, say = self.context, self.context.say
        keys = " ".join(map(context.key_name, context.keys.bindings[intent][:2]))
        if intent == self._awaited:
            keys = say("settings.keys.press")
        shown = Text(keys or context.key_name("unbound"))
        return Field(intent, _meaning(context, intent), shown, "button")

    def describe(self) -> Form:
        say, note = self.context.say, Text(self.context.say("settings.keys.about"), "faint")
        if self._refusal or (self.context.keys.displaced and not self._traded):
            told = self._refusal or displacements(self.context)
            note = Text(worded(told, self.context.remote.language), "bad")
        elif self._traded:
            other = self._field(self._traded)
            note = Text(f"{say('settings.keys.traded')} {other.value.text}, {other.label}", "bad")
        hints = [] if self.typing else [("arrows", "select"), ("confirm", "change")]
        shown = self.context.hints([*hints, ("back", "back")])
        return Form(say("settings.keys.name"), self.fields(), self.selected, note, shown)

    def activate(self, field: str) -> Step:
        self._traded = self._refusal = ""
        self._awaited = "" if field == _RESET else field
        if field == _RESET:
            self.context.prefer(replace(self.context.preferences, keys={}))
        return None

    def press(self, key: str) -> Step:
        if not self._awaited:
            return super().press(key)
        context, before = self.context, self.context.preferences
        intent, awaited, self._awaited = context.keys.intent(key), self._awaited, ""
        if intent == "back" or key.startswith(DO):
            return None
        if not key_named(key) or (intent in ESSENTIAL and intent != awaited):
            self._refusal = Phrase("keys.refused", name=context.key_name(key))
        else:
            changes = context.keys.rebound(awaited, key)
            self._traded = intent if intent != awaited else ""
            context.prefer(replace(before, keys={**before.keys, **changes}))
        return None


def displacements(context: Context) -> str:
    """Tells which actions have lost the layout's key to a chosen one, and what they have now."""
    moves = [
        Phrase("keys.moved", name=context.key_for(intent), action=_meaning(context, intent))
        for intent in context.keys.displaced
    ]
    return Phrase("keys.displaced", moves=moves) if moves else ""


def _meaning(context: Context, intent: str) -> str:
    verb, _, way = intent.partition("_")
    if verb in ("move", "run"):
        return context.say(f"settings.keys.{verb}", way=context.say(f"compass.{way}"))
    return context.say(f"intent.{intent}")
