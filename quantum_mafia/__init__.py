"""Settings, URLs, ASGI, Celery and the command line. No game logic."""
