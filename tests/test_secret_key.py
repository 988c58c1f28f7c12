"""Setting or changing SECRET_KEY costs nobody a seat or their pushes."""

import gzip

import httpx
import pytest

from games.notices.delivery.push import keys
from tests.releases import SECOND, facts_of
from tests.servers import Server


@pytest.mark.slow
@pytest.mark.parametrize("source", ["database", "backup"])
def test_a_releases_sign_ins_and_push_key_outlast_new_keys(tmp_path, monkeypatch, source):
    old_key = facts_of(SECOND)["secret_key"]
    monkeypatch.setattr(keys, "lasting_key", lambda: old_key)
    site = Server(tmp_path, SECRET_KEY="set at the upgrade " * 3, DATABASE_URL="")
    if source == "backup":
        site.run("restore", SECOND / "site.backup", check=True)
    else:
        (tmp_path / "data").mkdir()
        (tmp_path / "data/secret-key").write_text(old_key)
        database = gzip.decompress((SECOND / "games.sqlite3.gz").read_bytes())
        (tmp_path / "data/games.sqlite3").write_bytes(database)
        site.run("prepare", check=True)
    site.environment["SECRET_KEY"] = "changed again " * 4
    game = next(iter(facts_of(SECOND)["games"].values()))
    cookies = {"qm_session": next(iter(game["sessions"].values()))}
    with site:
        page = httpx.get(f"{site.url}/account/", cookies=cookies, trust_env=False)
    assert page.status_code == 200
    assert keys.public_key() in page.text
