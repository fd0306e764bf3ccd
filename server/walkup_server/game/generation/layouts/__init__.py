"""A floor's walls, rooms and furniture."""
