"""The loads that a tower is put under, each beside the bare echo where that is the yardstick."""

import random
from typing import NamedTuple

from benchmarks import recorded_play, rules
from benchmarks.load import Load, Measured, actions_needed, on_echo, on_tower
from benchmarks.recorded_play import BenchRun, RecordedAction, Segment

MANY, FEW, _ACTIONS = 1000, 100, 40
_WATCHED_PLAYERS, _WATCHERS_EACH = 10, 100
_SHORT = [BenchRun(str(seed), style) for seed in range(8) for style in ("loud", "quiet")]
_LONG = [BenchRun(str(seed), "loud", "full", "easy") for seed in (2, 3, 4, 5)]
_MIDDLE_FLOOR, _EARLY, _LATE = 15, range(500, 1500), range(9500, 10_500)


class Figures(NamedTuple):
    played: list[RecordedAction]
    """What was measured with the most watchers."""
    few: Measured
    few_fast: Measured
    """As few, who make as many actions a second as the many players."""
    many: Measured
    echo: Measured
    planned: Measured
    watched: Measured
    mib_a_run: float
    watcher_ms: float
    bare_send_ms: float
    early: Measured
    late: Measured
    rules_ms: float


def measure() -> Figures:
    segments = _sampled(recorded_play.record(_SHORT, actions_needed(_ACTIONS) + 2), MANY)
    long = recorded_play.record(_LONG, actions_needed(_ACTIONS) + 2, _is_wanted)
    middle = _sampled([one for one in long if one.floor == _MIDDLE_FLOOR], 2 * FEW)
    early, late = (_sampled([one for one in long if one.turn in at], FEW) for at in (_EARLY, _LATE))
    alone, watched = (
        Load(segments[:_WATCHED_PLAYERS], _ACTIONS, 0.2, count) for count in (0, _WATCHERS_EACH)
    )
    return Figures(
        [
            action
            for segment in segments
            for action in segment.actions[actions_needed(0) : actions_needed(_ACTIONS)]
        ],
        on_tower(Load(segments[:FEW], _ACTIONS // 2)),
        on_tower(Load(segments[:FEW], _ACTIONS, FEW / MANY)),
        on_tower(Load(segments, _ACTIONS // 2)),
        on_echo(Load(segments, _ACTIONS // 4)),
        on_tower(Load(segments[: MANY // 2], _ACTIONS, watchers=1)),
        on_tower(Load(segments, _ACTIONS, watchers=1)),
        on_tower(Load(middle, _ACTIONS, 0.4)).grown_mib / len(middle),
        _a_watcher(on_tower(alone), on_tower(watched)),
        _a_watcher(on_echo(alone), on_echo(watched)),
        on_tower(Load(early, _ACTIONS, 0.25)),
        on_tower(Load(late, _ACTIONS, 0.25)),
        rules.ms_an_action(_SHORT),
    )


def _is_wanted(floor: int, turn: int) -> bool:
    return floor == _MIDDLE_FLOOR or turn in _EARLY or turn in _LATE


def _sampled(segments: list[Segment], count: int) -> list[Segment]:
    """`count` segments in a seeded order. Each is used once before any is used again."""
    if not segments:
        raise RuntimeError("no bot got that far: choose other seeds")
    return (random.Random(1).sample(segments, len(segments)) * -(-count // len(segments)))[:count]


def _a_watcher(alone: Measured, watched: Measured) -> float:
    return (watched.ms_an_action - alone.ms_an_action) * watched.actions / watched.watched
