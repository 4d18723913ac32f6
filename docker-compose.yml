# docker compose up                                          Redis and the server, for this machine, on port 8765
# DOMAIN=cards.example.org docker compose --profile tls up   for everyone, on https
# docker compose --profile telegram up                       the Telegram bridge too; needs TELEGRAM_BOT_TOKEN
name: blackjack

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # It rotates.

x-blackjack: &blackjack
  <<: *service
  build:
    context: .
    dockerfile: server/Dockerfile

services:
  redis:
    <<: *service
    image: redis:8-alpine
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - redis:/data
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 5s
      start_period: 10m # A long AOF takes its time to load.

  server:
    <<: *blackjack
    # A container cannot see the host's address, so invites need to be told it.
    command: >-
      serve --host 0.0.0.0 --trusted-proxy 172.29.87.6
      --public-url ${PUBLIC_URL:-${DOMAIN:+wss://}${DOMAIN:-ws://localhost:8765}}
    environment:
      BLACKJACK_REDIS: redis://redis:6379
      BLACKJACK_ARCHIVE: ${BLACKJACK_ARCHIVE:-/archive}
      # These are for an archive in a bucket. One that is not set is not passed on.
      AWS_ACCESS_KEY_ID:
      AWS_SECRET_ACCESS_KEY:
      AWS_REGION:
      AWS_ENDPOINT_URL:
      BLACKJACK_PASSWORD: ${BLACKJACK_PASSWORD:-}
      BLACKJACK_TELEGRAM_KEY: ${BLACKJACK_TELEGRAM_KEY:-}
    ports:
      - ${BIND:-127.0.0.1}:8765:8765
    volumes:
      - archive:/archive
      - telegram:/data # The bridge's state, so that one backup takes in everything.
    networks: [default, proxy]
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
      start_period: 1m

  caddy:
    <<: *service
    profiles: [tls]
    image: caddy:2-alpine
    environment:
      DOMAIN: ${DOMAIN:-localhost}
    ports:
      - 80:80
      - 443:443
    networks:
      proxy:
        ipv4_address: 172.29.87.6 # Fixed, so that the server believes this proxy and nobody else.
    volumes:
      - ./server/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    depends_on: [server]

  telegram:
    <<: *blackjack
    profiles: [telegram]
    command: telegram --server ws://server:8765
    volumes:
      - telegram:/data
    environment:
      TELEGRAM_BOT_TOKEN: ${TELEGRAM_BOT_TOKEN:-}
      BLACKJACK_TELEGRAM_CHATS: ${BLACKJACK_TELEGRAM_CHATS:-}
      BLACKJACK_PASSWORD: ${BLACKJACK_PASSWORD:-}
    ulimits:
      nofile: 65536
    depends_on:
      server:
        condition: service_healthy

networks:
  proxy:
    ipam:
      config:
        - subnet: 172.29.87.0/29

volumes:
  archive:
  caddy:
  redis:
  telegram:
