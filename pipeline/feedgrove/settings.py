"""Every setting, declared once. The TOML file, the flags, the run form and the reference page follow from it."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from feedgrove.errors import FeedgroveError, UsageError
from feedgrove.text import nearest, read_text

SETTINGS_FILE = Path("config", "feedgrove.toml")
Words = Annotated[tuple[str, ...], BeforeValidator(lambda value: value.split(",") if isinstance(value, str) else value)]


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)

    @classmethod
    def checked(cls, values: Mapping[str, Any], origins: Mapping[str, str] | None = None) -> Self:
        """The settings, or an error that names the wrong key, where it came from and the nearest valid choice."""
        try:
            return cls(**values)
        except ValidationError as error:
            problem = error.errors()[0]
        key = str(problem["loc"][0])
        if isinstance(values.get(key), dict) and key != "aliases":
            reason = f"there are no [sections] but [aliases]. Remove the line [{key}]."
        elif key not in cls.model_fields:
            reason = f"unknown setting {key!r}. Did you mean {nearest(key, cls.model_fields)[0]!r}?"
        elif options := cls.choices(key):
            guess = nearest(str(values[key]), options)[0]
            reason = f"{key} cannot be {values[key]!r}. Did you mean {guess!r}? Choices: {', '.join(options)}."
        else:
            reason = f"{key} cannot be {values[key]!r}. {problem['msg']}."
        raise UsageError(f"{origins[key]}: {reason}" if origins and key in origins else reason)

    @classmethod
    def choices(cls, key: str) -> tuple[str, ...]:
        annotation = cls.model_fields[key].annotation
        return get_args(annotation) if get_origin(annotation) is Literal else ()


class Method(_Section):
    """How rows are compared and grouped."""

    weighting: Literal["auto", "context", "tfidf", "none"] = Field(
        "auto",
        description="How counts are weighted. context compares feeds by the feeds that they resemble, tfidf by "
        "their weighted words, and none leaves the table untouched. auto suits the table and the distance.",
    )
    distance: Literal["pearson", "cosine", "euclidean", "manhattan", "minkowski", "jaccard"] = Field(
        "pearson", description="How far apart two rows are. jaccard compares their sets of non-zero columns."
    )
    p: float = Field(2.0, ge=1, le=100, description="The exponent of the minkowski distance.")
    linkage: Literal["auto", "ward", "average", "complete", "single", "midpoint"] = Field(
        "auto", description="How far apart two branches are. auto is ward where that has a meaning, else average."
    )
    groups: int = Field(0, ge=0, description="A fixed number of groups. With 0 the number is found.")
    method: Literal["tree", "kmeans"] = Field("tree", description="Whether groups are branches or k-means clusters.")
    preset: Literal["none", "book"] = Field(
        "none", description="book is the book's method: its word filter, raw counts, pearson and midpoint."
    )


class Wording(_Section):
    """Which posts and words count."""

    stop_words: Words = Field((), description="Words never to count, besides the built-in ones.")
    korean_nouns: Words = Field((), description="Korean nouns to keep whole, such as names and new loanwords.")
    aliases: dict[str, Words] = Field(
        {}, description='Spellings to count as one word, such as { kubernetes = ["k8s", "쿠버네티스"] }.'
    )
    window_days: int = Field(180, ge=1, description="Posts count when they are this close to their feed's newest.")
    window_min_posts: int = Field(30, ge=1, description="A feed's newest posts that count whatever their age.")
    window_max_posts: int = Field(500, ge=1, description="The most posts of one feed that count.")


class Fetching(_Section):
    """How feeds are fetched."""

    user_agent: str = Field(
        "feedgrove/0.1 (personal feed reader)", pattern=r"^[!-~][ -~]*$", description="The User-Agent header."
    )
    deadline_seconds: float = Field(60, gt=0, le=86_400, description="The time allowed for one feed, with retries.")
    max_megabytes: float = Field(64, gt=0, description="The decoded size allowed for one feed, with its redirects.")
    max_redirects: int = Field(10, ge=0, description="The redirects followed for one feed.")
    dask: str = Field(
        "", description='Where flows fetch and count: "" here, "local" on a new Dask cluster, or a scheduler address.'
    )


class Serving(_Section):
    """The schedule, and what is kept."""

    port: int = Field(4200, ge=1, le=65_535, description="The loopback port of the Prefect UI.")
    cron: str = Field("0 7 * * *", description="When feeds are clustered, in this machine's time zone.")
    collect_cron: str = Field("30 * * * *", description='When posts are only collected. "" is never.')
    topics_cron: str = Field("15 7 * * 1", description='When topics are listed. "" is never.')
    retry_minutes: float = Field(15, gt=0, description="The wait before a new try, after every fetch has failed.")
    keep_runs: int = Field(30, ge=1, description="The runs kept of each flow, with their artifacts and folders.")
    retention_days: int = Field(0, ge=0, description="Delete archived posts older than this. With 0 none is deleted.")


class Settings(Serving, Fetching, Wording, Method):
    """All settings. Flags beat FEEDGROVE_* variables, which beat the file."""


SECTIONS = (Method, Wording, Fetching, Serving)


def load_settings(root: Path, flags: Mapping[str, Any] | None = None) -> Settings:
    values = _read_file(root / SETTINGS_FILE)
    origins = dict.fromkeys(values, SETTINGS_FILE.as_posix())
    for key in Settings.model_fields:
        variable = f"FEEDGROVE_{key.upper()}"
        if flags and key in flags:
            values[key], origins[key] = flags[key], f"--{key.replace('_', '-')}"
        elif variable in os.environ:
            values[key], origins[key] = os.environ[variable], variable
    for key, value in values.items():
        if isinstance(value, str) and key in Settings.model_fields and Settings.choices(key):
            values[key] = value.strip().lower()
    return Settings.checked(values, origins)


def _read_file(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path).replace("\xa0", " ")) if path.exists() else {}
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f'{SETTINGS_FILE.as_posix()}: {error}. A line looks like: distance = "cosine"') from error
    except FeedgroveError as error:
        raise UsageError(str(error)) from error
