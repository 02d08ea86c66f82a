from tests.support.archives import archive, location, postgres_url, sqlite_archive  # noqa: F401
