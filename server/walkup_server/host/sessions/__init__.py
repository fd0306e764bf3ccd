"""One visitor's messages."""
