"""What enemies decide."""
