"""Makes floors."""
