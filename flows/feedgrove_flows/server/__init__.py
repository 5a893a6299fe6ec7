"""The embedded Prefect server, and what starts and tends its runs."""

FILES_PATH = "/feedgrove"  # where the server offers the folders of kept runs
