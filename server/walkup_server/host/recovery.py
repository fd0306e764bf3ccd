"""Rebuilds a run from its snapshot and journal, checking every frame against the one sent."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from walkup_protocol.codec import MSGPACK
from walkup_server.content.schema import Pack
from walkup_server.game import RULES_VERSION
from walkup_server.game.outcomes import Refusal
from walkup_server.game.state import Heritage
from walkup_server.store.journal import DamagedError, Entry, Journal
from walkup_server.store.runs import RunRecord, Setting
from walkup_server.view.match import Match
from walkup_shared.phrases import Phrase


class Recovered(NamedTuple):
    match: Match
    lost: int
    """Inputs that were left out because they were played under other rules."""


def recover(pack: Pack, record: RunRecord, journal: Journal) -> Recovered:
    """Without a readable snapshot, the seed and the whole journal give the same run."""
    checkpoint = journal.checkpoint()
    if checkpoint is None:
        if record.rules != RULES_VERSION:
            raise DamagedError(Phrase("damage.snapshot_and_rules"))
        return Recovered(replay(opening(pack, record.setting), journal.entries()), 0)
    try:
        match = Match.load(pack, checkpoint.state)
    except ValueError as error:
        raise DamagedError(Phrase("damage.snapshot")) from error
    if checkpoint.rules != RULES_VERSION:
        return Recovered(match, journal.steps - checkpoint.step)
    return Recovered(replay(match, journal.entries(after=checkpoint.step)), 0)


def opening(pack: Pack, setting: Setting) -> Match:
    return Match.begin(
        pack,
        setting.seed,
        setting.mode,
        setting.difficulty,
        mayday=setting.mayday,
        goal=setting.goal,
        heritage=msgspec.json.decode(setting.heritage, type=Heritage),
    )


def replay(match: Match, entries: Iterable[Entry]) -> Match:
    for entry in entries:
        frames = match.play(entry.input) if 0 <= entry.input.seat <= len(match.streams) else {}
        if isinstance(frames, Refusal) or entry.frames != {
            seat: MSGPACK.encode(frame) for seat, frame in frames.items()
        }:
            raise DamagedError(Phrase("damage.turn", turn=entry.turn))
    return match
