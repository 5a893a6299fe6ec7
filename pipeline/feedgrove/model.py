"""The plain records that pass between stages. Times are seconds since 1970, in UTC."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array: TypeAlias = NDArray[Any]
else:
    Array = Any  # commands that only print results never load NumPy

Counts: TypeAlias = dict[str, int]
Merge: TypeAlias = tuple[int, int, float, int]  # a row of SciPy's merge table: two nodes, height, size
Status: TypeAlias = Literal["fetched", "unchanged", "failed"]

HOUR = 3600
DAY = 24 * HOUR

CONDITIONS = ("gone", "failing", "empty", "quiet", "moved", "ok")  # worst first
UNFIT = "fits no group"
TOO_SHORT = "too little text"
NAMED_MERGES = 50  # the branches under this many of the highest merges get keywords, so the report's cut goes that far


@dataclass(frozen=True)
class Source:
    """One entry of a feed list."""

    address: str  # a URL, which may hold secrets, or a path relative to the workspace
    shown: str  # the entry as others may see it
    kind: Literal["url", "file", "invalid"]
    title: str = ""  # from OPML
    problem: str = ""  # why an invalid entry is no source


class Post(NamedTuple):
    guid: str
    link: str
    title: str
    text: str
    published: int | None


@dataclass(frozen=True)
class Feed:
    title: str
    site: str
    posts: list[Post]


@dataclass(frozen=True)
class FeedState:
    """What is remembered of a source between runs."""

    title: str = ""
    site: str = ""
    moved_to: str = ""  # after a permanent redirect, or the feed that a home page names
    etag: str = ""
    last_modified: str = ""
    body_digest: str = ""
    status: Status = "failed"
    error: str = ""
    gone: bool = False
    checked_at: int | None = None
    failing_since: int | None = None
    changed_at: int | None = None


@dataclass(frozen=True)
class Fetched:
    """The outcome of asking for one source. `feed` is None when it failed or has not changed."""

    source: Source
    state: FeedState
    feed: Feed | None = None
    pauses: dict[str, int] = field(default_factory=dict)  # host -> when it may be asked again


class ArchivedPost(NamedTuple):
    id: int
    title: str
    text: str
    words_key: str  # digests of the rules and of the text that `words` came from
    words: str  # separated by spaces


@dataclass(frozen=True)
class UncountedFeed:
    """The posts in a feed's window, when they or the word settings have changed since it was last counted."""

    id: int
    fingerprint: str | None  # None for other posts, whose total is not the feed's
    title: str
    posts: list[ArchivedPost]


@dataclass(frozen=True)
class CountedFeed:
    id: int
    fingerprint: str | None
    counts: bytes  # as JSON, which the archive stores as it is
    tokenised: list[tuple[int, str, str]]  # id, words_key and words of each post that had to be tokenised


@dataclass(frozen=True)
class FeedHealth:
    """One entry of feeds.json. It holds no secret."""

    source: str
    name: str
    status: Status
    error: str | None
    posts: int
    condition: str  # one of CONDITIONS
    advice: str
    failing_since: str | None
    newest: str | None
    moved_to: str | None
    site: str

    @property
    def urgency(self) -> tuple[int, str]:
        """Sorts the worst first, and among those the longest ill."""
        return CONDITIONS.index(self.condition), self.failing_since or self.newest or ""


@dataclass(frozen=True)
class Headline:
    title: str
    link: str
    feed: str = ""


@dataclass(frozen=True, eq=False)
class Matrix:
    """A labelled table. `values` has one row for each name and one column for each of `columns`."""

    names: list[str]
    columns: list[str]
    values: Array


@dataclass(frozen=True)
class Glossary:
    """What naming groups needs to know about words. It never changes a tree."""

    filler: frozenset[str]
    translations: list[tuple[str, str]]


@dataclass(frozen=True)
class Neighbour:
    name: str
    distance: float
    similarity: float
    shared: list[str]


@dataclass(frozen=True)
class Item:
    """One row of the matrix, as clustered."""

    name: str
    key: str  # the same from run to run, even if the name changes
    group: int | None
    apart: str | None  # why it has no group
    language: str
    words: list[str]
    nearest: list[tuple[int, float]]  # row and distance
    centre_distance: float
    outlier_factor: float
    position: tuple[float, float]


@dataclass(frozen=True)
class Group:
    id: int
    keywords: list[str]
    members: list[str]  # nearest to the centre first
    typical: str
    language: str
    tightness: float
    separation: float | None
    support: float
    weak: bool
    sibling: int | None  # the closest group in another language

    @property
    def name(self) -> str:
        return ", ".join(self.keywords[:4]) or f"group {self.id}"


@dataclass(frozen=True)
class Panel:
    """The part of the map that one language has."""

    language: str
    left: float
    bottom: float
    width: float
    height: float


@dataclass(frozen=True)
class Duplicate:
    name: str
    repeats: str
    share: float  # of its posts that the other feed has too


@dataclass(frozen=True)
class Changes:
    """What differs from the run before."""

    new_groups: list[int]
    ended_groups: list[str]
    moved: list[tuple[str, int | None, int | None]]  # name, from, to
    joined: list[str]
    left: list[str]


@dataclass(frozen=True, repr=False)
class Clustering:
    """The whole result, and the content of clusters.json."""

    items: list[Item]
    linkage: list[Merge]
    groups: list[Group]
    method: str  # in a few words
    axis: str  # what the tree's heights measure
    projection: str  # what the map's positions are
    panels: list[Panel]  # none when the map is one whole
    notes: list[str]
    outliers: list[str]  # most unusual first
    branch_keywords: dict[int, list[str]]  # for the highest nodes of the tree
    noun: str = "feed"  # what a row is
    duplicates: list[Duplicate] = field(default_factory=list)
    changes: Changes | None = None
    inputs: str = ""  # a digest of all that a run's result depends on
    is_repeat: bool = False  # whether the run before had the same inputs
    next_id: int = 1  # ids of ended groups are never used again


@dataclass(frozen=True)
class Topic:
    keywords: list[str]
    size: int
    feeds: list[tuple[str, int]]  # name and number of posts, most first
    headlines: list[Headline]
    posts: list[Headline]


@dataclass(frozen=True)
class Period:
    start: date
    end: date
    posts: int
    topics: list[Topic]

    @property
    def title(self) -> str:
        return f"{len(self.topics)} topics in {self.posts:,} posts, {self.start} to {self.end}"
