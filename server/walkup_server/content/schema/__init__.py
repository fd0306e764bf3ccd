"""The records that a pack is made of."""
