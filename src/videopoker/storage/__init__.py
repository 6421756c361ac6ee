"""History, settings and the saved game, in one SQLite file."""
