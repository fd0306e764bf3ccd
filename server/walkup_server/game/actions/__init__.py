"""What anybody can do."""
