"""That good play wins at a fair rate, and that no way of fighting without thought comes near it."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean

from benchmarks.checks import Check
from benchmarks.sweep import Results, Trial, share, wins

BEST = ("loud", "quiet")
_IDLE, _FIDGETS, _CUNNING = (
    ("rush", "camp"),
    ("shuffling", "darting", "shuttling"),
    ("dancing", "lurking"),
)
_EASY, _HARD = Trial("loud", difficulty="easy"), Trial("loud", difficulty="hard")
_NEWCOMER = Trial("standing", difficulty="easy")
_PARTIES = (Trial("loud", players=2), Trial("loud", players=4))
TRIALS = (
    *(Trial(one) for one in (*BEST, *_IDLE, "standing", *_FIDGETS, *_CUNNING, "restricted")),
    *(_EASY, _HARD, _NEWCOMER, *_PARTIES),
)


def checks(results: Results) -> list[Check]:
    loud, quiet = (wins(results[Trial(style)]) for style in BEST)
    easy, hard = wins(results[_EASY]), wins(results[_HARD])
    parties = [wins(results[one]) for one in _PARTIES]
    runs = [one for style in BEST for one in results[Trial(style)]]
    killers = Counter(one.killed_by for one in runs if one.outcome == "died")
    killer = max(
        killers.keys() - {"auditor"}, key=lambda one: (killers[one], one), default="nobody"
    )
    deadliest = 100 * killers[killer] / max(1, killers.total())
    past_one = share(one.floor > 1 for one in runs)
    return [
        (
            "`loud` and `quiet` win express, 15-35%, within a factor of two",
            f"{loud:.1f}%, {quiet:.1f}%",
            15 <= min(loud, quiet) <= max(loud, quiet) <= min(35, 2 * min(loud, quiet)),
        ),
        ("easy: at least twice normal", f"{easy:.1f}%", easy >= 2 * loud),
        ("hard: under half of normal", f"{hard:.1f}%", hard < loud / 2),
        ("survives floor 1, at least 97%", f"{past_one:.1f}%", past_one >= 97),
        (
            "deaths to one kind, the Auditor aside, under 20%",
            f"{deadliest:.1f}% ({killer})",
            deadliest < 20,
        ),
        (
            "parties of 2 and 4: half to twice `loud` alone",
            ", ".join(f"{one:.1f}%" for one in parties),
            all(loud / 2 <= one <= 2 * loud for one in parties),
        ),
        *_standing(results),
        *(
            _under(results, styles, loud / 2)
            for styles in (_IDLE, _FIDGETS, _CUNNING, ["restricted"])
        ),
    ]


def _standing(results: Results) -> list[Check]:
    runs = results[Trial("standing")]
    floor, past_one = mean(one.floor for one in runs), share(one.floor > 1 for one in runs)
    on_easy = mean(one.floor for one in results[_NEWCOMER])
    return [
        (
            "`standing`: no wins, mean floor 3 at most, 90% past floor 1",
            f"{wins(runs):.1f}%, {floor:.2f}, {past_one:.1f}%",
            not wins(runs) and floor <= 3 and past_one >= 90,
        ),
        ("`standing` on easy: mean floor 3.5 or more", f"{on_easy:.2f}", on_easy >= 3.5),
    ]


def _under(results: Results, styles: Sequence[str], limit: float) -> Check:
    rates = [wins(results[Trial(style)]) for style in styles]
    names = ", ".join(f"`{style}`" for style in styles)
    return (
        f"{names}: under half of `loud`",
        ", ".join(f"{one:.1f}%" for one in rates),
        max(rates) < limit,
    )
