"""The folder that a user works in: its lock, its runs and its latest results."""
