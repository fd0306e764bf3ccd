"""Measurements that are held against targets."""

from typing import TypeAlias

Check: TypeAlias = tuple[str, str, bool]
"""The target, what was measured, and whether it is met."""


def print_checks(checks: list[Check]) -> bool:
    """Prints a Markdown table. Returns whether every target is met."""
    print("| check | measured | met |\n| --- | --- | --- |")
    for name, figure, met in checks:
        print(f"| {name} | {figure} | {'yes' if met else '**no**'} |")
    return all(met for *_, met in checks)
