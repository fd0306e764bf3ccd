"""Players that are programs. They read a Mirror, and so know only what a person would."""
