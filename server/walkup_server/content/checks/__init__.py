"""The faults of a pack whose records are each well formed."""
