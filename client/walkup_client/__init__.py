"""Clients of a tower: the user interface, the terminals that show it, and bots."""
