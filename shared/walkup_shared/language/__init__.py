"""Language files, and the words of errors."""
