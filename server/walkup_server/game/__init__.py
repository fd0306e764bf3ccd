"""The rules: synchronous and deterministic. A seed and a list of inputs give one run."""

RULES_VERSION = 3
"""Raised whenever the same seed and inputs could give another run, or other frames."""
