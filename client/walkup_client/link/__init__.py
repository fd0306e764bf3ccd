"""Reaching a tower, and keeping track of what it says."""
