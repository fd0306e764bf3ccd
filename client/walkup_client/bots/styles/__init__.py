"""Ways to play, named as in `--style`."""
