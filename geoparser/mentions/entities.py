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
    """The named entities of any class in a sentence."""
    tokenizer, tagger, chunker = models()
    spans = list(tokenizer.span_tokenize(sentence))
    words = [sentence[start:end].replace("’", "'") for start, end in spans]
    entities: list[Span] = []
    after_entity = False
    for (start, end), ((_, tag), label) in zip(spans, chunker.parse(tagger.tag(words)).pos(), strict=True):
        # The chunker often stops short, at "Kingston" in "Kingston Police Division"; the proper nouns go on.
        if after_entity and (label != "S" or tag.startswith("NNP")):
            entities[-1] = Span(entities[-1].start, end)
        elif after_entity := label != "S":
            entities.append(Span(start, end))
    return entities
