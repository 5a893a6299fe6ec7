"""Removes what a feed repeats from post to post: footers, signatures, share lines and its own name."""

import os.path
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

_EDGE_WORDS = 3  # that posts must share at their start or end for the shared part to count as a stamp
_SENTENCE_ENDS = (". ", "! ", "? ", "… ", "] ", " | ", "。")
_STOCK_LINE = re.compile(
    r"(?i)(?:the post\b.*\b(?:appeared first|first appeared) on|continue reading|read (?:more|the (?:rest|full))"
    r"|(?:this (?:post|article|story) )?(?:was )?originally (?:published|posted|appeared)|share (?:this|on)"
    r"|all rights reserved|(?:copyright|[©ⓒ])[ ©ⓒ(]|filed under|posted (?:in|by) )"
)
_STOCK_SIGNS = (
    "appeared first on",
    "first appeared on",
    "무단전재",
    "무단 전재",
    "재배포 금지",
    "파트너스 활동",
    "원고료를",
)
_BYLINE = re.compile(r"[가-힣]{2,4} ?(?:기자|특파원)(?![가-힣])")
_NO_DIGITS = re.compile(r"\d+")
_SHORT_LINE = 300


def strip_boilerplate(feed_title: str, posts: Sequence[tuple[str, str]]) -> list[str]:
    """For each (title, text) of one feed, the text that says something of its own."""
    # With a few posts, repetition may be chance or the very subject.
    often = max(3, len(posts) // 4) if len(posts) > 2 else 2
    own_name = _own_name(feed_title)
    sentences = [_sentences(text) for _, text in posts]
    shapes = [[_shape(sentence, title) for sentence in post] for post, (title, _) in zip(sentences, posts, strict=True)]
    uses = Counter(shape for post in shapes for shape in set(post))
    bodies = [
        "\n".join([sentence for sentence, shape in zip(post, post_shapes, strict=True) if uses[shape] < often])
        for post, post_shapes in zip(sentences, shapes, strict=True)
    ]
    titles = _strip_edges([title for title, _ in posts], often)
    texts = [f"{title}\n{body}" for title, body in zip(titles, _strip_edges(bodies, often), strict=True)]
    return [own_name.sub(" ", text) for text in texts] if own_name else texts


def _own_name(feed_title: str) -> re.Pattern[str] | None:
    """The whole title as it is written. Its single words may well be the feed's subject."""
    return re.compile(rf"{re.escape(feed_title)}(?![A-Za-z])") if len(feed_title) > 2 else None


def _sentences(text: str) -> list[str]:
    if "기자" in text or "특파원" in text:
        text = _BYLINE.sub(" ", text)
    if any(sign in text for sign in _STOCK_SIGNS[:2]):  # the line quotes a title, which may hold a full stop
        text = re.sub(r"The post .{1,400}? (?:appeared first|first appeared) on .{1,200}", "", text)
    for end in _SENTENCE_ENDS:
        text = text.replace(end, f"{end}\n")
    sentences = [sentence for line in text.split("\n") if (sentence := line.strip())]
    signs = [sign for sign in _STOCK_SIGNS if sign in text]
    return [
        sentence
        for sentence in sentences
        if len(sentence) > _SHORT_LINE
        or not (_STOCK_LINE.match(sentence) or (signs and any(map(sentence.__contains__, signs))))
    ]


def _shape(sentence: str, title: str) -> str:
    """What stays the same when a template is filled in with a post's title, date or number of comments."""
    if title and title in sentence and len(sentence) > len(title) + 1:
        sentence = sentence.replace(title, "")
    return _NO_DIGITS.sub("", sentence) if len(sentence) < 80 else sentence


def _strip_edges(texts: list[str], often: int) -> list[str]:
    """Cuts the words that many texts start or end with, which no punctuation sets apart."""
    texts = list(texts)
    for step in (1, -1):
        sharing = defaultdict(list)
        for row, text in enumerate(texts):
            edge = text[:200].split()[:_EDGE_WORDS] if step == 1 else text[-200:].split()[-_EDGE_WORDS:]
            sharing[tuple(edge)].append(row)
        for words, rows in sharing.items():
            if len(rows) >= max(often, 3) and len(words) == _EDGE_WORDS:
                split = [texts[row].split()[::step] for row in rows]
                length = len(os.path.commonprefix(split))
                for row, all_words in zip(rows, split, strict=True):
                    texts[row] = " ".join(all_words[length:][::step])
    return texts
