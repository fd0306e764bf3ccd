"""The user interface. It draws into a cell buffer, has no globals, and touches no file."""
