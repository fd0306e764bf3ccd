"""What both home and a run can open."""
