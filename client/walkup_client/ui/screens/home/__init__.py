"""The title screen and the lobby."""
