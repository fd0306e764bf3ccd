"""Moves a view backward and forward through a recording."""

from bisect import bisect_left, bisect_right
from copy import copy
from itertools import accumulate, chain
from typing import NamedTuple

import msgspec
from msgspec import Struct

from walkup_protocol.codec import MSGPACK, MalformedError
from walkup_protocol.events import Note
from walkup_protocol.messages import Changes, Frame, Snapshot
from walkup_protocol.mirror import DriftError, Mirror
from walkup_protocol.recording import Recording, RecordingError, frames_in
from walkup_protocol.view import Place
from walkup_shared.language.phrases import Phrase
from walkup_shared.steps import Work, run_to_end

_BOOKMARK_EVERY, _STEPS_A_SLICE = 250, 500


class _FrameHead(Struct):
    """As much of a frame as it takes to find one's way."""

    seq: int
    turn: int | None = None
    place: Place | None = None


_head = msgspec.msgpack.Decoder(_FrameHead).decode


class Track(NamedTuple):
    """One seat's frames, each with the number of its step and the turn that it reaches."""

    steps: list[int]
    frames: list[bytes]
    turns: list[int]
    places: dict[int, Place]


def index_in_steps(recording: Recording) -> Work[dict[int, Track]]:
    """Sorts a recording's frames into a track for each seat."""
    found: dict[int, list[tuple[int, bytes, _FrameHead]]] = {}
    opening = {0: recording.reel.opening} if recording.reel.opening else {}
    for step, frames in enumerate(chain([opening], map(frames_in, recording.reel.steps))):
        for seat, data in frames.items():
            try:
                head, track = _head(data), found.setdefault(seat, [])
            except (msgspec.DecodeError, RecursionError) as error:
                raise RecordingError(Phrase("recording.bad_frame")) from error
            # A run that was rolled back sent some numbers twice. The later frames stand.
            while track and track[-1][2].seq >= head.seq:
                track.pop()
            if track or head.place:
                track.append((step, data, head))
        if step % _STEPS_A_SLICE == _STEPS_A_SLICE - 1:
            yield
    if not (found and all(found.values())):
        raise RecordingError(Phrase("recording.no_beginning"))
    return {
        seat: Track(
            [one[0] for one in track],
            [one[1] for one in track],
            list(accumulate([one[2].turn or 0 for one in track], max)),
            {at: place for at, one in enumerate(track) if (place := one[2].place)},
        )
        for seat, track in sorted(found.items())
    }


class Playback:
    """A position in a recording, and the view there.

    A frame with a new place holds the whole view, so a seek starts from the last of those.
    """

    view: Mirror

    def __init__(self, recording: Recording, tracks: dict[int, Track] | None = None) -> None:
        self._recording, self._tracks = recording, tracks or run_to_end(index_in_steps(recording))
        self.seats, self.at = list(self._tracks), 0
        self._steps: list[int] = []
        self.watch(self.seats[0])

    @property
    def last(self) -> int:
        return len(self._frames) - 1

    @property
    def ended(self) -> bool:
        return self.at == self.last

    @property
    def percent(self) -> int:
        return 100 * self.at // max(1, self.last)

    @property
    def floors(self) -> dict[int, str]:
        """The zone of each floor that was visited."""
        return {place.floor: place.zone for place in self._places.values()}

    @property
    def floor_starts(self) -> tuple[int, ...]:
        return tuple(self._places)

    def watch(self, seat: int) -> None:
        """Another player's view of the same moment."""
        moment = self._steps[self.at] if self._steps else 0
        self.seat, self._bookmarks = seat, dict[int, Mirror]()
        self._steps, self._frames, self._turns, self._places = self._tracks[seat]
        self.seek(bisect_right(self._steps, moment) - 1)

    def check(self) -> None:
        """Play every frame of every seat, so that damage shows now and not half way through."""
        for seat in self.seats:
            self.watch(seat)
            self.seek(0)
            while self.step():
                pass

    def turn_reached(self, turn: int) -> int:
        return bisect_left(self._turns, turn)

    def floor_reached(self, floor: int) -> int:
        return next((at for at, one in self._places.items() if one.floor >= floor), self.last)

    def step(self) -> Frame | None:
        if self.ended:
            return None
        frame = self._read(self.at + 1)
        try:
            if not isinstance(frame, Frame):
                raise DriftError("a second snapshot")
            self.view.apply(frame)
        except DriftError as error:
            raise RecordingError(Phrase("recording.bad_turn", turn=self._turns[self.at])) from error
        self.at += 1
        if self.at % _BOOKMARK_EVERY == 0:
            self._bookmarks[self.at] = _copy(self.view)
        return frame

    def seek(self, position: int) -> None:
        position = max(0, min(self.last, position))
        start = max(at for at in (*self._places, *self._bookmarks) if at <= position)
        self.view = _copy(self._bookmarks[start]) if start in self._bookmarks else self._open(start)
        self.at = start
        while self.at < position:
            self.step()

    def _open(self, position: int) -> Mirror:
        whole, recording = self._read(position), self._recording
        notes = whole.history if isinstance(whole, Snapshot) else getattr(whole, "events", ())
        snapshot = Snapshot(
            **{name: getattr(whole, name) for name in Changes.__struct_fields__},
            run=recording.run.id,
            player=recording.names.get(self.seat, ""),
            watching=True,
            history=tuple(one for one in notes if isinstance(one, Note)),
        )
        try:
            return Mirror(recording.catalogue, snapshot)
        except DriftError as error:
            raise RecordingError(
                Phrase("recording.bad_turn", turn=self._turns[position])
            ) from error

    def _read(self, position: int) -> Changes:
        try:
            message = MSGPACK.from_server(self._frames[position])
        except MalformedError as error:
            raise RecordingError(Phrase("recording.bad_frame")) from error
        if not isinstance(message, Changes):
            raise RecordingError(Phrase("recording.bad_frame"))
        return message


def _copy(view: Mirror) -> Mirror:
    twin = copy(view)
    twin.entities, twin.history = dict(view.entities), view.history.copy()
    return twin
