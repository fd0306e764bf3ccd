"""From the world to what one player may know, and from that to frames."""
