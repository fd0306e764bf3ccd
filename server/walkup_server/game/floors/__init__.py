"""Floor making. A floor depends on the seed and its number, never on what a player did."""
