from tests.support.archives import archive, location, sqlite_archive  # noqa: F401
from tests.support.reports import client, editor, stocked  # noqa: F401
