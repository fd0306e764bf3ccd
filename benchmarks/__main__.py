"""`python -m benchmarks` prints each figure beside its peer's, with the ratio."""

from benchmarks import local, rules, visitors


def print_table(figures: dict[str, dict[str, float]]) -> None:
    (ours, own), (peer, theirs) = figures.items()
    print(f"| | {ours} | {peer} | ratio |\n| --- | --- | --- | --- |")
    for name, value in own.items():
        print(f"| {name} | {value:.2f} | {theirs[name]:.2f} | {value / theirs[name]:.2f} |")


if __name__ == "__main__":
    measured = local.measure()
    action = "the rules for an action, beside a step, ms"
    measured["Walkup"][action] = rules.milliseconds_an_action()
    measured["DCSS"][action] = measured["DCSS"]["key to screen, median ms"]
    for front, size in visitors.measure().items():
        name = f"one more {front} visitor in a run, beside a game, MiB"
        measured["Walkup"][name] = size
        measured["DCSS"][name] = measured["DCSS"]["resident memory, MiB"]
    print_table(measured)
