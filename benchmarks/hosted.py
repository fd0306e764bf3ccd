"""The loads that a tower is put under, each beside the bare echo where that is the yardstick."""

import random
from typing import NamedTuple

from benchmarks import rules, tapes
from benchmarks.load import Load, Tally, beats_needed, on_echo, on_tower
from benchmarks.tapes import Beat, BenchRun, Part

CROWD, FEW, _BEATS = 1000, 100, 40
_STARS, _AUDIENCE = 10, 100
_SHORT = [BenchRun(str(seed), style) for seed in range(8) for style in ("loud", "quiet")]
_LONG = [BenchRun(str(seed), "loud", "full", "easy") for seed in (2, 3, 4, 5)]
_MIDDLE_FLOOR, _EARLY, _LATE = 15, range(500, 1500), range(9500, 10_500)


class Figures(NamedTuple):
    played: list[Beat]
    """What was measured with the most watchers."""
    few: Tally
    hurried: Tally
    """As few, who make as many actions a second as the crowd."""
    crowd: Tally
    echo: Tally
    planned: Tally
    watched: Tally
    mib_a_run: float
    watcher_ms: float
    bare_send_ms: float
    early: Tally
    late: Tally
    rules_ms: float


def measure() -> Figures:
    parts = _dealt(tapes.record(_SHORT, beats_needed(_BEATS) + 2), CROWD)
    long = tapes.record(_LONG, beats_needed(_BEATS) + 2, _is_wanted)
    middle = _dealt([one for one in long if one.floor == _MIDDLE_FLOOR], 2 * FEW)
    early, late = (_dealt([one for one in long if one.turn in at], FEW) for at in (_EARLY, _LATE))
    alone, famous = (Load(parts[:_STARS], _BEATS, 0.2, count) for count in (0, _AUDIENCE))
    return Figures(
        [beat for part in parts for beat in part.beats[beats_needed(0) : beats_needed(_BEATS)]],
        on_tower(Load(parts[:FEW], _BEATS // 2)),
        on_tower(Load(parts[:FEW], _BEATS, FEW / CROWD)),
        on_tower(Load(parts, _BEATS // 2)),
        on_echo(Load(parts, _BEATS // 4)),
        on_tower(Load(parts[: CROWD // 2], _BEATS, watchers=1)),
        on_tower(Load(parts, _BEATS, watchers=1)),
        on_tower(Load(middle, _BEATS, 0.4)).grown_mib / len(middle),
        _a_watcher(on_tower(alone), on_tower(famous)),
        _a_watcher(on_echo(alone), on_echo(famous)),
        on_tower(Load(early, _BEATS, 0.25)),
        on_tower(Load(late, _BEATS, 0.25)),
        rules.ms_an_action(_SHORT),
    )


def _is_wanted(floor: int, turn: int) -> bool:
    return floor == _MIDDLE_FLOOR or turn in _EARLY or turn in _LATE


def _dealt(parts: list[Part], count: int) -> list[Part]:
    """Each is used once before any is used again."""
    if not parts:
        raise RuntimeError("no bot got that far: choose other seeds")
    return (random.Random(1).sample(parts, len(parts)) * -(-count // len(parts)))[:count]


def _a_watcher(alone: Tally, watched: Tally) -> float:
    return (watched.ms_an_action - alone.ms_an_action) * watched.actions / watched.watched
