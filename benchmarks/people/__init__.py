"""A load like that of people: a key now and then, to explore or to fight."""
