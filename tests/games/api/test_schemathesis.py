"""Schemathesis against every route, in real games: no 500, and every answer fits its schema.

Made-up requests would nearly all stop at the token, the code or the phase. So each route first
gets a sensible request in every scene, and is then fuzzed in the scene where that got furthest.
"""

from collections import defaultdict

import pytest
from django.core.handlers.wsgi import WSGIRequest
from django.core.wsgi import get_wsgi_application
from django.db import connection

from tests import database
from tests.games.api.fuzzing import Route
from tests.games.api.scenes import scenes
from tests.services import https_service

TURNED_AWAY, REFUSED, FIELDS_READ, DONE = range(4)


@pytest.fixture
def discord(settings):
    """The only host that the site may call, whatever address is made up."""
    with https_service() as service:
        settings.DISCORD_HOSTS = [service.host]
        yield service


@pytest.fixture
def schema(clock, settings, monkeypatch):
    import schemathesis  # here, as it is slow to import

    settings.LIMIT_SCALE = 1000
    # The stream's route leaves its feed here. With no ASGI server to take it up, it just ends.
    monkeypatch.setattr(WSGIRequest, "scope", {}, raising=False)
    generation = {"with-security-parameters": False}  # the scene's caller has the token
    config = schemathesis.Config.from_dict({"generation": generation})
    site = get_wsgi_application()
    return schemathesis.openapi.from_wsgi("/api/v1/openapi.json", site, config=config)


@pytest.fixture(autouse=True)
def _keep_the_connection(monkeypatch):
    """As Django's own test client does. Opening one takes longer than most requests."""
    monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: None)


class Sender:
    """Sends each request to its scene as it was set, and notes what Schemathesis objects to."""

    def __init__(self):
        self.loaded = None
        self.faults = {}

    def send(self, case, scene):
        """Returns how far the request got."""
        if self.loaded is not scene.rows:
            database.empty()
            scene.rows.load()
            self.loaded = scene.rows
        # Schemathesis asks for gzip, but its WSGI client doesn't unpack it.
        response = case.call(headers=scene.headers | {"Accept-Encoding": "identity"})
        self.check(case, scene, response)
        if response.status_code == 200:
            if case.method.upper() != "GET":
                self.loaded = None
            return DONE
        if response.status_code != 409:
            return TURNED_AWAY
        return FIELDS_READ if response.json()["code"] == "invalid" else REFUSED

    def check(self, case, scene, response):
        from schemathesis.checks import not_a_server_error
        from schemathesis.errors import FailureGroup
        from schemathesis.specs.openapi import checks

        wanted = [
            not_a_server_error,
            checks.status_code_conformance,
            checks.content_type_conformance,
            checks.response_schema_conformance,
        ]
        try:
            case.validate_response(response, checks=wanted)
        except FailureGroup as failures:
            sent = f"as {scene.name}, with {case.path_parameters} {case.query} {case.body!a}"
            self.faults.setdefault((case.operation.label, str(failures.exceptions[0])), sent)


@pytest.mark.slow
def test_no_request_gets_a_500_or_an_answer_outside_the_schema(clock, schema, discord):
    from schemathesis import GenerationMode

    components = schema.raw_schema["components"]["schemas"]
    routes = [Route(result.ok(), components) for result in schema.get_all_operations()]
    sender = Sender()
    reached = defaultdict(dict)  # for each route, the first scene to get each distance
    every_scene = list(scenes(clock, address=discord.address("/api/webhooks/123/secret")))
    for scene in every_scene:
        for route in routes:
            # What a game's route answers changes as the game goes on, so those are all read.
            is_read = route.operation.label.startswith("GET /api/v1/games/")
            if scene.suits(route.operation.path) and (is_read or DONE not in reached[route]):
                reached[route].setdefault(sender.send(route.case(scene), scene), scene)

    for route in routes:
        distance = max(reached[route])
        scene = reached[route][distance]
        cases = list(route.awkward_cases(scene))
        for mode in GenerationMode if route.has_input else ():
            cases += route.generated_cases(scene, mode)
        for case in cases:
            sender.send(case, scene)

    report = [f"{label}, {sent}: {why}" for (label, why), sent in sender.faults.items()]
    assert not report, "\n\n".join(report)
    unreached = [route.operation.label for route in routes if max(reached[route]) == TURNED_AWAY]
    assert not unreached, "add a scene in which these can be used"
