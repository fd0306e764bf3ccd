"""Finding and joining runs."""
