"""Posts -> counts -> matrix."""
