"""Which screens are open, and how a key or a step changes that."""

from walkup_client.ui.input.keys import DO
from walkup_client.ui.input.pointer import Pick, TileClick, pointer_of
from walkup_client.ui.screen import Do, Go, Instead, MapScreen, Screen, Step
from walkup_client.ui.screens.home.lobby import LobbyScreen
from walkup_client.ui.screens.home.title import Title
from walkup_client.ui.screens.menus.help import Help
from walkup_client.ui.screens.replay import Replay
from walkup_client.ui.screens.run.mayday import MaydayScreen
from walkup_client.ui.screens.run.party import InviteScreen
from walkup_client.ui.screens.run.play import Play
from walkup_client.ui.state.context import Context
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.dialog import ActionMenu, QuitDialog, notice
from walkup_protocol import messages


class Navigator:
    """One visitor's open screens, and the run that they are in, if any."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.screens: list[Screen] = []
        self.run: RunState | None = None
        self.finished = False

    def go(self, step: Step) -> None:
        match step:
            case Screen():
                self.screens.append(step)
            case Instead(then):
                self.screens.pop()
                self.go(then)
            case Do(intent):
                self.take(DO + intent)
            case Go.BACK if len(self.screens) == 1:
                self.finished = True
            case Go.BACK:
                self.screens.pop()
            case Go.HOME:
                self.context.remote.send(messages.Browse(follow=self.context.hosted))
                self.go_home()
            case Go.EXIT:
                self.finished = True

    def take(self, key: str) -> None:
        top = self.screens[-1]
        match pointer_of(key):
            case None:
                key = self.context.keys.in_menu(key) if top.is_menu else key
                self.go(self._everywhere(key) or top.press(key))
            case Pick(screen, item, by) if screen == top.number:
                self.go(top.pick(item, by))
            case TileClick(at) if isinstance(top, MapScreen) and top.has_tile(at):
                self.go(top.click(at))

    def _everywhere(self, key: str) -> Screen | None:
        """Help, quit and the list of actions open over any screen that does not take text."""
        top, intent = self.screens[-1], self.context.keys.intent(key)
        if top.typing or intent == top.opener:
            return None
        if intent == "quit":
            watching = bool(self.run and self.run.view.watching)
            return QuitDialog(self.context, playing=self.in_live_run() and not watching)
        if intent == "actions":
            return ActionMenu(top)
        return Help(self.context) if intent == "help" else None

    def in_live_run(self) -> bool:
        return bool(self.run and not self.run.view.summary)

    def replay(self) -> Replay | None:
        return next((screen for screen in self.screens if isinstance(screen, Replay)), None)

    def enter_run(self) -> None:
        if view := self.context.remote.mirror:
            if party := self.context.remote.party:
                self.context.adopt_party(party, self.context.now)
            self.run = RunState(self.context, view)
            self.replace_screens(Play(self.run))
            if self.context.remote.welcome.packs and not self.context.pack:
                self.run.tell("new.pack_gone", pack=view.catalogue.pack)
            if view.state == "mayday" and not (view.watching or view.summary):
                self.go(MaydayScreen(self.run))
            elif self.context.wants_invite:
                self.context.wants_invite = False
                self.go(InviteScreen(self.context))

    def go_home(self) -> None:
        home = LobbyScreen if self.context.hosted else Title
        self.run = None
        self.replace_screens(home(self.context))

    def replace_screens(self, screen: Screen) -> None:
        self.screens = [screen]

    def inform(self, text: str) -> None:
        """Tells the player.

        In a run that is by the log, so no box takes a key meant for a fight.
        """
        if self.run and self.in_live_run():
            self.run.log.add(text)
        else:
            self.go(notice(self.context, text))
