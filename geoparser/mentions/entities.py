"""NLTK's named-entity tagger, for the paper's NNE test."""

from functools import cache, lru_cache
from typing import Any

from geoparser import nltk_data
from geoparser.records import Span

_TOKEN = r"(?:St|Mt|ST|MT|Mr|Mrs|Ms|Dr)\.|['’][sS]\b|\w+(?:-\w+)*|[^\w\s]"


@cache
def models() -> tuple[Any, Any, Any]:
    nltk_data.require(*nltk_data.TAGGER)
    from nltk.chunk import ne_chunker
    from nltk.tag import PerceptronTagger
    from nltk.tokenize import RegexpTokenizer

    return RegexpTokenizer(_TOKEN), PerceptronTagger(), ne_chunker()


@lru_cache(maxsize=8192)  # changing a weight scores the same sentences again
def named_entities(sentence: str) -> list[Span]:
    """The words of a sentence that lie in a named entity of any class."""
    tokenizer, tagger, chunker = models()
    spans = [Span(*span) for span in tokenizer.span_tokenize(sentence)]
    words = [sentence[start:end].replace("’", "'") for start, end in spans]
    tagged = chunker.parse(tagger.tag(words)).pos()
    return [span for span, (_, label) in zip(spans, tagged, strict=True) if label != "S"]
