"""This process: its garbage collector, and the signals that stop it."""
