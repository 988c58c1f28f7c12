"""What a backup may replace, and what a restore refuses."""

import gzip
import json
import os
import random

import pytest
from django.conf import settings
from django.db import connection
from django.utils import timezone

from games.models import Pulse, User
from games.models.site import Site
from quantum_mafia import backups, data_folder
from quantum_mafia.cli import Failure
from tests import database

pytestmark = pytest.mark.usefixtures("transactional_db")


def new_site(*names):
    database.empty()
    Site.objects.create()
    User.objects.bulk_create(User(username=name) for name in names)


def back_up(path):
    try:
        return backups.back_up(path)
    finally:
        connection.close()  # a backup leaves it set for reading


def assert_is_kept(path, why):
    before = path.read_bytes()
    with pytest.raises(Failure, match=why):
        back_up(path)
    assert path.read_bytes() == before


def rewrite(path, change):
    lines = [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]
    change(lines)
    path.write_bytes(gzip.compress("\n".join(map(json.dumps, lines)).encode()))


@pytest.fixture
def backup(tmp_path):
    new_site("ada")
    back_up(tmp_path / "site.backup")
    return tmp_path / "site.backup"


@pytest.mark.parametrize("names_its_site", [True, False])
def test_a_backup_replaces_only_its_own_sites(backup, names_its_site):
    def as_released(lines):
        if not names_its_site:
            del lines[0]["site"], lines[0]["as_of"]

    rewrite(backup, as_released)
    User.objects.create(username="bo")
    back_up(backup)
    assert b'"bo"' in gzip.decompress(backup.read_bytes())
    rewrite(backup, as_released)
    for names in ([], ["ada"]):
        new_site(*names)
        assert_is_kept(backup, "another site's backup")


def test_a_held_copy_does_not_replace_a_later_backup(backup):
    Pulse.objects.create(part=Pulse.HELD, seen_at=timezone.now())
    back_up(backup)
    rewrite(backup, lambda lines: lines[0].update(as_of=timezone.now().isoformat()))
    assert_is_kept(backup, "newer than this held copy")


@pytest.mark.parametrize(
    "content", [b"", b"My notes", gzip.compress(b"[]", mtime=0), gzip.compress(b"{}", mtime=0)]
)
def test_a_backup_replaces_no_other_file(tmp_path, content):
    (tmp_path / "other").write_bytes(content)
    assert_is_kept(tmp_path / "other", "isn't a backup")


def test_a_backup_takes_no_place_of_the_sites(tmp_path):
    (tmp_path / "link").symlink_to(settings.DATA_DIR / "games.sqlite3")
    for path in (tmp_path / "link", settings.DATA_DIR / "games.sqlite3-wal"):
        with pytest.raises(Failure, match="the site's own files"):
            back_up(path)
    with pytest.raises(Failure, match="is a folder"):
        back_up(tmp_path)


def spoilt_copies(backup):
    whole = backup.read_bytes()
    dice = random.Random(1)
    for place in dice.sample(range(30, len(whole) - 10), 10):
        yield whole[:place]
        yield whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :]
    yield from (b"", b"SQLite format 3\0", gzip.compress(b"1"), gzip.compress(b"\xff"))
    text = gzip.decompress(whole)
    for old, new in (
        (b'"secret_key"', b'"secret"'),
        (b'"username"', b'"nickname"'),
        (b"false", b'"perhaps"'),
        (b'"ada"', b"null"),
        (b'{"rows"', b'{"lines"'),
    ):
        yield gzip.compress(text.replace(old, new))


def test_a_spoilt_backup_gets_a_sentence_and_changes_nothing(backup, tmp_path):
    new_site()
    site = Site.objects.get()
    for content in spoilt_copies(backup):
        (tmp_path / "spoilt").write_bytes(content)
        with pytest.raises(Failure, match="is damaged, or isn't a backup"):
            backups.restore(tmp_path / "spoilt", hold=True)
        assert (Site.objects.get(), User.objects.count(), Pulse.objects.count()) == (site, 0, 0)


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_a_folder_that_exists_is_made_private_unless_it_is_everyones(tmp_path):
    for name in ("games.sqlite3", "games.sqlite3-wal", "secret-key", "not-ours"):
        (tmp_path / name).touch()
        (tmp_path / name).chmod(0o644)
    for before, after in ((0o1777, 0o777), (0o755, 0o700)):
        tmp_path.chmod(before)
        data_folder.make_private(tmp_path)
        assert tmp_path.stat().st_mode & 0o777 == after
    assert [path.name for path in tmp_path.iterdir() if path.stat().st_mode & 0o077] == ["not-ours"]
