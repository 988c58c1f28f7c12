"""Emptying the test database, and filling it again from a copy, on SQLite and PostgreSQL."""

from functools import cache

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction

# The migrations fill these, and no test changes them.
_FIXED = ("auth_permission", "django_content_type")


def _models():
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.db_table not in _FIXED]


@cache
def _tables():
    return sorted({connection.ops.quote_name(model._meta.db_table) for model in _models()})


@transaction.atomic
def empty():
    """Django's own flush also makes every permission anew, which takes longer than most tests."""
    with connection.cursor() as cursor:
        for table in _tables():
            cursor.execute(f"DELETE FROM {table}")


class Snapshot:
    """Every row that the database holds now. It is false if there are none."""

    def __init__(self):
        self._inserts = []
        with connection.cursor() as cursor:
            for table in _tables():
                cursor.execute(f"SELECT * FROM {table} ORDER BY 1")
                columns = [connection.ops.quote_name(column[0]) for column in cursor.description]
                blanks = ", ".join("%s" for _ in columns)
                statement = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({blanks})"
                if rows := cursor.fetchall():
                    self._inserts.append((statement, rows))

    def __bool__(self):
        return bool(self._inserts)

    def __eq__(self, other):
        return self._inserts == other._inserts

    @transaction.atomic
    def load(self):
        with connection.cursor() as cursor:
            for statement, rows in self._inserts:
                cursor.executemany(statement, rows)
            for statement in connection.ops.sequence_reset_sql(no_style(), _models()):
                cursor.execute(statement)
