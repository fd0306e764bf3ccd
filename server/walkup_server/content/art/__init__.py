"""A pack's drawings, for the browser. They are no part of its rules, and no run stores them."""
