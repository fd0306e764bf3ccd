"""Machinery for any turn-based game on a grid. Nothing here knows about a tower."""
