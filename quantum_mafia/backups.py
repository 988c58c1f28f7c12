"""A whole site in one file that either database can load: gzipped lines of JSON.

The first line gives the format, the site and the migration of the rows. Each table is then
an object that names its columns, followed by one list for each row. The last line counts them.
"""

import base64
import gzip
import json
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management.color import no_style
from django.db import DatabaseError, DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django.utils.duration import duration_string

from games.models import Game, LastingKey, Pulse, User
from games.reads.hold import held_since
from quantum_mafia import backup_files
from quantum_mafia.backup_files import DAMAGE, STANDARD_STREAM, Header
from quantum_mafia.cli import Failure

FORMAT = 1
_BATCH = 500
_BAD_ROWS = (FieldDoesNotExist, ValidationError, DataError, IntegrityError)
_UNUSED = ("games.user_groups", "games.user_user_permissions")


def back_up(target: Path | str) -> int:
    """One consistent snapshot, while the site keeps running."""
    try:
        header = _header()
        if target == STANDARD_STREAM:
            output = backup_files.standard_output()
        else:
            path = Path(target).resolve()
            _check_may_write(path, header)
            output = backup_files.replacing(path)
        with output as file, gzip.open(file, "wt", encoding="ascii") as text:
            for line in _lines(header):
                print(json.dumps(line, default=_as_text), file=text)
    except OSError as error:
        name = "to standard output" if target == STANDARD_STREAM else target
        raise Failure(f"can't write {name}: {error.strerror}") from None
    except DatabaseError as error:
        raise Failure(f"the database can't be read: {' '.join(str(error).split())}") from None
    return int(line["rows"])


def _header() -> Header:
    applied = MigrationExecutor(connection).loader.applied_migrations
    migration = max((name for app, name in applied if app == "games"), default=None)
    if migration is None:
        raise Failure("there is no site in this database. Check QUANTUM_MAFIA_DATA")
    site = _models(migration).get("games.site")
    return Header(
        format=FORMAT,
        migration=migration,
        secret_key=settings.SECRET_KEY,
        site=site and site.objects.values_list("key", flat=True).first(),
        as_of=held_since() or timezone.now(),
    )


def _check_may_write(path: Path, new: Header) -> None:
    """Only an earlier backup of this site is replaced."""
    if backup_files.is_the_sites_own(path):
        raise Failure(f"{path} is one of the site's own files. Choose another name")
    if not path.exists():
        return
    if not path.is_file():
        raise Failure(f"{path} is a folder or a device. Name a file, or - for standard output")
    try:
        with path.open("rb") as file:
            old, lines = backup_files.read(file)
            is_ours = (old.site is not None and old.site == new.site) or _has_our_rows(old, lines)
    except DAMAGE:
        raise Failure(
            f"{path} is damaged, or isn't a backup, so it is left as it is. Choose another name"
        ) from None
    if not is_ours:
        raise Failure(
            f"{path} is another site's backup, so it is left as it is."
            " Check QUANTUM_MAFIA_DATA and DATABASE_URL, or choose another name"
        )
    if (since := held_since()) and old.as_of and old.as_of > since:
        raise Failure(
            f"{path} is newer than this held copy of the site, so it is left as it is."
            " Choose another name"
        )


def _has_our_rows(header: Header, lines: Iterator[Any]) -> bool:
    """A backup that names no site is known by the random codes of its people and games."""
    codes = {
        "games.user": set(User.objects.values_list("code", flat=True)),
        "games.game": set(Game.objects.values_list("code", flat=True)),
    }
    is_empty = True
    table: dict[str, Any] = {}
    for line in lines:
        if isinstance(line, dict):
            table = line
        elif table["table"] in codes:
            is_empty = False
            if line[table["columns"].index("code")] in codes[table["table"]]:
                return True
    return is_empty and header.secret_key == settings.SECRET_KEY


def _lines(header: Header) -> Iterator[Any]:
    yield header.model_dump()
    rows = 0
    models = _models(header.migration)
    if connection.vendor == "sqlite":  # a snapshot needs no write lock
        connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        for label, model in models.items():
            columns = [field.attname for field in model._meta.concrete_fields]
            yield {"table": label, "columns": columns}
            for row in model._base_manager.order_by("pk").values_list(*columns).iterator():
                rows += 1
                yield row
    yield {"rows": rows}


def restore(source: Path | str, *, hold: bool = False) -> str:
    name = "standard input" if source == STANDARD_STREAM else source
    try:
        with backup_files.checked(source) as file:
            return _restore(file, hold)
    except FileNotFoundError:
        raise Failure(f"there is no file {name}") from None
    except (*DAMAGE, *_BAD_ROWS):
        raise Failure(f"{name} is damaged, or isn't a backup. Nothing was loaded") from None
    except OSError as error:
        raise Failure(f"can't read {name}: {error.strerror}. Nothing was loaded") from None
    except DatabaseError as error:
        raise Failure(f"the database can't be used: {' '.join(str(error).split())}") from None


def _restore(file: IO[bytes], hold: bool) -> str:
    """Load the rows into the schema that they came from, and migrate them from there."""
    header, lines = backup_files.read(file)
    executor = MigrationExecutor(connection)
    newest = executor.loader.graph.leaf_nodes()
    then = ("games", header.migration)
    if header.format > FORMAT or then not in executor.loader.graph.nodes:
        raise Failure("this backup is from a newer version. Upgrade Quantum Mafia first")
    if User.objects.exists() or Game.objects.exists():
        raise Failure("this database has users or games. A restore needs an empty one")
    executor.migrate([then])
    try:
        models = _models(header.migration)
        with transaction.atomic():
            rows = _load(models, lines)
            if hold:
                _hold(models["games.pulse"].objects, header.as_of)
    finally:
        MigrationExecutor(connection).migrate(newest)
    if "games.lastingkey" not in models:  # its sign-ins and pushes rest on the old site's key
        LastingKey.objects.update(key=header.secret_key)
    return f"Restored {rows:,} rows."


def _hold(pulses: Any, as_of: datetime | None) -> None:
    """The games' clocks stand at the last pulse. A site that was never served has none."""
    now = timezone.now()
    last, _ = pulses.get_or_create(part=Pulse.WEB, defaults={"seen_at": as_of or now})
    pulses.update_or_create(part=Pulse.HELD, defaults={"seen_at": as_of or last.seen_at})
    pulses.update_or_create(part=Pulse.RESTORED, defaults={"seen_at": now})


def _load(models: dict[str, Any], lines: Iterator[Any]) -> int:
    model: Any = None
    fields: list[Any] = []
    batch: list[Any] = []
    rows = 0
    for line in lines:
        if isinstance(line, list):
            values = {f.attname: f.to_python(v) for f, v in zip(fields, line, strict=True)}
            batch.append(model(**values))
        if batch and (isinstance(line, dict) or len(batch) >= _BATCH):
            rows += len(model._base_manager.bulk_create(batch))
            batch = []
        if isinstance(line, dict) and "table" in line:
            model = models[line["table"]]
            fields = [model._meta.get_field(column) for column in line["columns"]]
            model._base_manager.all().delete()  # an empty site can still have a pulse
    if line != {"rows": rows}:
        raise ValueError("rows are missing")
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    return rows


def _models(migration: str) -> dict[str, Any]:
    loader = MigrationExecutor(connection).loader
    apps = loader.project_state([("games", migration), *loader.graph.leaf_nodes("sessions")]).apps
    return {
        model._meta.label_lower: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label in ("games", "sessions") and model._meta.label_lower not in _UNUSED
    }


def _as_text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_string(value)
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    raise TypeError(f"a backup can't hold {type(value).__name__}")
