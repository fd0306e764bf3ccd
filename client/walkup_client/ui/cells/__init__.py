"""The cell buffer."""
