"""The course of a run: stairs, heat, objectives and endings."""
