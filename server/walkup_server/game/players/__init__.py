"""What a seat asks for, and when it may."""
