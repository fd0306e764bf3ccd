"""Programs for those who work on Walkup. They are not installed with it."""
