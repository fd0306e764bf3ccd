"""Health, effects, stamina and benefits."""
