"""Hosts' databases have run the released migrations, so their text never changes."""

from hashlib import sha256

import pytest

from tests.servers import ROOT

# The numbers that each release added, and the digest of their texts.
RELEASED = {
    (1, 1): "4207a31ce1e5cc12c19644554051e2172d53096c9adf484c940003db5834aaa5",
    (2, 31): "cf21dc0da943c2c1ba9e2791d6ad116fbc6c9e562a3f1f831b3b9185af310d8e",
}


@pytest.mark.parametrize(("first", "last"), RELEASED)
def test_released_migrations_are_as_they_were_released(first, last):
    files = sorted((ROOT / "games" / "migrations").glob("0*.py"))[first - 1 : last]
    # Read as text, since a checkout on Windows may change the line endings.
    text = "".join(file.read_text(encoding="utf-8") for file in files)
    assert sha256(text.encode()).hexdigest() == RELEASED[first, last]
