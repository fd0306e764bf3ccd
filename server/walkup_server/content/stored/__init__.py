"""A pack as a run or a recording keeps it, and reading those of earlier versions."""
