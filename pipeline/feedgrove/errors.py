"""Failures whose message is meant for the user."""


class FeedgroveError(Exception):
    """The root error: the job could not be done, and the message says why."""

    @staticmethod
    def from_os(error: OSError) -> "FeedgroveError":
        return FeedgroveError(f"{error.filename or 'Cannot write the results'}: {error.strerror or error}.")


class UsageError(FeedgroveError):
    """A wrong option or setting."""


class FeedError(FeedgroveError):
    """One feed could not be read. It never stops the others."""


class NotAFeedError(FeedError):
    """The bytes arrived, but they are something else, such as a web page."""


class NetworkDownError(FeedgroveError):
    """Every fetch failed, so the fault is probably on this side."""
