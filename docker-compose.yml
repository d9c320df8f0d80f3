# See docs/operations.md. Put POSTGRES_PASSWORD, and any MLJUDGE_ settings, in a file called .env beside this one.
name: mljudge

x-confined: &confined
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  read_only: true
  restart: unless-stopped
  logging:
    driver: local # which rotates

x-mljudge: &mljudge
  <<: *confined
  build: .
  init: true
  tmpfs: ["/tmp:mode=1777"]
  stop_grace_period: 30s # time to finish the requests and submissions in hand
  env_file:
    - path: .env
      required: false
  environment:
    MLJUDGE_DATABASE_URL: postgresql://mljudge@db/mljudge
    # Apart from the URL, so that it may hold any character.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?put a long random one in .env}
    MLJUDGE_PUBLIC_URL: ${MLJUDGE_PUBLIC_URL:-http://localhost:8000}
    MLJUDGE_LOG_FORMAT: ${MLJUDGE_LOG_FORMAT:-json}
  depends_on:
    db:
      condition: service_healthy

services:
  db:
    <<: *confined
    image: postgres:17-bookworm
    user: postgres
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: mljudge
      POSTGRES_PASSWORD: *password
    volumes: ["database:/var/lib/postgresql/data"]
    tmpfs: ["/tmp:mode=1777", "/var/run/postgresql:mode=1777"]
    shm_size: 256m
    stop_grace_period: 60s
    healthcheck:
      # Over TCP: while the image sets a new database up, it already answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, mljudge]
      interval: 5s
      start_period: 60s

  web:
    <<: *mljudge
    command: [mljudge, serve, --host, 0.0.0.0, --no-worker]
    ports: ["${PUBLISH_AT:-127.0.0.1:8000}:8000"]
    # The health check is the image's own.

  worker:
    <<: *mljudge
    command: [mljudge, worker]
    healthcheck:
      test: [CMD, mljudge, worker, --check]
      interval: 30s
      timeout: 15s
      start_period: 60s

volumes:
  database:
