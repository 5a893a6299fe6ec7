"""The archive's format, as numbered migrations. Never edit a released one: add another."""

import sqlite3
from pathlib import Path

from feedgrove.errors import FeedgroveError

_APPLICATION_ID = int.from_bytes(b"fgrv")

MIGRATIONS = (
    """
    CREATE TABLE feeds (
        id INTEGER PRIMARY KEY,
        address TEXT NOT NULL UNIQUE,
        title TEXT NOT NULL, site TEXT NOT NULL, moved_to TEXT NOT NULL,
        etag TEXT NOT NULL, last_modified TEXT NOT NULL, body_digest TEXT NOT NULL,
        status TEXT NOT NULL, error TEXT NOT NULL, gone INTEGER NOT NULL,
        checked_at INTEGER, failing_since INTEGER, changed_at INTEGER
    );
    CREATE TABLE posts (
        id INTEGER PRIMARY KEY,
        feed INTEGER NOT NULL REFERENCES feeds,
        guid TEXT NOT NULL, link TEXT NOT NULL, title TEXT NOT NULL,
        published INTEGER,
        first_seen INTEGER NOT NULL,
        dated INTEGER NOT NULL,  -- published, unless that is unknown or in the future
        digest TEXT NOT NULL,  -- of the title and text
        text TEXT NOT NULL
    );
    CREATE INDEX posts_by_date ON posts (feed, dated, digest);
    CREATE INDEX posts_by_digest ON posts (feed, digest);
    CREATE INDEX posts_by_identity ON posts (feed, coalesce(nullif(guid, ''), nullif(link, ''), title));
    CREATE TABLE post_words (
        post INTEGER PRIMARY KEY REFERENCES posts ON DELETE CASCADE,
        key TEXT NOT NULL,
        words TEXT NOT NULL
    );
    CREATE TABLE feed_counts (
        feed INTEGER PRIMARY KEY REFERENCES feeds,
        fingerprint TEXT NOT NULL,
        counts BLOB NOT NULL
    );
    CREATE TABLE pauses (server TEXT PRIMARY KEY, until INTEGER NOT NULL);
    """,
)


def connect(path: Path) -> sqlite3.Connection:
    """An open archive of the current format. One that is newer, foreign or damaged is refused untouched."""
    connection = sqlite3.connect(path, timeout=60, check_same_thread=False)
    try:
        version, application = (
            connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("user_version", "application_id")
        )
        is_empty = not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        if version > len(MIGRATIONS):
            raise FeedgroveError(f"{path} has format {version}, from a newer feedgrove. Upgrade this one.")
        if application != _APPLICATION_ID and not is_empty:
            raise FeedgroveError(f"{path} is not a feedgrove archive. Move it away to start a new one.")
        if (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(verdict)
        connection.execute("PRAGMA page_size = 16384")  # for a new archive: posts are long
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA wal_autocheckpoint = 256")  # often, so that closing has little left to copy
        for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
            connection.executescript(
                f"BEGIN; {script}; PRAGMA user_version = {number}; PRAGMA application_id = {_APPLICATION_ID}; COMMIT"
            )
    except BaseException:
        connection.close()
        raise
    return connection
