"""Content packs: what a game is made of, as data."""
