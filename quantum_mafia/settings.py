"""Everything comes from the environment, and has a default. docs/operators.md lists it."""

import hashlib
import warnings
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.conf.locale import LANG_INFO
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_language
from platformdirs import user_data_path

from quantum_mafia import data_folder
from quantum_mafia import environment as env

# A wheel holds templates/ and static/ inside this package, and a checkout beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = Path(env.text("QUANTUM_MAFIA_DATA") or user_data_path("quantum-mafia"))
DATA_DIR = DATA_DIR.expanduser().resolve()
PORT = env.number("PORT", 8000, 1, 65535)
_DATABASE_URL = env.url("DATABASE_URL", "postgres", "postgresql")
REDIS_URL = env.url("REDIS_URL", "redis", "rediss")
if REDIS_URL and not _DATABASE_URL:
    raise ImproperlyConfigured("REDIS_URL needs DATABASE_URL: workers can't share the embedded one")
PRODUCTION = bool(REDIS_URL)
WEB_PROCESSES = env.number("WEB_PROCESSES", 2, 1, 256) if PRODUCTION else 1
OUTAGE_SECONDS = env.number("OUTAGE_SECONDS", 10, 0, 86400)
LIMIT_SCALE = env.number("LIMIT_SCALE", 1, 1, 10_000)
METRICS_TOKEN = env.text("METRICS_TOKEN")
# Those of Chrome (two), Firefox, Safari and Edge.
PUSH_HOSTS = env.hosts(
    "PUSH_HOSTS",
    "fcm.googleapis.com jmt17.google.com"
    " updates.push.services.mozilla.com .push.apple.com .notify.windows.com",
)
DISCORD_HOSTS = env.hosts(
    "DISCORD_HOSTS", "discord.com ptb.discord.com canary.discord.com discordapp.com"
)

DEBUG = False
SECRET_KEY = env.text("SECRET_KEY") or env.kept_secret(DATA_DIR / "secret-key")
if len(SECRET_KEY) < 50:
    raise ImproperlyConfigured("SECRET_KEY must have at least 50 random characters")

_LAN = [host for host in env.text("QUANTUM_MAFIA_LAN").split(",") if host]
SITE_URL = env.url("SITE_URL", "https", "http").rstrip("/")
SITE_URL = SITE_URL or f"http://{_LAN[0] if _LAN else '127.0.0.1'}:{PORT}"
_site = urlsplit(SITE_URL)
if not _site.hostname or _site.path or _site.query:
    raise ImproperlyConfigured("SITE_URL must be a host with no path, like https://mafia.example")
ALLOWED_HOSTS = [_site.hostname, "localhost", "127.0.0.1", "[::1]", *_LAN]
CSRF_TRUSTED_ORIGINS = [SITE_URL]

_TLS = _site.scheme == "https"
SESSION_COOKIE_SECURE = _TLS
CSRF_COOKIE_SECURE = _TLS
SECURE_SSL_REDIRECT = _TLS
SECURE_HSTS_SECONDS = 365 * 86400 if _TLS else 0
# These ask for HSTS on subdomains, and for preloading. Other hosts aren't ours to bind.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _TLS else None
SESSION_COOKIE_NAME = "qm_session"
CSRF_COOKIE_NAME = "csrftoken"
SESSION_COOKIE_AGE = 400 * 86400  # from the last visit, and the longest that browsers allow
SESSION_ENGINE = "quantum_mafia.sessions"
CSRF_FAILURE_VIEW = "games.views.errors.stale_form"
MAX_REQUEST_BYTES = 6_000_000  # room for a 5 MB record
DATA_UPLOAD_MAX_MEMORY_SIZE = 1_000_000

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "ninja",  # for its static files, without which its page would use a CDN
    "games",
]
MIDDLEWARE = [
    "quantum_mafia.proxies.no_endless_redirect",
    "django.middleware.security.SecurityMiddleware",
    # Outside the receipts, which keep an answer as it was made, and outside the write lock.
    "quantum_mafia.compression.Compression",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "quantum_mafia.middleware.headers",
    "games.views.languages.in_the_readers_language",
    "games.api.middleware.json_errors",
    "games.views.outages.mind_outages",
    "games.views.departures.AccountGone",
    # Around all that sets a cookie, which is part of an answer.
    "games.views.once.middleware.CountOnce",
    "quantum_mafia.sessions.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "games.views.signed_in.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.views.refused_often.limit_refusals",
    "axes.middleware.AxesMiddleware",
    "games.views.errors.Refusals",
]
ROOT_URLCONF = "quantum_mafia.urls"
TEMPLATES = [
    {
        "BACKEND": "quantum_mafia.template_backend.Templates",
        "NAME": "django",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.claims.templatetags.board",
                "games.claims.templatetags.claims",
                "games.graveyard.templatetags",
                "games.groups.templatetags",
                "games.notices.templatetags",
                "games.templatetags.bans",
                "games.templatetags.bidi",
                "games.templatetags.boards",
                "games.templatetags.components",
                "games.templatetags.fragments",
                "games.templatetags.game_rules",
                "games.templatetags.kit",
                "games.templatetags.lists",
                "games.templatetags.mods",
                "games.templatetags.odds",
                "games.templatetags.remembering",
                "games.templatetags.replay",
                "games.templatetags.reviews",
                "games.templatetags.rooms",
                "games.templatetags.sharing",
                "games.templatetags.town_roles",
                "games.templatetags.wording",
                "games.views.once.tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # so there is no collectstatic step
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")
USE_TZ = True
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LOCALE_PATHS = [_PACKAGE.parent / "games" / "locale"]
_codes = sorted(to_language(folder.parent.name) for folder in LOCALE_PATHS[0].glob("*/LC_MESSAGES"))
LANGUAGES = [(code, LANG_INFO[code]["name_local"]) for code in _codes]
LANGUAGE_COOKIE_NAME = "qm_language"
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SECURE = _TLS
LANGUAGE_COOKIE_SAMESITE = "Lax"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "games.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "home"
# By name and address together, so that one person's typos don't lock out their whole room.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = 0.25
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_CALLABLE = "games.views.passwords.locked_out"
# Axes stores the other fields of a failed try.
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "csrfmiddlewaretoken", "once", "next"]
AXES_DISABLE_ACCESS_LOG = True  # it would store sign-in links

_database: dict[str, Any]
if _DATABASE_URL:
    _database = environ.Env.db_url_config(_DATABASE_URL)
    if _password_file := env.text("DATABASE_PASSWORD_FILE"):
        _database["PASSWORD"] = env.kept_secret(Path(_password_file))
    # Prepared statements spare PostgreSQL a third of its work, which was planning.
    _options = {"connect_timeout": 5, "server_side_binding": True, "prepare_threshold": 2}
    _database["OPTIONS"] = _options | _database.get("OPTIONS", {})
    _database |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    # A worker does one thing at a time, so it keeps one connection and needs no pool.
    if not env.text("QUANTUM_MAFIA_WORKER"):
        _pool_size = env.number("DATABASE_POOL", 10, 2, 500)
        _database["OPTIONS"]["pool"] = {"min_size": 1, "max_size": _pool_size, "timeout": 10}
        # The pool doubles its wait between tries. Giving up early makes it start afresh.
        _database["OPTIONS"]["pool"]["reconnect_timeout"] = 5
        _database["CONN_MAX_AGE"] = 0
else:
    _database = {
        "ENGINE": "quantum_mafia.sqlite",
        "NAME": data_folder.database_in(DATA_DIR),
        # SQLite has no row locks. IMMEDIATE makes each transaction take the one write lock.
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }
DATABASES = {"default": _database}
data_folder.make_private(DATA_DIR)

# Sites may share a Redis, whose pub/sub ignores the database number. This is made only of what
# all of one site's processes have in common, however each of them reaches the servers.
_identity = f"{SECRET_KEY} {_database['NAME']} {urlsplit(REDIS_URL).path.strip('/') or 0}"
REDIS_PREFIX = f"mafia-{hashlib.sha256(_identity.encode()).hexdigest()[:12]}:"

_layer: dict[str, Any]
if PRODUCTION:
    # The other Redis layer times out, and closes every socket when Redis restarts.
    _layer = {"BACKEND": "games.delivery.redis_layer.PatientLayer"}
    _layer["CONFIG"] = {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 1}]}
    _layer["CONFIG"]["prefix"] = REDIS_PREFIX
else:
    _layer = {"BACKEND": "games.delivery.memory_layer.MemoryLayer"}
    _layer["CONFIG"] = {"group_expiry": 400 * 86400}
CHANNEL_LAYERS = {"default": _layer}

# Deadlines live in the database and a sweep finds them, so a task that is lost is only late.
SWEEP_SECONDS = 1.0 if PRODUCTION else 0.25
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_TASK_ALWAYS_EAGER = not PRODUCTION
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_ACKS_LATE = True
CELERY_TASK_REJECT_ON_WORKER_LOST = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BROKER_CONNECTION_TIMEOUT = 1
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_connect_timeout": 1,
    "socket_timeout": 5,
    "max_retries": 0,  # or a request waits for Redis, and holds a database connection meanwhile
    "global_keyprefix": REDIS_PREFIX,
    # With it, a worker that loses Redis in the middle of a task exits (kombu 5.7).
    "ack_emulation": False,
}
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
CELERY_DB_REUSE_MAX = 100_000

if _email_url := env.url("EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl", "smtps", "consolemail"):
    globals().update(env.mail_settings(_email_url))
else:
    EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("EMAIL_FROM", f"Quantum Mafia <mafia@{_site.hostname}>")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "quantum_mafia.logs.JsonFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "axes": {"level": "ERROR"},  # its warnings name what was typed as a user name
        "games": {"level": "INFO" if PRODUCTION else "WARNING"},
    },
}
