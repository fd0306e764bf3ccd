"""The page, and what it is sent."""
