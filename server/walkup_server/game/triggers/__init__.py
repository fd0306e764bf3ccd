"""Lets perks, items, effects and creatures react to what happens."""
