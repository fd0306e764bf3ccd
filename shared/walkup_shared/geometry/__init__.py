"""Cells, masks, sight and routes."""
