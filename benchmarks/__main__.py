"""`python -m benchmarks` prints each figure beside its peer's, with the ratio."""

from benchmarks import local


def print_table(figures: dict[str, dict[str, float]]) -> None:
    (ours, own), (peer, theirs) = figures.items()
    print(f"| | {ours} | {peer} | ratio |\n| --- | --- | --- | --- |")
    for name, value in own.items():
        print(f"| {name} | {value:.1f} | {theirs[name]:.1f} | {value / theirs[name]:.2f} |")


if __name__ == "__main__":
    print_table(local.measure())
