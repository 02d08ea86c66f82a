"""The application under waitress."""

import logging
import socket
from typing import Any

from flask import Flask
from waitress.server import create_server

from geoparser.errors import InputError
from webapp.settings import MAX_UPLOAD_BYTES


class Server:
    def __init__(self, app: Flask, host: str = "127.0.0.1", port: int = 0, proxy: str | None = None) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            listener = socket.create_server((host, port), family=family)
        except (OSError, TypeError) as error:
            cause = str(getattr(error, "strerror", error)).partition(" (")[0].lower()
            raise InputError(
                f"Cannot listen on {host} port {port}: {cause}. Choose another --host or --port."
            ) from None
        name = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)
        self.url = f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}"
        behind: dict[str, Any] = {}
        if proxy:
            behind = {"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a page's files always queue briefly
        self.waitress = create_server(
            app,
            sockets=[listener],
            threads=8,
            connection_limit=500,
            ident="YaadMap",
            # A little too much gets the application's own explanation. Far too much is cut off unread.
            max_request_body_size=4 * MAX_UPLOAD_BYTES,
            **behind,
        )

    def run(self) -> None:
        self.waitress.run()
