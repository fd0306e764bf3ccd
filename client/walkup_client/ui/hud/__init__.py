"""Describes a run in play: its header, sidebar and hints, and what is on a tile."""
