"""Light, noise, sight and memory."""
