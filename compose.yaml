# The bot with PostgreSQL. Put BOT_TOKEN and POSTGRES_PASSWORD in .env, then: docker compose up -d
# For the live table, add PUBLIC_URL and COMPOSE_PROFILES=https.
name: rhum

services:
  bot:
    build: .
    restart: unless-stopped
    stop_grace_period: 20s
    env_file:
      - path: .env
        required: false
    # These can also come from the shell. The database and the addresses are this file's to choose.
    environment:
      BOT_TOKEN: ${BOT_TOKEN:?put it in .env}
      DATABASE_URL: postgresql://rhum@database/rhum
      PGPASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
      HOST: 0.0.0.0
      PORT: 8080
      METRICS_HOST: 0.0.0.0
      OWNERS: ${OWNERS:-}
      ACCESS: ${ACCESS:-}
      BACKUPS: ${BACKUPS:-}
      BACKUP_DIR: ${BACKUP_DIR:-}
      DEFAULT_LANGUAGE: ${DEFAULT_LANGUAGE:-}
      PUBLIC_URL: ${PUBLIC_URL:-}
      TUNNEL: ${TUNNEL:-}
      METRICS_PORT: ${METRICS_PORT:-9464}
      WEBHOOK_URL: ${WEBHOOK_URL:-}
      WEBHOOK_SECRET: ${WEBHOOK_SECRET:-}
      TELEGRAM_API_URL: ${TELEGRAM_API_URL:-}
      SEND_LIMITS: ${SEND_LIMITS:-}
      LOG_LEVEL: ${LOG_LEVEL:-}
    ports:
      - 127.0.0.1:${PORT:-8080}:8080
      - 127.0.0.1:${METRICS_PORT:-9464}:${METRICS_PORT:-9464}
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy

  caddy:
    image: caddy:2
    profiles: [https]
    restart: unless-stopped
    # Caddy is given the address without its path, which it would log, and which may be a secret.
    command:
      - sh
      - -c
      - export PUBLIC_URL="$$(echo "$$PUBLIC_URL" | cut -d/ -f1-3)";
        exec caddy run --config /etc/caddy/Caddyfile --adapter caddyfile
    environment:
      PUBLIC_URL: ${PUBLIC_URL:-${WEBHOOK_URL:-}}
      RHUM_ADDRESS: bot:8080
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  database:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: rhum
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    volumes:
      - database:/var/lib/postgresql
    healthcheck:
      # Over TCP, which opens only once the first start has made the database.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=rhum]
      interval: 2s
      retries: 30

volumes:
  data:
  database:
  certificates:
