"""Runs one place finder, in a Python that has it: texts in on standard input, spans and CPU seconds out."""

import gc
import json
import sys
import time
from collections.abc import Callable, Iterable

Finder = Callable[[list[str]], Iterable[list[tuple[int, int]]]]


def spacy_finder(model: str, together: bool = True) -> Finder:
    import spacy

    nlp = spacy.load(model)
    places = ("GPE", "LOC", "FAC")
    return lambda texts: (
        [(it.start_char, it.end_char) for it in doc.ents if it.label_ in places]
        for doc in (nlp.pipe(texts) if together else map(nlp, texts))
    )


def bert_finder(model: str) -> Finder:
    from transformers import pipeline

    tag = pipeline("ner", model, aggregation_strategy="first", stride=32)
    return lambda texts: (
        [(it["start"], it["end"]) for it in tag(text) if it["entity_group"] == "LOC"] for text in texts
    )


def flashgeotext_finder() -> Finder:
    from flashgeotext.geotext import GeoText

    extract = GeoText().extract
    return lambda texts: (
        [span for city in extract(text)["cities"].values() for span in city["span_info"]] for text in texts
    )


def places_finder(profile_name: str) -> Finder:
    from geoparser import load_profile
    from geoparser.document import Document
    from geoparser.gazetteer import embedded

    profile, gazetteer = load_profile(profile_name), embedded()
    return lambda texts: (
        [
            (it.start, it.end)
            for it in profile.method.find(Document.of(text), gazetteer, profile)
            if it.accepted
        ]
        for text in texts
    )


def whole_finder(together: bool) -> Finder:
    from geoparser import parse, parse_many

    def spans(texts: list[str]) -> Iterable[list[tuple[int, int]]]:
        day = "2026-03-04"
        results = (
            parse_many((it, day) for it in texts) if together else (parse(it, published=day) for it in texts)
        )
        return ([(it.start, it.end) for it in result.places] for result in results)

    return spans


FINDERS: dict[str, Callable[[], Finder]] = {
    "YaadMap `news`, places": lambda: places_finder("news"),
    "YaadMap `news`, places and incidents, `parse_many`": lambda: whole_finder(together=True),
    "YaadMap `news`, places and incidents, `parse` on each": lambda: whole_finder(together=False),
    "YaadMap `paper`, places": lambda: places_finder("paper"),
    "spaCy `en_core_web_sm`": lambda: spacy_finder("en_core_web_sm"),
    "spaCy `en_core_web_sm`, on each": lambda: spacy_finder("en_core_web_sm", together=False),
    "spaCy `en_core_web_trf`": lambda: spacy_finder("en_core_web_trf"),
    "`dslim/bert-base-NER`": lambda: bert_finder("dslim/bert-base-NER"),
    "flashgeotext (look-up only)": flashgeotext_finder,
}

if __name__ == "__main__":
    texts = json.load(sys.stdin)
    find = FINDERS[sys.argv[1]]()
    list(find(["A man was shot in Zorbel Pen, Clarendon, on Friday."]))  # loading is not timed
    gc.collect()  # nor the collector's first walk over what was loaded
    started = time.process_time()
    spans = list(find(texts))
    print(json.dumps({"seconds": time.process_time() - started, "spans": spans}))
