"""List -> bytes -> posts."""
