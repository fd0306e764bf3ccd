"""Measurements of Walkup beside its peers."""
