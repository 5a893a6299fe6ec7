"""The word lists: the built-in ones, extended by the user's settings."""

import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from feedgrove.model import Glossary
from feedgrove.text import digest

if TYPE_CHECKING:  # worker processes do without pydantic
    from feedgrove.settings import Wording

# Raise this with any change to how text becomes words, so that archived posts are counted again.
_RULES_VERSION = 1


@dataclass(frozen=True)
class Lexicon:
    stop_words: frozenset[str]
    korean_nouns: frozenset[str]
    aliases: tuple[tuple[str, str], ...]  # spelling, and the word that it counts as

    @classmethod
    def of(cls, settings: "Wording") -> "Lexicon":
        rows = [*_rows("aliases"), *([word, *spellings] for word, spellings in settings.aliases.items())]
        aliases: dict[str, str] = {}
        for row in rows:  # a later row takes over the whole of an earlier one that it overlaps
            spellings = [fold(spelling).strip() for spelling in row]
            word = "-".join(spellings[0].split())
            absorbed = {aliases[spelling] for spelling in spellings if spelling in aliases}
            aliases |= {spelling: word for spelling in aliases if aliases[spelling] in absorbed} if absorbed else {}
            aliases |= dict.fromkeys(filter(None, spellings), word)
        stop_words = {fold(word).strip() for word in settings.stop_words}
        nouns = {fold(noun).strip() for noun in settings.korean_nouns} | {*aliases, *stop_words}
        nouns = {noun for noun in nouns | _words("korean-nouns") if noun and "가" <= min(noun) <= max(noun) <= "힣"}
        stop_words |= {aliases[word] for word in stop_words if word in aliases}
        stop_words |= {word + ending for word in stop_words if word.isascii() for ending in ("s", "es")}
        return cls(frozenset(stop_words | _words("stop-words")), frozenset(nouns), tuple(sorted(aliases.items())))

    @cached_property
    def digest(self) -> str:
        return digest(_RULES_VERSION, sorted(self.stop_words), sorted(self.korean_nouns), self.aliases)


def fold(text: str) -> str:
    """One spelling for full-width, decomposed and capital letters."""
    return unicodedata.normalize("NFKC", text).lower()


def glossary(settings: "Wording") -> Glossary:
    pairs = [word for row in _rows("translations") for word in row if word != "|"]
    filler = _words("stop-words") | {fold(word).strip() for word in settings.stop_words}
    return Glossary(frozenset(filler), list(zip(pairs[::2], pairs[1::2], strict=True)))


def _words(name: str) -> set[str]:
    return {word for row in _rows(name) for word in row}


@cache
def _rows(name: str) -> list[list[str]]:
    lines = (Path(__file__).parent / "data" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]
