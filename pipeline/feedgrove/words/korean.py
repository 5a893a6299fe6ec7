"""The nouns in a run of Hangul.

MeCab-ko is good at telling where particles and endings start, but it cuts a loanword that it does not know
into pieces (쿠 + 버네 + 티스). So we take its tags, and join those pieces again.
"""

import re
import threading
from functools import cache
from typing import Any

_NOUN = ("NNG", "NNP", "UNKNOWN")
_AFFIX = ("XPN", "XSN", "NNB", "NNBC", "NR", "NP", "IC", "MM", "MAG", "XR")  # what a piece of a noun is mistaken for
_LOOSE_SUFFIX = frozenset("들 님 씨 적 별 용 쯤 째 끼리 상 간 당 등 중 내 때 것 거 수 뿐 시 후 전 측 및".split())
# Syllables that Sino-Korean words lack mark a loanword: those with ㅋ, with a bare ㅡ, and a few more.
_BORROWED = re.compile(
    "[카-킿그드르므브스즈츠트프흐터러머버너더디티데테네레메베페웨워셔션퍼니리링닝딩팅넷럼랫램템텐센션]"
)
_tagger_lock = threading.Lock()


def nouns(run: str, known: frozenset[str], is_glued: bool = False) -> list[str]:
    """`is_glued` says that the run follows a foreign word or a number, as in Python으로."""
    for length in range(min(len(run), 20), 0, -1):
        if (noun := run[:length]) in known:
            rest = _morphemes(run[length:], is_glued=True)
            if not rest or rest[0][1].startswith(("J", "VCP")) or (length > 1 and len(rest[0][0]) > 1):
                return [noun, *_join(rest, known)]
            if length > 1 and (rest[0][0] in _LOOSE_SUFFIX or rest[0][1].startswith(("XSV", "XSA"))):
                return [noun]
    pieces = _morphemes(run, is_glued)
    while is_glued and pieces and len(pieces[0][0]) == 1:  # a counter or a particle: 3월, AI가
        del pieces[0]
    return _join(pieces, known)


def _join(pieces: list[tuple[str, str]], known: frozenset[str]) -> list[str]:
    runs: list[list[tuple[str, str]]] = [[]]
    for place, (form, tag) in enumerate(pieces):
        following = pieces[place + 1] if place + 1 < len(pieces) else ("", "")
        is_inside_loanword = tag.startswith("J") and following[1] in _NOUN and _BORROWED.search(following[0])
        if tag in _NOUN or tag in _AFFIX or (runs[-1] and is_inside_loanword):
            runs[-1].append((form, tag))
        else:
            runs.append([])
    return [word for run in runs for word in _split_compound(run) if len(word) > 1 or word in known]


def _split_compound(run: list[tuple[str, str]]) -> list[str]:
    while len(run) > 1 and (
        run[-1][0] in _LOOSE_SUFFIX or (run[-1][1] in ("NNB", "NNBC", "MAG") and len(run[-1][0]) > 1)
    ):
        run = run[:-1]
    if not any(tag in _NOUN for _, tag in run):
        return []
    words = [run[0][0]]
    for form, _ in run[1:]:
        if len(form) == 1 or len(words[-1]) == 1 or (_BORROWED.search(form) and _BORROWED.search(words[-1])):
            words[-1] += form
        else:
            words.append(form)
    return words


def _morphemes(run: str, is_glued: bool) -> list[tuple[str, str]]:
    if not run:
        return []
    with _tagger_lock:
        fields = _tagger().parse(f"A{run}" if is_glued else run).split()
    return list(zip(fields[::2], fields[1::2], strict=True))[is_glued:]


@cache
def _tagger() -> Any:
    from mecab_ko import Tagger

    return Tagger(r"""-O '' -F '%m %f[0] ' -U '%m UNKNOWN ' -E ' '""")
