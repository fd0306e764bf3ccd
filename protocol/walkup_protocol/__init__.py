"""The Walkup protocol: its messages, their encodings, and the view that they add up to."""
