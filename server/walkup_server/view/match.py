"""A run and the stream of frames of each of its seats: the whole game, without any I/O."""

from typing import Self

import msgspec
from msgspec import Struct

from walkup_protocol.actions import Stop
from walkup_protocol.events import Note
from walkup_protocol.messages import Command, Frame, Snapshot
from walkup_protocol.mirror import HISTORY_LENGTH
from walkup_server.content.schema import Pack
from walkup_server.game.facts import Refusal
from walkup_server.game.perception import Impressions
from walkup_server.game.state import Run
from walkup_server.game.turns import Input, apply, begin
from walkup_server.view.difference import difference
from walkup_server.view.narration import narrate
from walkup_server.view.picture import picture

STALE = "stale"
DUPLICATE = "duplicate"


class Stream(Struct):
    """How far one seat's frames and commands have got."""

    seq: int = 0
    warned: int = 0
    """The last frame that held a warning."""
    last_command: int = 0
    history: list[Note] = []


class _Saved(Struct):
    run: Run
    streams: list[Stream]


class Match:
    def __init__(self, pack: Pack, run: Run, streams: list[Stream] | None = None) -> None:
        self.pack = pack
        self.run = run
        self.streams = streams or [Stream() for _ in run.seats]
        self._pictures = [picture(pack, run, seat) for seat in run.seats]

    @classmethod
    def begin(cls, pack: Pack, seed: str, mode: str, difficulty: str, seats: int = 1) -> Self:
        run, impressions = begin(pack, seed, mode, difficulty, seats)
        notes = [[e for e in narrate(pack, felt) if isinstance(e, Note)] for felt in impressions]
        return cls(pack, run, [Stream(history=history) for history in notes])

    @classmethod
    def load(cls, pack: Pack, data: bytes) -> Self:
        saved = msgspec.msgpack.decode(data, type=_Saved)
        return cls(pack, saved.run, saved.streams)

    def save(self) -> bytes:
        return msgspec.msgpack.encode(_Saved(self.run, self.streams))

    def snapshot(self, seat: int, run: str, player: str, *, watching: bool = False) -> Snapshot:
        stream = self.streams[seat]
        return Snapshot(
            seq=stream.seq,
            run=run,
            player=player,
            watching=watching,
            last_command=stream.last_command,
            history=tuple(stream.history),
            **difference(None, self._pictures[seat]),
        )

    def admit(self, seat: int, command: Command) -> Input | str:
        """The input that a command stands for, or the code of its refusal."""
        stream = self.streams[seat]
        if command.id <= stream.last_command:
            return DUPLICATE
        if command.seen < stream.warned and not isinstance(command.action, Stop):
            return STALE
        return Input(seat, command.action, command.id)

    def play(self, entry: Input) -> dict[int, Frame] | Refusal:
        """A frame for the seat that acted, and for each other that noticed anything."""
        impressions = apply(self.pack, self.run, entry)
        if isinstance(impressions, Refusal):
            return impressions
        if entry.command is not None:
            self.streams[entry.seat].last_command = entry.command
        frames = {seat: self._frame(seat, felt, entry) for seat, felt in enumerate(impressions)}
        return {seat: frame for seat, frame in frames.items() if frame}

    def _frame(self, seat: int, felt: Impressions, entry: Input) -> Frame | None:
        old, new = self._pictures[seat], picture(self.pack, self.run, self.run.seats[seat])
        events, stream = narrate(self.pack, felt), self.streams[seat]
        if seat != entry.seat and not events and old == new:
            return None
        self._pictures[seat] = new
        stream.seq += 1
        if felt.warning:
            stream.warned = stream.seq
        stream.history += [event for event in events if isinstance(event, Note)]
        del stream.history[:-HISTORY_LENGTH]
        return Frame(
            seq=stream.seq,
            done=entry.command if seat == entry.seat else None,
            events=events,
            warning=felt.warning,
            stopped=str(felt.stopped),
            **difference(old, new),
        )
