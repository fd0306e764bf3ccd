"""What the results of a sweep are held against, by subject."""
