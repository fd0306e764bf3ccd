"""Draws descriptions on a grid of character cells."""
