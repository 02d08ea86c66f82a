"""The schema as it is now, one module for each area. The migrations are what create it."""

import pkgutil
from importlib import import_module

from sqlalchemy import MetaData, Table

metadata = MetaData()


def all_tables() -> list[Table]:
    """Every table, each after those it refers to."""
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return metadata.sorted_tables
