"""Saved state, facts, and the plain changes to them."""
