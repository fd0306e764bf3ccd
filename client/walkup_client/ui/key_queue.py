"""Decides when a key is played, and which keys are not played at all."""

from msgspec.structs import replace

from walkup_client.ui.input.interruptions import CutSentence, Stall
from walkup_client.ui.input.keys import DO, HELD, PASTE, TEXT
from walkup_client.ui.input.pointer import TileHover, pointer_of
from walkup_client.ui.input.typeahead import Typeahead
from walkup_client.ui.navigator import Navigator
from walkup_client.ui.screen import MapScreen
from walkup_client.ui.screens.run.play import Play
from walkup_protocol.actions import Stop
from walkup_protocol.view import PARTY_ORDERS, UNATTENDED

INTERRUPT = "ctrl+c"
_SWITCHES = {DO + name: name for name in ("text_mode", "mute")}
_WHEEL = {"wheel_up": DO + "scroll_up", "wheel_down": DO + "scroll_down"}


class KeyQueue:
    def __init__(self, navigator: Navigator) -> None:
        self._navigator, self._context = navigator, navigator.context
        self._typeahead, self._stall, self._cut_sentence = Typeahead(), Stall(), CutSentence()

    @property
    def deadlines(self) -> tuple[float | None, float | None]:
        """When `play_queued` may next have something to do."""
        return self._typeahead.due, self._stall.begins_at(self._context.now)

    @property
    def is_stalled(self) -> bool:
        return self._stall.holds(self._context.now)

    def note_answer(self) -> None:
        self._stall.observe(self._context.now, waiting=False)

    def drop_all(self) -> None:
        self._typeahead.cancel()

    def ignore_rest_of_sentence(self, now: float) -> None:
        self._typeahead.cancel()
        self._cut_sentence.begin(now)

    def press(self, key: str, now: float, *, offline: bool) -> None:
        remote, intent = self._context.remote, self._context.keys.intent(key)
        is_deaf = offline or (self._stall.holds(now) and not self._navigator.screens[-1].typing)
        if key == INTERRUPT or (
            is_deaf and intent == "quit" and not self._navigator.screens[-1].typing
        ):
            self._navigator.finished = True
        if self._navigator.finished or is_deaf:
            return
        if key.startswith(HELD):
            if not self._under_orders():
                self._typeahead.repeat(key.removeprefix(HELD), now, busy=remote.waiting)
        elif (key := self._as_key(key)) and not self._is_rest_of_sentence(key, now):
            held = self._typeahead.may_be_held(key, now)
            self._typeahead.offer(key, now, busy=remote.waiting)
            if self._under_orders() and not self._navigator.screens[-1].typing:
                self._typeahead.cancel()
                if not held and not remote.waiting:
                    remote.command(Stop())
                self._open_if_chat(key)
        self.play_queued(now)

    def _is_rest_of_sentence(self, key: str, now: float) -> bool:
        is_typed = len(key) == 1 or key in ("backspace", "enter", "esc")
        return is_typed and self._cut_sentence.swallows(now, ends_line=key in ("enter", "esc"))

    def _open_if_chat(self, key: str) -> None:
        """A key that only stops or wakes the player still opens chat, since a sentence follows."""
        if self._context.keys.intent(key) == "chat":
            self._navigator.take(key)

    def _as_key(self, key: str) -> str:
        """Text, the wheel, switches and a hovering pointer end here. None acts in a run."""
        top, pointer = self._navigator.screens[-1], pointer_of(key)
        if key.startswith(PASTE):
            if top.typing and len(letter := key.removeprefix(PASTE)) == 1:
                self._navigator.go(top.press(letter))
            return ""
        if key.startswith(TEXT):
            screen, _, line = key.removeprefix(TEXT).partition(":")
            if screen == str(top.number):
                top.write(line)
            return ""
        if isinstance(pointer, TileHover):
            if isinstance(top, MapScreen):
                top.hover(pointer.at if pointer.at and top.has_tile(pointer.at) else None)
            return ""
        if key in _WHEEL:
            self._navigator.go(None if isinstance(top, MapScreen) else top.press(_WHEEL[key]))
            return ""
        if setting := _SWITCHES.get(key):
            before = self._context.preferences
            self._context.prefer(replace(before, **{setting: not getattr(before, setting)}))
            return ""
        # By the time that it was answered, a click would be on something else.
        return "" if pointer and self._context.remote.waiting else key

    def _under_orders(self) -> bool:
        """On the move by an order that any key stops. A party's orders leave the keys free."""
        view = self._navigator.run.view if self._navigator.run else None
        return bool(view and view.order not in ("", *PARTY_ORDERS) and not view.watching)

    def _is_away(self) -> bool:
        view = self._navigator.run.view if self._navigator.run else None
        return bool(view and view.state in UNATTENDED and not (view.watching or view.summary))

    def play_queued(self, now: float) -> None:
        """Plays queued keys.

        Each waits for the last one's answer, so it acts on what it would have seen.
        """
        remote, keys = self._context.remote, self._context.keys
        while self._can_take_key() and (key := self._typeahead.take(now)):
            if self._navigator.run:
                self._navigator.run.animation.clear()
            if self._navigator.screens[-1].typing:
                self._navigator.take(key)
            elif self._under_orders() or (
                self._is_away() and isinstance(self._navigator.screens[-1], Play)
            ):
                remote.command(Stop())
                self._open_if_chat(key)
                self.drop_commands()
            else:
                self._navigator.take(key)
                if (again := self._navigator.screens[-1].again) and again == keys.intent(key):
                    self._typeahead.await_release(key)
        self._stall.observe(now, waiting=remote.waiting)
        if self._stall.holds(now):
            self.drop_commands()

    def _can_take_key(self) -> bool:
        """Text does not depend on any answer, so it need not wait."""
        return not self._navigator.finished and (
            self._navigator.screens[-1].typing or not self._context.remote.waiting
        )

    def drop_commands(self) -> None:
        """Forget what was typed ahead, unless it is text."""
        if not self._navigator.screens[-1].typing:
            self._typeahead.cancel()
