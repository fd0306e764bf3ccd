"""That a run has a shape: little walking, a clock and heat that bite, and fights that count."""

from statistics import median

from benchmarks.checks import Check
from benchmarks.observed import Played
from benchmarks.sweep import Results, Trial, share, wins
from benchmarks.targets.fights import BEST
from walkup_server.content.loader import built_in

_OVERTIME = tuple(Trial("loud", overtime=level) for level in (1, 5, 10))
_ABLE = (*BEST, "cowboy", "facilities", "personnel")
TRIALS = (
    *(Trial(one) for one in (*_ABLE, "standing", "thorough")),
    *_OVERTIME,
    *(Trial(one, "full") for one in BEST),
)


def checks(results: Results) -> list[Check]:
    able = [one for style in _ABLE for one in results[Trial(style)]]
    full = [wins(results[Trial(one, "full")]) for one in BEST]
    overtime = [wins(results[one]) for one in (Trial("loud"), *_OVERTIME)]
    return [
        *_pace(results),
        *_pressure(results),
        *_opposition(able),
        (
            "`loud` and `quiet` win full, 5-20%",
            ", ".join(f"{one:.1f}%" for one in full),
            all(5 <= one <= 20 for one in full),
        ),
        (
            "wins fall through Overtime 1, 5 and 10, and 10 is won",
            ", ".join(f"{one:.1f}%" for one in overtime[1:]),
            overtime[0] >= overtime[1] > overtime[2] > overtime[3] > 0,
        ),
    ]


def _pace(results: Results) -> list[Check]:
    runs = results[Trial("standing")]
    automatic = 100 * sum(one.automatic for one in runs) / sum(one.actions for one in runs)
    steps = median(each for one in runs + results[Trial("loud")] for each in one.to_decide)
    return [
        (
            "`standing`: automatic steps, 70% of its actions at most",
            f"{automatic:.1f}%",
            automatic <= 70,
        ),
        ("steps from arrival to a decision: median 12 at most", f"{steps:g}", steps <= 12),
    ]


def _pressure(results: Results) -> list[Check]:
    def late(style: str) -> float:
        times = [one.minutes_at_roof for one in results[Trial(style)]]
        return share(one <= 0 for one in times if one is not None)

    def hot(style: str) -> float:
        return share(one.top_heat >= 3 for one in results[Trial(style)] if one.outcome == "won")

    return [
        (
            "on the roof after midnight: `thorough` mostly, `loud` and `quiet` mostly not",
            ", ".join(f"{late(one):.1f}%" for one in ("thorough", *BEST)),
            late("thorough") > 50 > max(map(late, BEST)),
        ),
        (
            "wins that reach heat 3: most of `loud`'s, under a quarter of `quiet`'s",
            f"{hot('loud'):.1f}%, {hot('quiet'):.1f}%",
            hot("loud") > 50 and hot("quiet") < 25,
        ),
    ]


def _opposition(runs: list[Played]) -> list[Check]:
    pack, on_the_roof = built_in(), [one for one in runs if one.finale]
    lieutenants = {
        kind: share(one.fell_to == kind for one in runs if kind in one.met)
        for kind in pack.lieutenant
    }
    finales = {
        name: 100 - wins(one for one in on_the_roof if one.finale == name) for name in pack.finale
    }
    return [
        *(
            (
                f"each {what} ends some of the runs that meet it, and half at most",
                ", ".join(f"{name} {rate:.0f}%" for name, rate in ended.items()),
                all(0 < rate <= 50 for rate in ended.values()),
            )
            for what, ended in (("lieutenant", lieutenants), ("plan", finales))
        ),
        (
            "runs that reach the roof win there, 50-75%",
            f"{wins(on_the_roof):.1f}%",
            50 <= wins(on_the_roof) <= 75,
        ),
    ]
