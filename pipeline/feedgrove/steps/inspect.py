"""What one source yields, before any filter across feeds."""

import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import orjson

from feedgrove.errors import FeedgroveError
from feedgrove.feeds.batch import Batch
from feedgrove.feeds.dates import iso_date
from feedgrove.feeds.fetch import fetch_all
from feedgrove.feeds.sources import source_of
from feedgrove.model import ArchivedPost, Counts, FeedState, UncountedFeed
from feedgrove.settings import Settings
from feedgrove.words.counting import count_feed
from feedgrove.words.english import fold_inflections
from feedgrove.words.lexicon import Lexicon


@dataclass(frozen=True)
class Inspection:
    title: str
    posts: int
    newest: str | None
    words: Counts  # commonest first


def inspect(entry: str, root: Path, settings: Settings) -> Inspection:
    source = source_of(entry.strip(), root, root, "it")
    (fetched,) = fetch_all(Batch([(source, FeedState())], settings, {}, int(time.time()), root))
    if not (feed := fetched.feed):
        raise FeedgroveError(f"{source.shown}: {fetched.state.error}.")
    lexicon = Lexicon.of(settings)
    posts = [ArchivedPost(0, post.title, post.text, "", "") for post in feed.posts]
    counts = orjson.loads(count_feed(UncountedFeed(0, None, feed.title, posts), lexicon).counts)
    words: Counter[str] = Counter()
    folded = fold_inflections(list(counts), list(counts.values()), lexicon)
    for word, count in zip(folded, counts.values(), strict=True):
        words[word] += count
    newest = max(filter(None, (post.published for post in feed.posts)), default=None)
    return Inspection(feed.title or source.shown, len(posts), iso_date(newest), dict(words.most_common()))
