# docker compose up                      Redis and the server, on port 8765
# docker compose --profile telegram up   the Telegram bridge too; needs TELEGRAM_BOT_TOKEN
name: blackjack

x-blackjack: &blackjack
  build:
    context: .
    dockerfile: server/Dockerfile
  restart: unless-stopped

services:
  redis:
    image: redis:8-alpine
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    restart: unless-stopped
    volumes:
      - redis:/data
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 5s

  server:
    <<: *blackjack
    # A container cannot see the host's address, so invites need to be told it.
    command: serve --host 0.0.0.0 --public-url ${PUBLIC_URL:-ws://localhost:8765}
    environment:
      BLACKJACK_REDIS: redis://redis:6379
      BLACKJACK_PASSWORD: ${BLACKJACK_PASSWORD:-}
    ports:
      - "8765:8765"
    ulimits:
      nofile: 65536
    depends_on:
      redis:
        condition: service_healthy
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import http.client as h; c = h.HTTPConnection('127.0.0.1', 8765); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)
      interval: 5s
      timeout: 5s

  telegram:
    <<: *blackjack
    profiles: [telegram]
    command: telegram --server ws://server:8765
    environment:
      TELEGRAM_BOT_TOKEN: ${TELEGRAM_BOT_TOKEN:-}
      BLACKJACK_PASSWORD: ${BLACKJACK_PASSWORD:-}
    volumes:
      - telegram:/data
    depends_on:
      server:
        condition: service_healthy

volumes:
  redis:
  telegram:
