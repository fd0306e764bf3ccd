"""Watching a recording: the play screen, with keys that move through time."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from walkup_client.link.playback import Playback, Track, index_in_steps
from walkup_client.link.remote import Remote
from walkup_client.ui.descriptions.hud import Footer, Hud, Timeline
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.hud.frame import describe_hud
from walkup_client.ui.hud.surroundings import SURVEYS, survey
from walkup_client.ui.screen import Go, Instead, MapScreen, Screen, Step
from walkup_client.ui.screens.menus.profile import fate, players
from walkup_client.ui.screens.menus.run_labels import identity
from walkup_client.ui.screens.run.climb import ClimbPage
from walkup_client.ui.screens.run.inventory import Inventory
from walkup_client.ui.screens.run.look import Look
from walkup_client.ui.screens.run.messages import MessagesPage
from walkup_client.ui.screens.run.minimap import Minimap
from walkup_client.ui.state.animation import beats
from walkup_client.ui.state.context import Context
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.choices import Choice
from walkup_client.ui.widgets.dialog import Dialog, notice
from walkup_client.ui.widgets.text_input import TextInput
from walkup_protocol.messages import Fetch, Member, Party
from walkup_protocol.recording import Recording, RecordingError
from walkup_shared.language.phrases import worded
from walkup_shared.steps import Work

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_STEP_SECONDS = 0.12
_SCREENS: Mapping[str, Callable[[RunState], Screen]] = {
    "look": Look,
    "map": Minimap,
    "climb": ClimbPage,
    "pack": Inventory,
    "messages": MessagesPage,
}


class Replay(MapScreen):
    """Plays a recording, in a context of its own with the words and names that were recorded."""

    def __init__(
        self, context: Context, recording: Recording, tracks: dict[int, Track] | None = None
    ) -> None:
        context = context.with_remote(Remote.without_tower(recording.catalogue))
        self.playback, self._info = Playback(recording, tracks), recording.run
        members = tuple(Member(seat, recording.names.get(seat, "")) for seat in self.playback.seats)
        context.adopt_party(Party(self._info.id, members), 0)
        super().__init__(RunState(context, self.playback.view))
        self.paused, self._speed = context.style.spoken, _SPEEDS.index(1)
        self._due: float | None = None

    @property
    def wake_at(self) -> float | None:
        resting = (self.paused or self.playback.ended) and not self.run.animation
        return None if resting else self._due or 0

    def tick(self, now: float) -> None:
        if self.wake_at is None or (self._due is not None and now < self._due):
            return
        if self._due is not None:
            if self.run.animation:
                self.run.animation.popleft()
            if not (self.run.animation or self.paused):
                self._step()
        self._due = now + self._seconds_on_show() / _SPEEDS[self._speed]

    def _seconds_on_show(self) -> float:
        """Those of the next beat or, where the display animates by itself, of a whole frame."""
        run = self.run
        if run.animation:
            return run.animation[0].seconds
        shown = beats({}, run.frames[-1].events, run.view.at) if run.frames else ()
        return _STEP_SECONDS + run.context.preferences.pace * sum(one.seconds for one in shown)

    @property
    def is_menu(self) -> bool:
        return True

    def describe(self) -> Hud:
        say, playback = self.context.say, self.playback
        name = say(f"seat.{playback.seat}.name")
        if playback.ended:
            lead = f"{name}: {fate(say, self._info)}"
        else:
            word = "replay.paused" if self.paused else "replay.playing"
            lead = say(word, name=name, speed=f"{_SPEEDS[self._speed]:g}", part=playback.percent)
        footer = Footer(self.context.hints(self._hints()), Text(lead, "notice", strong=True))
        timeline = Timeline(
            playback.at, playback.last, playback.floor_starts, playback.seat, self.paused
        )
        return describe_hud(
            self.run, footer, pointer=self.hovered, timeline=timeline, clicks="explain"
        )

    def pick(self, item: str, by: int = 0) -> Step:
        """Goes to a place on the timeline: `frame,seat,paused`, with 1 or 0 for the last."""
        numbers = [int(one) for one in item.split(",") if one.isdecimal()]
        if len(numbers) == 3 and numbers[1] in self.playback.seats:
            if numbers[1] != self.playback.seat:
                self._watch(numbers[1])
            self.seek(numbers[0])
            self.paused, self._due = bool(numbers[2]), None
        return None

    def _hints(self) -> Iterator[tuple[str, str]]:
        """The keys, the most useful first, since the last may not fit."""
        playback = self.playback
        steps = [("move_w", "step_back"), ("move_e", "step")]
        speeds = [("move_n", "faster"), ("move_s", "slower")]
        still = self.paused or playback.ended
        if not playback.ended:
            yield "wait", "play" if self.paused else "pause"
        yield "confirm", "go_to"
        yield from steps if still else speeds
        if len(playback.seats) > 1:
            yield "next", "next_seat"
        yield from [("back", "leave"), ("look", "look")]
        yield from speeds if still else steps
        yield from [("up", "floor_up"), ("down", "floor_down")]
        yield from ((intent, intent) for intent in ("map", "pack", "messages", *SURVEYS))
        if playback.view.climb:
            yield "climb", "climb"

    def press(self, key: str) -> Step:
        intent, playback, self._due = self.context.keys.intent(key), self.playback, None
        floor = playback.view.place.floor
        self.run.animation.clear()
        self.hovered = None
        if intent == "wait" or key == " ":
            self.paused = not self.paused
        elif key in ("home", "end"):
            self.seek(0 if key == "home" else playback.last)
        elif intent in ("move_n", "move_s"):
            by = 1 if intent == "move_n" else -1
            self._speed = max(0, min(len(_SPEEDS) - 1, self._speed + by))
        elif intent == "move_e":
            self.paused = True
            self._step()
        elif intent == "move_w":
            self.paused = True
            self.seek(playback.at - 1)
        elif intent in ("up", "down"):
            self.seek(playback.floor_reached(floor + (1 if intent == "up" else -1)))
        elif intent == "next":
            self._next_seat()
        elif intent == "confirm":
            return self._menu()
        elif intent in SURVEYS:
            survey(self.run, intent)
        elif intent in _SCREENS:
            return _SCREENS[intent](self.run)
        return Go.BACK if intent == "back" else None

    def _menu(self) -> Dialog:
        context, playback, say = self.context, self.playback, self.context.say
        floors = [
            Choice(
                f"{say('header.floor', count=floor)}  {say(f'zone.{zone}.name')}",
                partial(self.seek, playback.floor_reached(floor)),
            )
            for floor, zone in playback.floors.items()
        ]
        turn = Choice(
            say("replay.turn.title"), lambda: TextInput(context, "replay.turn", self._to_turn, 9)
        )
        end = Choice(say("replay.end"), partial(self.seek, playback.last))
        return Dialog(context, say("replay.go_to"), [turn, *floors, end])

    def _to_turn(self, typed: str) -> Step:
        if not typed.strip().isdecimal():
            return notice(self.context, self.context.say("replay.not_a_turn"))
        self.seek(self.playback.turn_reached(int(typed)))
        return None

    def _step(self) -> None:
        try:
            if frame := self.playback.step():
                self.run.log.age()
                self.run.follow(frame)
        except RecordingError as error:
            self._give_up(error)

    def seek(self, position: int) -> None:
        try:
            self.playback.seek(position)
            self._show()
        except RecordingError as error:
            self._give_up(error)

    def _next_seat(self) -> None:
        seats = self.playback.seats
        self._watch(seats[(seats.index(self.playback.seat) + 1) % len(seats)])

    def _watch(self, seat: int) -> None:
        try:
            self.playback.watch(seat)
            self._show()
        except RecordingError as error:
            self._give_up(error)

    def _give_up(self, error: RecordingError) -> None:
        self.paused = True
        self.run.log.add(worded(error, self.context.remote.language), "danger")

    def _show(self) -> None:
        self.run = RunState(self.context, self.playback.view)


class Opening(Dialog):
    """Shown while a long recording is read, a slice at a time so as not to hold up a tower."""

    def __init__(self, context: Context, work: Work[Screen]) -> None:
        say = context.say
        super().__init__(
            context, say("replay.title"), [Choice(say("replay.cancel"))], say("replay.opening")
        )
        self._work = work

    @property
    def wake_at(self) -> float | None:
        return 0

    def tick(self, now: float) -> Step:
        return (screen := _advance(self._work)) and Instead(screen)


def open_recording(context: Context, data: bytes) -> Screen:
    work = _open_in_steps(context, data)
    return _advance(work) or Opening(context, work)


def _advance(work: Work[Screen]) -> Screen | None:
    try:
        next(work)
    except StopIteration as done:
        screen: Screen = done.value
        return screen
    return None


def _open_in_steps(context: Context, data: bytes) -> Work[Screen]:
    try:
        recording = yield from Recording.read_in_steps(
            data, context.remote.welcome.limits.replay_bytes
        )
        return Replay(context, recording, (yield from index_in_steps(recording)))
    except RecordingError as error:
        return notice(context, worded(error, context.remote.language))


def replays(context: Context) -> Dialog:
    """The player's own runs, and then the tower's latest and best."""
    say, lobby = context.say, context.remote.lobby
    runs = {run.id: run for run in (*lobby.profile.history, *lobby.endings, *lobby.best)}
    choices = [
        Choice(
            f"{players(say, run)}: {fate(say, run)}",
            partial(context.remote.send, Fetch(run.id)),
            note=identity(say, run),
        )
        for run in runs.values()
        if not run.closed
    ]
    if not choices:
        return notice(context, say("replay.none"))
    return Dialog(context, say("replay.title"), choices)
