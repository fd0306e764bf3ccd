"""A tower's settings."""
