"""SQLite: posts, counts, validators and health."""
