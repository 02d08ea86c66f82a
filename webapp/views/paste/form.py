"""What the paste page was sent: a text, a file or an address, and a profile with its weights."""

import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from flask import current_app
from werkzeug.datastructures import FileStorage

from geoparser import InputError, Profile
from geoparser.document import jamaican_day
from webapp.article import Article
from webapp.profile import chosen_profile
from webapp.readers import BadRow, read_articles, read_day
from webapp.security import throttle
from webapp.views import context

FETCHES_A_MINUTE = 10
_KEEP_FETCHED = 600  # seconds, so that moving a weight does not ask the publisher again
_ADDRESS = re.compile(r"(?:https?://|[\w-]+(?:\.[\w-]+)+/)\S*", re.IGNORECASE)

EXAMPLE = (
    "Invented example: taxi driver killed in Bog Walk crash\n"
    "A taxi driver died and two passengers were injured when a car overturned in Bog Walk, St Catherine, "
    "yesterday evening.\n"
    "The driver, who lived in Gregory Park, Portmore, was travelling from Linstead towards Spanish Town. "
    "The passengers, both Kingston College teachers, were taken to the Spanish Town Hospital.\n"
    "In an unrelated incident, gunmen robbed a wholesale in Hopewell on Monday night. The Hanover police "
    "say the owner had just returned from Manchester, England."
)


class Slider(NamedTuple):
    name: str
    label: str
    value: float
    low: float
    high: float
    step: float


@dataclass
class Form:
    """Filled in step by step, so that after an error the page still has all that was read before it."""

    text: str = ""
    published: str = ""
    rejected: bool = False
    profile: Profile = field(default_factory=chosen_profile)
    fetched: Article | None = None
    notice: str = ""

    def read(self, fields: Mapping[str, str], file: FileStorage | None) -> None:
        self.text = fields.get("text", "").replace("\r\n", "\n")  # browsers send every line ending so
        self.published = fields.get("published", "")
        self.rejected = "rejected" in fields
        self.profile = chosen_profile(fields.get("profile") or "news")
        # The weights on the page are those of the profile that was showing.
        if fields.get("weights_of") == self.profile.name and "reset" not in fields:
            self.profile = _adjusted(self.profile, fields)
        if "example" in fields:
            self.text, self.published = EXAMPLE, "2026-03-04"
        elif file and file.filename:
            self._open(file, file.filename)

    def article(self) -> Article:
        published = read_day(self.published, "Date published")
        if not _ADDRESS.fullmatch(address := self.text.strip()):
            return Article(self.text, published=published)
        self.fetched = _fetcher()(
            address if "://" in address else f"https://{address}", time.time() // _KEEP_FETCHED
        )
        return self.fetched._replace(published=self.fetched.published or published)

    @property
    def adjusted(self) -> bool:
        return self.profile is not chosen_profile(self.profile.name)

    @property
    def pass_mark(self) -> Slider:
        usual = chosen_profile(self.profile.name).pass_mark
        low, high = (usual - 150, usual + 150) if self.profile.fitted else (0, 100)
        return Slider("pass_mark", "Pass mark", self.profile.pass_mark, low, high, 1)

    @property
    def weights(self) -> list[Slider]:
        profile = self.profile
        scale = (0, 2, 0.05) if profile.fitted else (-50, 50, 1)
        return [
            Slider(f"weight.{code}", profile.headings.get(code, code), weight, *scale)
            for code, weight in profile.weights.items()
        ]

    def _open(self, file: FileStorage, name: str) -> None:
        articles = read_articles(file.stream, name)
        first = next(articles, None)
        if first is None or isinstance(first, BadRow):
            raise InputError(str(first or f"{name} holds no article."))
        if next(articles, None):
            self.notice = (
                f"{name} holds several articles, and this is the first. `yaadmap parse` reads them all."
            )
        headline = (
            f"{first.title}\n" if first.title and not first.text.lstrip().startswith(first.title) else ""
        )
        self.text = headline + first.text.replace("\r\n", "\n")
        self.published = str(jamaican_day(first.published) or self.published)


def _adjusted(profile: Profile, fields: Mapping[str, str]) -> Profile:
    def number(name: str, label: str, usual: float) -> float:
        try:
            return float(fields.get(name) or usual)
        except ValueError:
            raise InputError(f"{label} must be a number.") from None

    weights = {
        code: number(f"weight.{code}", f"The weight of {code}", usual)
        for code, usual in profile.weights.items()
    }
    pass_mark = number("pass_mark", "The pass mark", profile.pass_mark)
    if not pass_mark.is_integer():
        raise InputError("The pass mark must be a whole number.")
    if (weights, pass_mark) == (profile.weights, profile.pass_mark):
        return profile
    return profile.adjusted(weights, int(pass_mark))


def _fetch(address: str, _period: float) -> Article:
    from webapp.scraper.single import fetch_article

    throttle("fetched addresses", FETCHES_A_MINUTE)
    return fetch_article(address, context.site().archive)


def _fetcher() -> Callable[[str, float], Article]:
    fetcher: Callable[[str, float], Article] = current_app.extensions.setdefault(
        "fetcher", lru_cache(32)(_fetch)
    )
    return fetcher
