"""Displays for the interface. Each shows a cell buffer and yields keys."""
