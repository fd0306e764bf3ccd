"""A run and the stream of frames of each of its seats: the whole game, without any I/O."""

from collections import defaultdict
from typing import Self

from msgspec.structs import replace

from walkup_protocol.actions import Move, Ping, Stop
from walkup_protocol.events import Event, Note
from walkup_protocol.messages import Command, Frame, Snapshot
from walkup_protocol.mirror import HISTORY_LENGTH
from walkup_protocol.view import Summary
from walkup_server.content.schema.pack import Pack
from walkup_server.game.model.facts import is_for_all
from walkup_server.game.model.outcomes import Refusal
from walkup_server.game.model.run import PreparedFloors, ProfileCarryOver, Run
from walkup_server.game.perception.witness import SeatReport
from walkup_server.game.turns import Input, apply, begin, foreseen_harm
from walkup_server.view import snapshots
from walkup_server.view.difference import difference
from walkup_server.view.narration import narrate, within
from walkup_server.view.picture import Picture, picture
from walkup_server.view.picture_cache import PictureCache
from walkup_server.view.snapshots import Stream
from walkup_server.view.summary import summary
from walkup_server.view.teammates import crew, mates
from walkup_shared.geometry.grid import STEPS, cell

STALE, DUPLICATE, TAKEN = "stale", "duplicate", "taken"


class Match:
    def __init__(self, pack: Pack, run: Run, streams: list[Stream]) -> None:
        self.pack, self.run, self.streams = pack, run, streams
        self._caches: defaultdict[int, PictureCache] = defaultdict(PictureCache)
        self._pictures = self._draw()

    @classmethod
    def begin(
        cls,
        pack: Pack,
        seed: str,
        mode: str,
        difficulty: str,
        seats: int = 1,
        *,
        mayday: bool = False,
        goal: int = 0,
        heritage: ProfileCarryOver | None = None,
        prepared: PreparedFloors | None = None,
    ) -> Self:
        run, reports = begin(
            pack,
            seed,
            mode,
            difficulty,
            seats,
            mayday=mayday,
            goal=goal,
            heritage=heritage,
            prepared=prepared,
        )
        notes = [_notes(narrate(pack, run, report.witnessed)) for report in reports]
        return cls(pack, run, [Stream(history=history) for history in notes])

    @classmethod
    def load(cls, pack: Pack, data: bytes) -> Self:
        saved = snapshots.decode(data)
        return cls(pack, saved.run, saved.streams)

    def save(self) -> bytes:
        return snapshots.encode(self.run, self.streams)

    def summaries(self) -> list[Summary]:
        return [summary(self.pack, self.run, seat) for seat in self.run.seats]

    def snapshot(self, seat: int, run: str, player: str, *, watching: bool = False) -> Snapshot:
        stream = self.streams[seat]
        return Snapshot(
            seq=stream.seq,
            run=run,
            player=player,
            watching=watching,
            last_command=stream.last_command,
            history=tuple(stream.history),
            **difference(None, self._pictures[seat], stream.checksum),
        )

    def admit(self, seat: int, command: Command) -> Input | str:
        """The input that a command stands for, or the code of its refusal."""
        stream, action = self.streams[seat], command.action
        if command.id <= stream.last_command:
            return DUPLICATE
        if command.seen < stream.warned and not isinstance(action, Stop | Ping):
            return STALE
        # Two who make for one tile did not mean to swap places.
        if isinstance(action, Move) and stream.arrivals:
            ahead = cell(*self._pictures[seat].at) + STEPS[action.toward]
            if command.seen < stream.arrivals.get(ahead, 0):
                return TAKEN
        if command.careful and (harm := foreseen_harm(self.pack, self.run, seat, action)):
            return harm
        return Input(seat, action, command.id)

    def play(self, entry: Input) -> dict[int, Frame] | Refusal:
        """A frame for the seat that acted, and for each other that noticed anything."""
        reports = apply(self.pack, self.run, entry)
        if isinstance(reports, Refusal):
            return reports
        self.streams += [Stream() for _ in self.run.seats[len(self.streams) :]]
        if entry.command is not None:
            self.streams[entry.seat].last_command = entry.command
        before, self._pictures = self._pictures, self._draw()
        frames = {}
        for seat in self.run.seats:
            old = before[seat.number] if seat.number < len(before) else None
            if (not seat.gone or seat.number == entry.seat) and (
                frame := self._frame(seat.number, old, reports, entry)
            ):
                frames[seat.number] = frame
        return frames

    def _draw(self) -> list[Picture]:
        """Each seat's picture. A captive is shown what the teammate whom they watch is shown."""
        pack, run = self.pack, self.run
        pictures = [picture(pack, run, seat, self._caches[seat.number]) for seat in run.seats]
        if not (members := mates(pack, run)):
            return pictures
        return [
            replace(
                pictures[run.eyes_of(seat).number],
                crew=crew(pack, run, seat, members),
                order=pictures[seat.number].order,
                summary=summary(pack, run, seat) if run.outcome else None,
            )
            for seat in run.seats
        ]

    def _frame(
        self, seat: int, old: Picture | None, reports: list[SeatReport], entry: Input
    ) -> Frame | None:
        new, stream, report = self._pictures[seat], self.streams[seat], reports[seat]
        eyes, witnessed = new.crew.eyes if new.crew else seat, report.witnessed
        if old and (old.crew.eyes if old.crew else seat) != eyes:
            old = None
        elif eyes != seat:
            witnessed = witnessed + [
                replace(one, you=seat)
                for one in reports[eyes].witnessed
                if not is_for_all(one.fact)
            ]
        events = narrate(self.pack, self.run, witnessed)
        if old and old.place == new.place:
            events = within(events, old.sight | new.sight)
        if seat != entry.seat and not (events or report.warning) and old == new:
            return None
        stream.seq += 1
        if report.warning:
            stream.warned = stream.seq
        if new.crew:
            others = [
                one for one in new.crew.mates if one.seat != seat and one.floor == new.place.floor
            ]
            places = (cell(*one.at) for one in others)
            stream.arrivals = {at: stream.arrivals.get(at, stream.seq) for at in places}
        stream.history += _notes(events)
        del stream.history[:-HISTORY_LENGTH]
        return Frame(
            seq=stream.seq,
            done=entry.command if seat == entry.seat else None,
            events=events,
            warning=report.warning,
            stopped=str(report.stopped),
            **difference(old, new, stream.checksum),
        )


def _notes(events: tuple[Event, ...]) -> list[Note]:
    return [event for event in events if isinstance(event, Note)]
