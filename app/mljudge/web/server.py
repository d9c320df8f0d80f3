import asyncio
import socket

import uvicorn

from mljudge.domain.errors import Unavailable
from mljudge.services.site import Site
from mljudge.web.app import create_app

_GRACE_S = 15
_LAST_WAIT_S = 5  # for the verdicts that requests are waiting on


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, site: Site) -> None:
        super().__init__(config)
        self._site = site

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(_LAST_WAIT_S, self._site.waiters.dismiss)
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise Unavailable(f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port.") from error


def create_server(site: Site) -> uvicorn.Server:
    proxies = list(site.settings.trusted_proxies)
    config = uvicorn.Config(
        create_app(site),
        log_config=None,
        access_log=False,  # it would hold one-time links
        server_header=False,
        ws="none",
        proxy_headers=bool(proxies),
        forwarded_allow_ips=proxies,
        timeout_keep_alive=65,  # longer than a proxy's or a browser's, so that they are the ones to close
        timeout_graceful_shutdown=_GRACE_S,
    )
    return _Server(config, site)
