"""Reading the rows that nearly every request needs, and saving many at once.

Django takes longer to write such a query than the database takes to answer it.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, JSONField, Model
from django.db.models.expressions import Col

M = TypeVar("M", bound=Model)

_PLAIN = {bool, int, str, type(None)}  # which every driver takes as they are
_ROWS_AT_A_TIME = 500  # a statement takes 32,766 values in SQLite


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


def add_rows(rows: Sequence[Model]) -> None:
    """As `bulk_create`, in a third of the time. Their values are plain, and not expressions."""
    if not rows:
        return
    connection = connections["default"]
    table = rows[0]._meta
    fields = [field for field in table.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    blanks = f"({', '.join(['%s'] * len(fields))})"
    for start in range(0, len(rows), _ROWS_AT_A_TIME):
        batch = rows[start : start + _ROWS_AT_A_TIME]
        by_column = [_to_store(batch, field, connection) for field in fields]
        values = [value for row in zip(*by_column, strict=True) for value in row]
        all_blanks = ", ".join([blanks] * len(batch))
        with connection.cursor() as cursor:
            cursor.execute(
                f'INSERT INTO "{table.db_table}" ({columns}) VALUES {all_blanks} RETURNING id',
                values,
            )
            # Ids rise row by row, but SQLite doesn't promise to return them in that order.
            for row, (key,) in zip(batch, sorted(cursor.fetchall()), strict=True):
                row.pk = key
                row._state.adding = False
                row._state.db = "default"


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


def _to_store(
    rows: Sequence[Model], field: "Field[Any, Any]", connection: BaseDatabaseWrapper
) -> list[Any]:
    values = [field.pre_save(row, add=True) for row in rows]
    if _PLAIN.issuperset(map(type, values)) and not isinstance(field, JSONField):
        return values
    return [field.get_db_prep_save(value, connection) for value in values]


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
