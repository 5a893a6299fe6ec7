"""Results -> pictures, text, HTML, JSON and OPML."""
