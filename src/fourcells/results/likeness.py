"""Find pairs of answers that share unusual text. It is for a person to judge, and scores nothing.

An index of rare phrases proposes pairs, so the work grows as the class does. RapidFuzz then
aligns each pair, and the words that match inside rare phrases are counted.
"""

import builtins
import itertools
import keyword
import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from rapidfuzz.distance import LCSseq

# A phrase that more students than this use is not unusual.
MOST_USERS = 5
# Each further pass finds a passage that was moved.
PASSES = 3
MOST_WORDS = 3000
PYTHONS_OWN = {*keyword.kwlist, *dir(builtins)}
Span = tuple[int, int]


@dataclass(frozen=True)
class Kind:
    word: re.Pattern[str]
    phrase_length: int
    # To be listed, a pair shares this many unusual words, and this share of the shorter answer.
    least_words: int
    least_share: float
    ignores_names: bool = False


PROSE = Kind(re.compile(r"\w+(?:[.']\w+)*"), 3, 25, 0.35)
CODE = Kind(re.compile(r"\.?\w+|[-+*/<>=&|~]+"), 4, 45, 0.7)
RENAMED_CODE = Kind(
    re.compile(r"""#.*|"[^"\n]*"|'[^'\n]*'|\.?\w+|[^\w\s(),\[\]]"""), 5, 40, 0.45, True
)


@dataclass
class Pair:
    students: tuple[str, str]
    share: float
    # Where the shared words are in each text.
    spans: tuple[list[Span], list[Span]]


class _Text:
    def __init__(self, text: str, kind: Kind) -> None:
        found = list(itertools.islice(kind.word.finditer(text), MOST_WORDS))
        self.spans = [word.span() for word in found]
        plain = _without_name if kind.ignores_names else str.casefold
        self.words = [plain(word[0]) for word in found]
        self.phrases = list(zip(*(self.words[n:] for n in range(kind.phrase_length)), strict=False))
        # The positions of the words that are part of a rare phrase.
        self.unusual: set[int] = set()


def _without_name(word: str) -> str:
    return "name" if word.isidentifier() and word not in PYTHONS_OWN else word.strip("\"'")


def alike_pairs(answers: dict[str, str], handout: list[str], is_code: bool) -> list[Pair]:
    """`answers` goes by student. The most alike come first."""
    kinds = [RENAMED_CODE, CODE] if is_code else [PROSE]
    pairs = {pair.students: pair for kind in kinds for pair in _pairs(answers, handout, kind)}
    return sorted(pairs.values(), key=lambda pair: (-pair.share, pair.students))


def _pairs(answers: dict[str, str], handout: list[str], kind: Kind) -> list[Pair]:
    texts = {student: _Text(answer, kind) for student, answer in answers.items()}
    given = {phrase for part in handout for phrase in _Text(part, kind).phrases}
    users = defaultdict(list)
    for student, text in texts.items():
        for phrase in set(text.phrases) - given:
            users[phrase].append(student)
    most = min(MOST_USERS, max(2, len(texts) // 4))
    rare = {phrase: own for phrase, own in users.items() if 2 <= len(own) <= most}
    for text in texts.values():
        starts = [at for at, phrase in enumerate(text.phrases) if phrase in rare]
        text.unusual = {at + n for at in starts for n in range(kind.phrase_length)}
    shared = Counter(pair for own in rare.values() for pair in itertools.combinations(own, 2))
    proposed = [pair for pair, count in shared.items() if count >= kind.least_words / 2]
    return [pair for students in proposed if (pair := _compare(students, texts, kind))]


def _compare(students: tuple[str, str], texts: dict[str, _Text], kind: Kind) -> Pair | None:
    one, other = (texts[student] for student in students)
    matched = _align(one.words, other.words, kind.phrase_length)
    unusual = [(i, j) for i, j in matched if i in one.unusual and j in other.unusual]
    share = len(unusual) / min(len(one.words), len(other.words))
    if len(unusual) < kind.least_words or share < kind.least_share:
        return None
    spans = sorted(one.spans[i] for i, _ in unusual), sorted(other.spans[j] for _, j in unusual)
    return Pair(students, share, spans)


def _align(one: list[str], other: list[str], shortest: int) -> list[tuple[int, int]]:
    """The positions of the words that stand in the same runs in both."""
    one, other, matched = list(one), list(other), []
    for _ in range(PASSES):
        for start, other_start, size in LCSseq.editops(one, other).as_matching_blocks():
            if size >= shortest:
                matched += [(start + n, other_start + n) for n in range(size)]
                one[start : start + size] = ["matched here"] * size
                other[other_start : other_start + size] = ["matched there"] * size
    return matched
