"""The title screen."""

from collections.abc import Iterator
from functools import partial

from walkup_client.ui.descriptions.blocks import (
    paragraph,
)
from walkup_client.ui.descriptions.menus import (
    Logo,
    Poster,
)
from walkup_client.ui.screen import Go, Step
from walkup_client.ui.screens.home.sign_in import ask_name, start_as_guest
from walkup_client.ui.screens.menus.help import Help
from walkup_client.ui.screens.menus.new_run import ask_to_drop, new_run, other_games
from walkup_client.ui.screens.menus.profile import PastRuns, ThingsMet, totals
from walkup_client.ui.screens.menus.run_labels import identity, said_of
from walkup_client.ui.screens.menus.scores import ScoresPage
from walkup_client.ui.screens.menus.settings import Settings
from walkup_client.ui.screens.menus.story import Story
from walkup_client.ui.screens.replay import replays
from walkup_client.ui.state.context import HOSTING
from walkup_client.ui.widgets.choices import Choice, ChoiceScreen
from walkup_client.ui.widgets.dialog import Dialog, QuitDialog
from walkup_protocol.messages import Resume

_TOWERS_SHOWN = 2


class Title(ChoiceScreen):
    def describe(self) -> Poster:
        context, say, remote = self.context, self.context.say, self.context.remote
        has_played = remote.lobby.profile.runs or remote.lobby.saved
        standing = f"{remote.welcome.name}: {totals(say, remote.lobby.profile)}"
        hints = [("arrows", "select"), ("confirm", "choose")]
        if self.selected == "continue":
            hints.append(("drop", "abandon"))
        return Poster(
            say("art.title"),
            (paragraph(say("game.tagline"), "notice"),),
            context.hints(hints),
            self.items(),
            self.selected,
            Logo(say("game.title"), say("art.logo")),
            footnote=standing if has_played else "",
        )

    def press(self, key: str) -> Step:
        if self.selected == "continue" and self.context.keys.intent(key) == "drop":
            return ask_to_drop(self.context, self.context.remote.lobby.saved[0])
        return super().press(key)

    def back(self) -> Step:
        return QuitDialog(self.context, playing=False)

    def choices(self) -> Iterator[Choice]:
        context, named = self.context, self.named
        say, remote = context.say, context.remote
        for run in remote.lobby.saved[:1]:
            label = said_of(say, run, "title.continue")
            yield Choice(
                label, partial(remote.send, Resume(run.id)), "continue", note=identity(say, run)
            )
        yield named("title.new", lambda: new_run(context))
        if not context.guest:
            yield named("title.host", self._ask_to_host)
        for at, tower in enumerate(context.known_towers[:_TOWERS_SHOWN]):
            label = say("title.join", tower=tower)
            yield Choice(label, partial(self._leave_for, tower), f"tower.{at}")
        if remote.lobby.profile.history:
            yield named("title.records", lambda: PastRuns(context))
            yield named("replay.title", lambda: replays(context))
            yield named("dossier.title", lambda: ThingsMet(context))
            yield named("title.scores", lambda: ScoresPage(context))
        yield from other_games(context)
        yield named("title.story", lambda: Story(context))
        yield named("settings.title", lambda: Settings(context))
        yield named("title.help", lambda: Help(context))
        yield named("title.quit", lambda: Go.EXIT)

    def _ask_to_host(self) -> Dialog:
        say = self.context.say
        choices = [
            Choice(say("host.no")),
            Choice(say("host.yes"), partial(self._leave_for, HOSTING)),
        ]
        return Dialog(self.context, say("title.host"), choices, say("host.text"))

    def _leave_for(self, tower: str) -> Step:
        self.context.destination = tower
        return Go.EXIT


class GuestTitle(Title):
    """What a guest sees first, over the lobby."""

    def choices(self) -> Iterator[Choice]:
        context, say, named = self.context, self.context.say, self.named
        playing = context.remote.lobby.playing
        look_round = say("sign_in.look_round", count=playing) if playing else say("sign_in.lobby")
        if context.style.graphical:
            yield named("sign_in.now", lambda: start_as_guest(context))
            if tutorial := context.remote.catalogue.tutorial:
                yield named("sign_in.learn", lambda: start_as_guest(context, tutorial))
        yield named("title.play", lambda: ask_name(context))
        yield Choice(look_round, lambda: Go.BACK, "lobby")
        yield named("title.story", lambda: Story(context))
        yield named("settings.title", lambda: Settings(context))
        yield named("title.help", lambda: Help(context))
