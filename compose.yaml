# See docs/deployment.md.
x-onus: &onus
  build: .
  image: onus
  pull_policy: build
  init: true
  restart: unless-stopped
  depends_on:
    database: { condition: service_healthy }
  environment:
    DATABASE_URL: postgresql://onus:${POSTGRES_PASSWORD:?set it in .env}@database/onus
    ONUS_URL: ${ONUS_URL:-http://localhost:3000}
    ONUS_TRUSTED_PROXIES:
    ONUS_MODEL:
    ONUS_MODEL_URL:
    ONUS_MODEL_PROVIDER:
    ONUS_MODEL_KEY:
  # One volume, so that all sign with one key and the workers see the examples.
  volumes: [data:/var/lib/onus]
  # The sandbox makes namespaces and mounts /proc, which Docker's default profiles forbid.
  security_opt: [seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]

services:
  web:
    <<: *onus
    command: [serve, --host, 0.0.0.0, --no-worker]
    ports: ["127.0.0.1:3000:3000"]
  worker:
    <<: *onus
    command: [worker]
    deploy: { replicas: 2 }
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: onus
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=onus]
      interval: 2s
      retries: 30
    volumes: [database:/var/lib/postgresql/data]

volumes:
  data:
  database:
