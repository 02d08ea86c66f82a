"""Failures that a user can act on. Their messages are shown as they are, without a traceback."""


class YaadMapError(Exception):
    """The base of every expected failure, in the library and in the application."""


class InputError(YaadMapError, ValueError):
    """A text, date, file or option that cannot be used. The message names the cause."""


class TooLargeError(InputError):
    """Input past a stated limit."""


class MissingDataError(YaadMapError):
    """NLTK data that is needed but not installed. The message says how to get it."""
