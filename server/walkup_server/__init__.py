"""The Walkup server: it holds the truth, and tells each player only what they can see."""
