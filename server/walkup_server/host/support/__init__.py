"""Rate limits, slow work in slices, origins of requests, and the packs on offer."""
