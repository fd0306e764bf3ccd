"""What is kept on disk: one SQLite file for each data folder."""
