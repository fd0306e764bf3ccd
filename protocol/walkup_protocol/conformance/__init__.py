"""A black-box test suite for servers. It knows the specification, and nothing of any server."""
