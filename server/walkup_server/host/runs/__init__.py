"""Runs in memory, and who is connected to them."""
