"""The only place that joins stages. `run.py` tells the whole story."""
