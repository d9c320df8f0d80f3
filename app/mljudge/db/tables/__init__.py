"""One module for each family of tables. A change here needs a migration."""

import importlib
import pkgutil

from sqlalchemy import Table

from mljudge.db.schema import metadata


def all_tables() -> list[Table]:
    """Each table comes after those that it refers to."""
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        importlib.import_module(module.name)
    return metadata.sorted_tables
