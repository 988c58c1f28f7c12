# `docker compose up` starts the site. Its secrets are made on the first start, and stay in the
# `secrets` volume. `make stack` runs these same commands, with these settings, without Docker.
name: quantum-mafia

x-logging: &logging
  driver: json-file
  options: {max-size: 10m, max-file: "3"}

x-app: &app
  build: .
  logging: *logging
  restart: unless-stopped
  init: true
  volumes: [secrets:/data]
  environment:
    DATABASE_URL: postgres://mafia@postgres/mafia
    DATABASE_PASSWORD_FILE: /data/database-password
    REDIS_URL: redis://redis/0
    SITE_URL: ${SITE_URL:-http://localhost:${PORT:-8000}}
    SECRET_KEY: ${SECRET_KEY:-}
    # A proxy on the host arrives from Docker's gateway, whose private address Docker chooses.
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
    WEB_PROCESSES: ${WEB_PROCESSES:-2}
    DATABASE_POOL: ${DATABASE_POOL:-}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    PUSH_HOSTS: ${PUSH_HOSTS:-}
    DISCORD_HOSTS: ${DISCORD_HOSTS:-}
    METRICS_TOKEN: ${METRICS_TOKEN:-}
    LIMIT_SCALE: ${LIMIT_SCALE:-1}
    OUTAGE_SECONDS: ${OUTAGE_SECONDS:-10}
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  web:
    <<: *app
    command: [quantum-mafia, serve, --host, 0.0.0.0]
    # PORT is the host's. Inside the container it is always 8000.
    ports: ["${PUBLISH:-127.0.0.1:${PORT:-8000}}:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      timeout: 5s
      start_period: 30s

  worker:
    <<: *app
    command: [quantum-mafia, worker]
    healthcheck:
      test: [CMD, quantum-mafia, worker, --check]
      interval: 60s
      timeout: 20s
      start_period: 30s

  beat:
    <<: *app
    command: [quantum-mafia, beat]
    healthcheck:
      test: [CMD, quantum-mafia, beat, --check]
      interval: 60s
      timeout: 20s
      start_period: 30s

  secrets:
    <<: *app
    command: [quantum-mafia, prepare, --secrets-only]
    restart: "no"
    depends_on: {}

  migrate:
    <<: *app
    command: [quantum-mafia, prepare]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    image: postgres:15-bookworm
    logging: *logging
    restart: unless-stopped
    environment:
      POSTGRES_USER: mafia
      POSTGRES_PASSWORD_FILE: /secrets/database-password
    volumes: [database:/var/lib/postgresql/data, "secrets:/secrets:ro"]
    depends_on:
      secrets: {condition: service_completed_successfully}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, mafia]
      interval: 5s
      start_period: 30s

  redis:
    image: redis:7-bookworm
    logging: *logging
    restart: unless-stopped
    # It holds nothing that the database doesn't, so it saves nothing, and may drop anything.
    command:
      [redis-server, --save, "", --appendonly, "no", --maxmemory, 256mb, --maxmemory-policy, allkeys-lru]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  database:
  secrets:
