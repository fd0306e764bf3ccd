"""Typing one line of text."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from walkup_client.ui.descriptions.menus import Entry, Prompt, Purpose
from walkup_client.ui.descriptions.stack import Description
from walkup_client.ui.descriptions.text import Hint
from walkup_client.ui.input.keys import DEFAULT_BINDINGS, DO, ESSENTIAL
from walkup_client.ui.screen import Go, Instead, Screen, Step
from walkup_client.ui.state.context import Context

_FIELD_KEYS = {intent: DEFAULT_BINDINGS[intent][0] for intent in ESSENTIAL}


class TextInput(Screen):
    """Asks for a line. The words `<topic>.title` and `<topic>.text` say what is wanted.

    `check` gives the word for what is wrong with a line, if anything is. The box then stays open.
    """

    overlay = True

    def __init__(
        self,
        context: Context,
        topic: str,
        done: Callable[[str], Step],
        longest: int,
        *,
        purpose: Purpose = "",
        owner: str = "",
        check: Callable[[str], str] = lambda text: "",
    ) -> None:
        super().__init__(context)
        self._check, self._complaint = check, ""
        self.topic, self.text = topic, ""
        self._done, self._longest, self._purpose, self._owner = done, longest, purpose, owner

    @property
    def typing(self) -> bool:
        return True

    def describe(self) -> Description:
        hints = field_hints(self.context, [("confirm", "go_on"), ("back", "back")])
        entry = self.entry(self._complaint or f"{self.topic}.text")
        return Prompt(self.context.say(f"{self.topic}.title"), entry, hints)

    def entry(self, label: str) -> Entry:
        shown = "*" * len(self.text) if self._purpose.endswith("password") else self.text
        return Entry(self.context.say(label), shown, self._longest, self._purpose, self._owner)

    def write(self, text: str) -> None:
        self.text = text[: self._longest]

    def press(self, key: str) -> Step:
        if (text := edited(self.text, key, self._longest)) is not None:
            self.text = text
            return None
        intent = self.context.keys.intent(in_field(key))
        if intent == "confirm" and self.text.strip():
            self._complaint = self._check(self.text)
            return None if self._complaint else Instead(self._done(self.text))
        return Go.BACK if intent in ("confirm", "back") else None


def edited(text: str, key: str, longest: int) -> str | None:
    """The text after a key, or None if that key is not one for typing."""
    if len(key) == 1:
        return (text + key)[:longest]
    return {"backspace": text[:-1], "ctrl+u": ""}.get(key)


def in_field(key: str) -> str:
    """What a key stands for in a text field. Enter and Esc end it, however they are bound."""
    return next((DO + intent for intent, own in _FIELD_KEYS.items() if key == own), key)


def field_hints(context: Context, hints: Iterable[tuple[str, str]]) -> tuple[Hint, ...]:
    """The hints under a text field, where a bound character would only be typed."""
    return tuple(
        replace(hint, key=context.key_name(_FIELD_KEYS[hint.intent]))
        if hint.intent in _FIELD_KEYS
        else hint
        for hint in context.hints(hints)
    )
