"""Reading and writing sessions, under the key that outlasts a change of SECRET_KEY."""

from typing import Any

from django.contrib.sessions.backends import db
from django.core import signing

from games.models.lasting_key import lasting_key

_SALT = "django.contrib.sessions.SessionStore"  # as in every stored session's signature


class LastingSessionStore(db.SessionStore):
    """Use its `decode` for a row. Django's `Session.get_decoded` knows only SECRET_KEY."""

    def encode(self, session_dict: dict[str, Any]) -> str:
        return signing.dumps(session_dict, key=lasting_key(), salt=_SALT, compress=True)

    def decode(self, session_data: str | bytes) -> dict[str, Any]:
        try:
            return dict(signing.loads(str(session_data), key=lasting_key(), salt=_SALT))
        except signing.BadSignature:
            return {}
