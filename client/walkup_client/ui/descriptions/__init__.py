"""What screens show, as typed values with their words filled in. Displays draw them."""
