"""Draws a run in play, in cells."""
