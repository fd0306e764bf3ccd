"""Journals, recovery and replay files."""
