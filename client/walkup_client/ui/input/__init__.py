"""The names of keys, and what they mean."""
