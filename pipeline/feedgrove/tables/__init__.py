"""Matrix <-> delimited text."""
