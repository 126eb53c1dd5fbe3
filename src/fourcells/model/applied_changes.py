"""The keys of the markers' changes that have been applied, so that none is applied twice."""

from collections.abc import Collection

from nbgrader.api import Gradebook
from sqlalchemy import Column, MetaData, String, Table, inspect, select

TABLE = Table(
    "fourcells_applied_change",
    MetaData(),
    # ASSIGNMENT/NOTEBOOK/CELL
    Column("question", String(400), primary_key=True),
    Column("key", String(64), primary_key=True),
)


def load_keys(gradebook: Gradebook, question: str) -> set[str]:
    if not inspect(gradebook.db.connection()).has_table(TABLE.name):
        return set()
    return set(gradebook.db.scalars(select(TABLE.c.key).where(TABLE.c.question == question)))


def add_keys(gradebook: Gradebook, question: str, keys: Collection[str]) -> None:
    """The caller commits."""
    if keys:
        TABLE.create(gradebook.db.connection(), checkfirst=True)
        gradebook.db.execute(TABLE.insert(), [{"question": question, "key": key} for key in keys])
