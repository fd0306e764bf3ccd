"""Rebuilds a run from its snapshot and journal, checking every frame against the one sent."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from walkup_protocol.codec import MSGPACK
from walkup_server.content.schema.pack import Pack
from walkup_server.game import RULES_VERSION
from walkup_server.game.generation.build import Terms, building
from walkup_server.game.model.outcomes import Refusal
from walkup_server.game.model.run import Heritage, Prepared
from walkup_server.game.turns import first_floor
from walkup_server.store.journal import DamagedError, Entry, Journal
from walkup_server.store.runs import RunRecord, Setting
from walkup_server.view.match import Match
from walkup_shared.language.phrases import Phrase
from walkup_shared.steps import Work


class Recovered(NamedTuple):
    match: Match
    lost: int
    """Inputs that were left out because they were played under other rules."""


def recovering(pack: Pack, record: RunRecord, journal: Journal) -> Work[Recovered]:
    """Without a readable snapshot, the seed and the whole journal give the same run."""
    checkpoint = journal.checkpoint()
    if checkpoint is None:
        if record.rules != RULES_VERSION:
            raise DamagedError(Phrase("damage.snapshot_and_rules"))
        return Recovered(
            (yield from replaying(opening(pack, record.setting), journal.entries())), 0
        )
    try:
        match = Match.load(pack, checkpoint.state)
    except ValueError as error:
        raise DamagedError(Phrase("damage.snapshot")) from error
    if checkpoint.rules != RULES_VERSION:
        return Recovered(match, journal.steps - checkpoint.step)
    return Recovered((yield from replaying(match, journal.entries(after=checkpoint.step))), 0)


def first_floors(pack: Pack, setting: Setting) -> Work[Prepared]:
    """Those that `opening` needs: the first, and in a rescue the captive's."""
    heritage, floors = _heritage(setting), Prepared()
    for number in sorted({first_floor(setting.goal), setting.goal or 1}):
        terms = Terms(1, number in heritage.detours, heritage.locked)
        floors[number, terms] = yield from building(
            pack, setting.seed, setting.mode, setting.difficulty, number, terms
        )
    return floors


def opening(pack: Pack, setting: Setting, prepared: Prepared | None = None) -> Match:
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


def _heritage(setting: Setting) -> Heritage:
    return msgspec.json.decode(setting.heritage, type=Heritage)


def replaying(match: Match, entries: Iterable[Entry]) -> Work[Match]:
    for entry in entries:
        yield
        frames = match.play(entry.input) if 0 <= entry.input.seat <= len(match.streams) else {}
        if isinstance(frames, Refusal) or entry.frames != {
            seat: MSGPACK.encode(frame) for seat, frame in frames.items()
        }:
            raise DamagedError(Phrase("damage.turn", turn=entry.turn))
    return match
