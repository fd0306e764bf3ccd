"""The interface as a tower serves it: to browsers and over SSH. And the tower's plain pages."""
