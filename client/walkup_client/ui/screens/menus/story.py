"""The story, told before a player's first run of a game."""

from collections.abc import Iterable, Sequence

from walkup_client.ui.descriptions.blocks import Paragraph
from walkup_client.ui.descriptions.menus import Poster
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.screen import Instead, Step
from walkup_client.ui.state.context import Context
from walkup_client.ui.widgets.choices import Choice, ChoiceScreen


class Story(ChoiceScreen):
    def __init__(self, context: Context, choices: Sequence[Choice] = ()) -> None:
        super().__init__(context)
        self._choices = choices
        context.stories_told.add(context.remote.catalogue.pack)

    def choices(self) -> Iterable[Choice]:
        return self._choices

    def choose(self, choice: Choice) -> Step:
        return Instead(choice.pick())

    def describe(self) -> Poster:
        say = self.context.say
        *lines, last = say("game.story").split("\n")
        closing = Text(last, "accent", strong=True) if lines else Text(last)
        text = Paragraph((*((Text(line),) for line in lines), (closing,)))
        hints = self.context.hints([("confirm", "go_on"), ("back", "back")])
        return Poster(say("art.title"), (text,), hints, self.items(), self.selected)
