"""Put similar answers next to each other, in a time that grows only as the class does."""

import re
from collections import Counter

# How far ahead to look for an answer's nearest neighbour.
WINDOW = 200
MOST_WORDS = 1000


def similar_together(texts: list[str]) -> list[int]:
    """The texts' positions, in their new order."""
    words = [set(re.findall(r"\w+", text.casefold())) for text in texts]
    uses = Counter(word for own in words for word in own)
    # The word that splits the class most evenly is the highest bit, so a sort groups roughly.
    telling = sorted(uses, key=lambda word: (abs(2 * uses[word] - len(texts)), word))[:MOST_WORDS]
    bit = {word: 1 << place for place, word in enumerate(reversed(telling))}
    sets = [sum(bit.get(word, 0) for word in own) for own in words]
    waiting = sorted(range(len(texts)), key=lambda at: (sets[at], texts[at]))
    order = [waiting.pop()] if waiting else []
    while waiting:
        last = sets[order[-1]]
        nearby = range(len(waiting) - 1, max(-1, len(waiting) - 1 - WINDOW), -1)
        order.append(waiting.pop(max(nearby, key=lambda at: _overlap(last, sets[waiting[at]]))))
    return order


def _overlap(one: int, other: int) -> float:
    return (one & other).bit_count() / ((one | other).bit_count() or 1)
