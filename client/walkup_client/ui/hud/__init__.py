"""What is shown round the map."""
