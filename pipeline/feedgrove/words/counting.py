"""One feed's posts -> its word counts. It touches no archive, so it can run on another machine."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import orjson

from feedgrove.model import CountedFeed, Counts, UncountedFeed
from feedgrove.text import digest
from feedgrove.words.boilerplate import strip_boilerplate
from feedgrove.words.lexicon import Lexicon
from feedgrove.words.tokens import tokeniser_for

_FOREIGN_SAMPLE = 30  # of a feed's commonest words, a third are grammar when its language is not on our own list


def count_feeds(feeds: Sequence[UncountedFeed], lexicon: Lexicon) -> list[CountedFeed]:
    rules = lexicon.digest
    return [_count_feed(feed, lexicon, rules) for feed in feeds]


def _count_feed(feed: UncountedFeed, lexicon: Lexicon, rules: str) -> CountedFeed:
    tokeniser = tokeniser_for(lexicon)
    texts = strip_boilerplate(feed.title, [(post.title, post.text) for post in feed.posts])
    total: Counter[str] = Counter()
    fresh = []
    for post, text in zip(feed.posts, texts, strict=True):
        key = digest(rules, text)
        if key == post.words_key:
            words = post.words.split()
        else:
            words = tokeniser.words(text)
            fresh.append((post.id, key, " ".join(words)))
        total.update(words)
    return CountedFeed(feed.id, feed.fingerprint, orjson.dumps(_without_foreign_grammar(total)), fresh)


def _without_foreign_grammar(counts: Counter[str]) -> Counts:
    """Other languages' stop words apply only to feeds in them: "die" and "war" are subjects in English."""
    commonest = {word for word, _ in counts.most_common(_FOREIGN_SAMPLE)}
    grammar = max(_foreign_stop_words(), key=lambda words: len(words & commonest))
    if len(grammar & commonest) * 3 < _FOREIGN_SAMPLE and not any("一" <= word <= "鿿" for word in commonest):
        return counts
    return {word: count for word, count in counts.items() if word not in grammar}


@cache
def _foreign_stop_words() -> list[set[str]]:
    import stopwordsiso

    return [stopwordsiso.stopwords(code) for code in sorted(stopwordsiso.langs() - {"en", "ko"})]
