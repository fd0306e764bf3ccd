"""What the styles share."""
