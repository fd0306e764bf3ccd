"""The states of the interface, one to a file."""
