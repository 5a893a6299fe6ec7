"""Prefect flows, the server around them, and the command line."""

import os

# Prefect reports usage unless these are set before it is imported.
os.environ.update(
    DO_NOT_TRACK="1", PREFECT_SERVER_ANALYTICS_ENABLED="false", PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY="false"
)
