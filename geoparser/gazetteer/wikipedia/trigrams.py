"""A trigram language model, for the paper's Table 3. The paper names no smoothing; this is Witten-Bell's.

`nltk.lm` has it too, but gives no chance to a word that only the other model saw.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

START, END, UNKNOWN = "<s>", "</s>", "<UNK>"
Gram = tuple[str, ...]


class TrigramModel:
    """Words outside `vocabulary` count as one word. Models compare only if they share a vocabulary."""

    def __init__(self, texts: Iterable[Sequence[str]], vocabulary: Collection[str]) -> None:
        self._vocabulary = vocabulary
        self._grams: Counter[Gram] = Counter()
        self._uses: Counter[Gram] = Counter()  # of a context
        self._followers: Counter[Gram] = Counter()  # how many different words came after it
        for trigram, count in Counter(gram for text in texts for gram in self.trigrams(text)).items():
            for gram in (trigram, trigram[1:], trigram[2:]):
                self._followers[gram[:-1]] += gram not in self._grams
                self._uses[gram[:-1]] += count
                self._grams[gram] += count

    def trigrams(self, text: Sequence[str]) -> Iterator[Gram]:
        padded = [START, START, *(word if word in self._vocabulary else UNKNOWN for word in text), END]
        return zip(padded, padded[1:], padded[2:], strict=False)

    def probability(self, trigram: Gram) -> float:
        estimate = 1 / (len(self._vocabulary) + 2)  # with END and UNKNOWN
        for gram in (trigram[2:], trigram[1:], trigram):
            if followers := self._followers[gram[:-1]]:
                estimate = (self._grams[gram] + followers * estimate) / (self._uses[gram[:-1]] + followers)
        return estimate

    def entropy(self, texts: Iterable[Sequence[str]]) -> float:
        """Bits a word. The perplexity is 2 to this power."""
        bits = [-math.log2(self.probability(gram)) for text in texts for gram in self.trigrams(text)]
        return sum(bits) / len(bits)
