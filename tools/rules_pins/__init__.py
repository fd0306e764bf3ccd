"""Pins what the rules do, and what a snapshot holds, to their version numbers."""
