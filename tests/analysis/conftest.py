from tests.support.archives import archive, location, sqlite_archive  # noqa: F401
