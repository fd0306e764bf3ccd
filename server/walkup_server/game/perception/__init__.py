"""What a seat witnesses of the facts."""
