"""The command line: its arguments, and its exit status."""

from walkup.cli.root import main

__all__ = ["main"]
