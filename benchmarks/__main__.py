"""`python -m benchmarks` prints each figure beside its peer's, with the ratio."""

from benchmarks import local, rules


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
    print_table(measured)
