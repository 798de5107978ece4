"""`trio serve`."""

from typing import Annotated

from typer import Option

from trio_game.cli._shared import LOAD_SECONDS, BotLoadTime, Data, DatabaseUrl, data_folder
from trio_game.rules import TrioError


def command(
    lan: Annotated[
        bool, Option("--lan", envvar="TRIO_LAN", help="Let the home network join.")
    ] = False,
    share: Annotated[
        bool, Option("--share", envvar="TRIO_SHARE", help="Open a Cloudflare quick tunnel.")
    ] = False,
    club: Annotated[
        bool,
        Option("--club", envvar="TRIO_CLUB", help="Offer listed tables, matches and club nights."),
    ] = False,
    public_url: Annotated[
        str | None,
        Option(envvar="TRIO_PUBLIC_URL", metavar="URL", help="Address of your proxy or tunnel."),
    ] = None,
    port: Annotated[
        int | None,
        Option(envvar="TRIO_PORT", min=0, max=65535, help="Default: 8777, or the next free one."),
    ] = None,
    host: Annotated[
        str | None,
        Option(envvar="TRIO_HOST", metavar="IP", help="Address to listen on. Default: loopback."),
    ] = None,
    data: Data = None,
    database: DatabaseUrl = None,
    browser: Annotated[
        bool, Option(envvar="TRIO_BROWSER", help="Open the game in the browser.")
    ] = True,
    grace: Annotated[
        float,
        Option(
            envvar="TRIO_GRACE", min=0.1, metavar="SECONDS", help="Wait before a bot stands in."
        ),
    ] = 60,
    expire_days: Annotated[
        float,
        Option(envvar="TRIO_EXPIRE_DAYS", min=1e-6, metavar="DAYS", help="Keep unused tables."),
    ] = 14,
    metrics_port: Annotated[
        int | None,
        Option(envvar="TRIO_METRICS_PORT", min=1, max=65535, help="Prometheus, on loopback."),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        Option(envvar="TRIO_TRUSTED_PROXY", metavar="IP", help="Believe its X-Forwarded-For."),
    ] = None,
    limit: Annotated[
        list[str] | None,
        Option(envvar="TRIO_LIMIT", metavar="NAME=N", help="Change a limit; may be repeated."),
    ] = None,
    bot: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=BOT", help="Offer your own bot, named as in the arena, at the tables."
        ),
    ] = None,
    bot_load_time: BotLoadTime = LOAD_SECONDS,
) -> None:
    """Serve the game, and open it in the browser."""
    if share and public_url:
        raise TrioError("bad_flags", "--share makes its own address: leave out --public-url")

    from trio_game.server.process.running import serve
    from trio_game.server.settings import Limits, Settings, checked_url
    from trio_game.thinking.outside import read_outside_bots

    settings = Settings(
        data=data_folder(data),
        database=database,
        host=host or ("0.0.0.0" if lan else "127.0.0.1"),
        port=port,
        public_url=checked_url(public_url) if public_url else None,
        share=share,
        club=club,
        trusted_proxies=tuple(trusted_proxy or ()),
        browser=browser,
        metrics_port=metrics_port,
        grace=grace,
        expire_days=expire_days,
        limits=Limits.parse(limit or []),
        bots=read_outside_bots(bot or [], bot_load_time),
    )
    serve(settings)
