"""Geometry and text handling that the server and its clients must agree on."""
