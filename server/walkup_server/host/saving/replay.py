"""Rebuilds a run from its snapshot and journal, checking every frame against the one sent."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from walkup_protocol.codec import MSGPACK
from walkup_server.content.schema.pack import Pack
from walkup_server.game import RULES_VERSION
from walkup_server.game.generation.build import FloorInputs, build_floor_in_steps
from walkup_server.game.model.outcomes import Refusal
from walkup_server.game.model.run import PreparedFloors, ProfileCarryOver
from walkup_server.game.turns import first_floor
from walkup_server.store.journal import DamagedError, Journal, JournalStep
from walkup_server.store.runs import RunRecord, RunSetup
from walkup_server.view.match import Match
from walkup_shared.language.phrases import Phrase
from walkup_shared.steps import Work


class Recovered(NamedTuple):
    match: Match
    lost: int
    """Inputs that were left out because they were played under other rules."""


def recover_in_steps(pack: Pack, record: RunRecord, journal: Journal) -> Work[Recovered]:
    """Without a readable snapshot, the seed and the whole journal give the same run."""
    checkpoint = journal.checkpoint()
    if checkpoint is None:
        if record.rules != RULES_VERSION:
            raise DamagedError(Phrase("damage.snapshot_and_rules"))
        return Recovered(
            (yield from replay_in_steps(begin_match(pack, record.setting), journal.entries())), 0
        )
    try:
        match = Match.load(pack, checkpoint.state)
    except ValueError as error:
        raise DamagedError(Phrase("damage.snapshot")) from error
    if checkpoint.rules != RULES_VERSION:
        return Recovered(match, journal.steps - checkpoint.step)
    return Recovered((yield from replay_in_steps(match, journal.entries(after=checkpoint.step))), 0)


def prepare_first_floors_in_steps(pack: Pack, setting: RunSetup) -> Work[PreparedFloors]:
    """Those that `begin_match` needs: the first, and in a rescue the captive's."""
    heritage, floors = _heritage(setting), PreparedFloors()
    for number in sorted({first_floor(setting.goal), setting.goal or 1}):
        terms = FloorInputs(1, number in heritage.detours, heritage.locked)
        floors[number, terms] = yield from build_floor_in_steps(
            pack, setting.seed, setting.mode, setting.difficulty, number, terms
        )
    return floors


def begin_match(pack: Pack, setting: RunSetup, prepared: PreparedFloors | None = None) -> Match:
    return Match.begin(
        pack,
        setting.seed,
        setting.mode,
        setting.difficulty,
        mayday=setting.mayday,
        goal=setting.goal,
        heritage=_heritage(setting),
        prepared=prepared,
    )


def _heritage(setting: RunSetup) -> ProfileCarryOver:
    return msgspec.json.decode(setting.heritage, type=ProfileCarryOver)


def replay_in_steps(match: Match, entries: Iterable[JournalStep]) -> Work[Match]:
    for entry in entries:
        yield
        frames = match.play(entry.input) if 0 <= entry.input.seat <= len(match.streams) else {}
        if isinstance(frames, Refusal) or entry.frames != {
            seat: MSGPACK.encode(frame) for seat, frame in frames.items()
        }:
            raise DamagedError(Phrase("damage.turn", turn=entry.turn))
    return match
