# Build from the top of the repository: docker build -f server/Dockerfile -t blackjack .
FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY pyproject.toml uv.lock README.md LICENSE ./
COPY protocol protocol
COPY server server
COPY clients clients
RUN UV_PROJECT_ENVIRONMENT=/opt/blackjack uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.12-slim
RUN useradd --uid 10001 --create-home player && install -d -o player -m 700 /data /archive
COPY --from=build /opt/blackjack /opt/blackjack
ENV PATH=/opt/blackjack/bin:$PATH BLACKJACK_HOME=/data
USER 10001
VOLUME /data
WORKDIR /data
EXPOSE 8765
ENTRYPOINT ["blackjack"]
