"""Reading the rows that nearly every request needs, and saving many at once.

Django takes longer to write such a query than the database takes to answer it.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from django.db import connections
from django.db.models import Model
from django.db.models.expressions import Col

M = TypeVar("M", bound=Model)


def rows_of(model: type[M], clauses: str, *values: object) -> list[M]:
    """`clauses` is fixed SQL, from the condition on, with a `%s` for each value."""
    connection = connections["default"]
    adapted = [connection.ops.adapt_unknown_value(value) for value in values]
    with connection.cursor() as cursor:
        cursor.execute(f"{_select(model)} WHERE {clauses}", adapted)
        rows = [list(row) for row in cursor.fetchall()]
    names = [field.attname for field in model._meta.concrete_fields]
    for row in rows:
        for place, convert, column in _converters(model):
            row[place] = convert(row[place], column, connection)
    return [model.from_db("default", names, row) for row in rows]


def row_of(model: type[M], clauses: str, *values: object) -> M | None:
    return next(iter(rows_of(model, clauses, *values)), None)


def save_rows(rows: Sequence[Model], names: Sequence[str]) -> None:
    """As `bulk_update`, which is no quicker than saving each. The rows are of one table."""
    if not rows:
        return
    connection = connections["default"]
    table = rows[0]._meta
    fields = [each for each in table.concrete_fields if {each.name, each.attname} & {*names}]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = [
        [
            *(each.get_db_prep_save(getattr(row, each.attname), connection) for each in fields),
            row.pk,
        ]
        for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(f'UPDATE "{table.db_table}" SET {columns} WHERE id = %s', values)


@cache
def _converters(model: type[Model]) -> list[tuple[int, Callable[..., object], Col]]:
    """What turns stored values into Python's. `raw()` would work this out for every query."""
    connection = connections["default"]
    columns = [field.cached_col for field in model._meta.concrete_fields]
    return [
        (place, convert, column)
        for place, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]


@cache
def _select(model: type[Model]) -> str:
    """Not `*`: a statement that PostgreSQL has prepared would fail once a column was added."""
    columns = ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields)
    return f'SELECT {columns} FROM "{model._meta.db_table}"'
