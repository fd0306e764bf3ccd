"""Moves a view backward and forward through a recording."""

from bisect import bisect_left, bisect_right
from copy import copy
from itertools import accumulate

import msgspec
from msgspec import Struct

from walkup_protocol.codec import MSGPACK, MalformedError
from walkup_protocol.events import Note
from walkup_protocol.messages import Changes, Frame, Snapshot
from walkup_protocol.mirror import DriftError, Mirror
from walkup_protocol.recording import Recording, RecordingError
from walkup_protocol.view import Place
from walkup_shared.phrases import Phrase

_BOOKMARK_EVERY = 250


class _Gist(Struct):
    """As much of a frame as it takes to find one's way."""

    seq: int
    turn: int | None = None
    place: Place | None = None


_gist = msgspec.msgpack.Decoder(_Gist).decode


class Playback:
    """A frame with a new place holds the whole view, so a seek starts from the last of those."""

    view: Mirror

    def __init__(self, recording: Recording) -> None:
        self._recording, self.seats = recording, recording.seats
        self._steps: list[int] = []
        self.at = 0
        if not self.seats:
            raise RecordingError(Phrase("recording.no_beginning"))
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
        """The zone of each."""
        return {place.floor: place.zone for place in self._places.values()}

    def watch(self, seat: int) -> None:
        """Another player's view of the same moment."""
        moment = self._steps[self.at] if self._steps else 0
        track: list[tuple[int, bytes, _Gist]] = []
        for step, data in self._recording.frames_of(seat):
            try:
                gist = _gist(data)
            except (msgspec.DecodeError, RecursionError) as error:
                raise RecordingError(Phrase("recording.bad_frame")) from error
            # A run that was rolled back sent some numbers twice. The later frames stand.
            while track and track[-1][2].seq >= gist.seq:
                track.pop()
            track += [(step, data, gist)] * bool(track or gist.place)
        if not track:
            raise RecordingError(Phrase("recording.no_beginning"))
        self.seat, self._bookmarks = seat, dict[int, Mirror]()
        self._steps, self._frames = [one[0] for one in track], [one[1] for one in track]
        self._turns = list(accumulate((gist.turn or 0 for *_, gist in track), max))
        self._places = {at: gist.place for at, (*_, gist) in enumerate(track) if gist.place}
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
