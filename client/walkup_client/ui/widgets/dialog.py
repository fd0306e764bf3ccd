"""A question or a notice in a box, with a list of answers."""

from collections.abc import Callable, Iterable
from functools import partial

from walkup_client.ui.descriptions.blocks import paragraph
from walkup_client.ui.descriptions.menus import Menu
from walkup_client.ui.descriptions.text import Hint
from walkup_client.ui.screen import Do, Go, Instead, Screen, Step
from walkup_client.ui.state.context import Context
from walkup_client.ui.widgets.choices import Choice, ChoiceScreen
from walkup_shared.language.templates import sentence


class Dialog(ChoiceScreen):
    """A box that any answer closes. Esc closes it too, and takes the `cancel` step.

    The key for the intent `again` gives the last answer.
    """

    overlay = True

    def __init__(
        self,
        context: Context,
        title: str,
        choices: Iterable[Choice] = (),
        text: str = "",
        cancel: Callable[[], Step] = lambda: None,
        *,
        again: str = "",
    ) -> None:
        super().__init__(context)
        self.again = again
        self._title, self._choices, self._text, self._cancel = title, list(choices), text, cancel

    def choices(self) -> Iterable[Choice]:
        return self._choices

    def describe(self) -> Menu:
        hints = self.context.hints([("confirm", "choose"), ("back", "back")])
        above = (paragraph(self._text),) if self._text else ()
        return Menu(self._title, (self.items(),), self.selected, hints, above)

    def press(self, key: str) -> Step:
        if self.again and self.context.keys.intent(key) == self.again:
            return self.choose(self._choices[-1])
        return super().press(key)

    def choose(self, choice: Choice) -> Step:
        return Instead(choice.pick())

    def back(self) -> Step:
        return Instead(self._cancel())


def notice(context: Context, text: str, title: str = "") -> Dialog:
    return Dialog(context, title, [Choice(context.say("dialog.ok"))], text)


class QuitDialog(Dialog):
    opener = "quit"

    def __init__(self, context: Context, *, playing: bool) -> None:
        say = context.say
        choices = [Choice(say("quit.yes"), lambda: Go.EXIT), Choice(say("quit.no"))]
        super().__init__(context, say("quit.title"), choices, say("quit.saved") if playing else "")


class ActionMenu(Dialog):
    """All that a screen's keys can do, as a list."""

    opener = "actions"

    def __init__(self, screen: Screen) -> None:
        def key(hint: Hint) -> str:
            return "" if screen.context.style.touch else hint.key

        choices = [
            Choice(sentence(one.meaning), partial(Do, one.intent), one.intent, caption=key(one))
            for one in screen.actions()
            if one.intent
        ]
        super().__init__(screen.context, screen.context.say("menu.actions"), choices)
