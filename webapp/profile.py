"""The profile that the application reads news with."""

import os
from dataclasses import replace
from functools import cache

from geoparser import Profile, load_profile
from geoparser.errors import InputError


def chosen_profile(name: str = "news") -> Profile:
    """A built-in profile, but "news" is the one at YAADMAP_PROFILE if that is set."""
    path = os.environ.get("YAADMAP_PROFILE")
    return _read(path) if path and name == "news" else load_profile(name)


@cache
def _read(path: str) -> Profile:
    try:
        return replace(Profile.read(path), name="news")
    except InputError as error:
        raise InputError(f"YAADMAP_PROFILE: {error}") from None
