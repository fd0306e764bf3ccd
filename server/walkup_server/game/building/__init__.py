"""The building as a weapon. Its rules ask about materials, and treat every actor alike."""
