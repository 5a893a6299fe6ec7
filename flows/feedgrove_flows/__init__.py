"""Prefect flows, the server around them, and the command line."""
