from typing import Annotated

from typer import Option

from blackjack_server.gateway import Settings
from blackjack_server.gateway.addresses import proxy_networks

from ...library.addresses import server_url
from ..options import PAGES, DataOption, RedisOption, chosen_store, password, telegram_key

PANEL = "Host"


def command(
    host: Annotated[str, Option(help="The address to listen on; 0.0.0.0 for all.")] = Settings.host,
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = Settings.port,
    redis: RedisOption = None,
    data: DataOption = None,
    public_url: Annotated[
        str | None, Option(metavar="URL", help="The address in invites. By default, this machine's on the LAN.")
    ] = None,
    rate_limit: Annotated[
        float, Option(min=0, metavar="N", help="Requests a second on each connection. 0 lifts every rate limit.")
    ] = Settings.rate_limit,
    workers: Annotated[int, Option(min=1, max=256, metavar="N", help="Processes that share the port.")] = 1,
    max_connections: Annotated[
        int, Option(min=1, metavar="N", help="The most connections for each worker.")
    ] = Settings.max_connections,
    expire_days: Annotated[
        float | None,
        Option(min=0, max=36_500, metavar="DAYS", help="Delete tables idle for this long. By default, never."),
    ] = None,
    allow_origin: Annotated[
        list[str] | None, Option(metavar="ORIGIN", help="A web origin that may connect, or '*'. May be repeated.")
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        Option(metavar="ADDRESS", help="A proxy, or a network, whose X-Forwarded-For is believed. May be repeated."),
    ] = None,
    json_logs: Annotated[bool, Option("--json-logs", help="Log one JSON object a line.")] = False,
) -> None:
    """Run a server for friends. Set BLACKJACK_PASSWORD to keep it to them."""
    from ..daemon import serve

    settings = Settings(
        store=chosen_store(redis, data),
        host=host.strip(),
        port=port,
        public_url=server_url(public_url) if public_url else None,
        password=password(),
        origins=tuple(allow_origin or ()),
        pages=PAGES,
        telegram=telegram_key(),
        trusted_proxies=proxy_networks(trusted_proxy or ()),
        rate_limit=rate_limit,
        max_connections=max_connections,
        expire_days=expire_days,
    )
    serve(settings, workers, json_logs=json_logs)
