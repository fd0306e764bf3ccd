"""What a visitor knows, and has chosen."""
