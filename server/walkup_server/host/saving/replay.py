"""Rebuilds a run from its snapshot and journal, checking every frame against the one sent."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from walkup_protocol.messages import Frame
from walkup_server.content.schema.pack import Pack
from walkup_server.game import RULES_VERSION
from walkup_server.game.generation.build import FloorInputs, build_floor_in_steps
from walkup_server.game.model.outcomes import Refusal
from walkup_server.game.model.run import PreparedFloors, ProfileCarryOver
from walkup_server.game.turns import first_floor
from walkup_server.host.saving.comparison import SameCourse, same_bytes
from walkup_server.store.journal import DamagedError, Journal, JournalStep
from walkup_server.store.runs import RunRecord, RunSetup
from walkup_server.view.match import Match
from walkup_server.view.snapshots import NewerSnapshotError
from walkup_shared.language.phrases import Phrase
from walkup_shared.steps import Work


class Recovered(NamedTuple):
    match: Match
    step: int
    """The last of the journal's steps that it includes."""
    divergence: DamagedError | None = None
    """Why it is only the snapshot, if the journal no longer gives the run that was played."""


def recover_in_steps(pack: Pack, record: RunRecord, journal: Journal) -> Work[Recovered]:
    """A saved run's state: its snapshot played on by its journal, or else its snapshot alone.

    Without a readable snapshot, the seed and the whole journal give the same run.
    """
    checkpoint = journal.checkpoint()
    if checkpoint is None:
        match = yield from _rebuild_in_steps(pack, record, journal)
        return Recovered(match, journal.steps)
    try:
        match = Match.load(pack, checkpoint.state)
    except NewerSnapshotError:
        raise
    except ValueError as error:
        raise DamagedError(Phrase("damage.snapshot")) from error
    try:
        yield from replay_in_steps(match, journal.entries(after=checkpoint.step), checkpoint.rules)
    except DamagedError as divergence:
        return Recovered(Match.load(pack, checkpoint.state), checkpoint.step, divergence)
    return Recovered(match, journal.steps)


def _rebuild_in_steps(pack: Pack, record: RunRecord, journal: Journal) -> Work[Match]:
    match = begin_match(pack, record.setup)
    try:
        return (yield from replay_in_steps(match, journal.entries(), record.rules))
    except DamagedError as error:
        if record.rules != RULES_VERSION:
            raise DamagedError(Phrase("damage.snapshot_and_rules")) from error
        raise


def prepare_first_floors_in_steps(pack: Pack, setup: RunSetup) -> Work[PreparedFloors]:
    """Make the floors that `begin_match` needs: the first, and in a rescue the captive's."""
    carry_over, floors = _carry_over(setup), PreparedFloors()
    for number in sorted({first_floor(setup.goal), setup.goal or 1}):
        inputs = FloorInputs(1, number in carry_over.detours, carry_over.locked)
        floors[number, inputs] = yield from build_floor_in_steps(
            pack, setup.seed, setup.mode, setup.difficulty, number, inputs
        )
    return floors


def begin_match(pack: Pack, setup: RunSetup, prepared: PreparedFloors | None = None) -> Match:
    return Match.begin(
        pack,
        setup.seed,
        setup.mode,
        setup.difficulty,
        mayday=setup.mayday,
        goal=setup.goal,
        heritage=_carry_over(setup),
        prepared=prepared,
    )


def _carry_over(setup: RunSetup) -> ProfileCarryOver:
    return msgspec.json.decode(setup.heritage, type=ProfileCarryOver)


def replay_in_steps(
    match: Match, entries: Iterable[JournalStep], rules: int = RULES_VERSION
) -> Work[Match]:
    """Play steps that were recorded under some version of the rules. Raises where they diverge."""
    same = same_bytes if rules == RULES_VERSION else SameCourse(match)
    for entry in entries:
        yield
        frames = _play(match, entry)
        if isinstance(frames, Refusal) or not same(entry.frames, frames):
            raise _diverged_at(entry)
    return match


def _play(match: Match, entry: JournalStep) -> dict[int, Frame] | Refusal:
    if not 0 <= entry.input.seat <= len(match.streams):
        raise _diverged_at(entry)
    try:
        return match.play(entry.input)
    except MemoryError:
        raise
    except Exception as error:
        # The rules did not fail on it when it was recorded.
        raise _diverged_at(entry) from error


def _diverged_at(entry: JournalStep) -> DamagedError:
    return DamagedError(Phrase("damage.turn", turn=entry.turn))
