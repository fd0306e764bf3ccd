"""What each command does, in a file named for it."""
