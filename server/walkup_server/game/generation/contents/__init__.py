"""What is put on a floor once it is laid out."""
