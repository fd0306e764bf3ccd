"""The `walkup` command: arguments and wiring."""

__version__ = "0.1.0"
