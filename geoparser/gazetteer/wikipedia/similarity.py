"""How like the geographic keywords a text is: the paper's formulas 1 and 2."""

import math
from collections.abc import Mapping


class Keywords:
    def __init__(self, counts: Mapping[str, int]) -> None:
        self.counts = counts
        self._length = math.hypot(*counts.values())

    def dice(self, bag: Mapping[str, int]) -> float:
        return 2 * sum(word in self.counts for word in bag) / (len(bag) + len(self.counts))

    def cosine(self, bag: Mapping[str, int]) -> float:
        """The standard cosine. The paper prints a root over the product of the lengths, which can pass 1."""
        shared = sum(count * self.counts.get(word, 0) for word, count in bag.items())
        return shared and shared / (math.hypot(*bag.values()) * self._length)
