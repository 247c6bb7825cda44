"""Listening for HTTP. TLS and compression are left to a proxy."""

import logging
import os
import socket
import threading

from flask import Flask
from waitress.server import create_server

from pbem.errors import InputError
from pbem.orders.building.line_parser import line_parser
from pbem.web import limits


def listen_on(host: str, port: int) -> socket.socket:
    """Return a listening socket. Raises `InputError` if the address is taken or is not this machine's."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such address"
        raise InputError(f"Cannot listen on {host}, port {port}: {why}.") from None


def serve_in_background(app: Flask, listener: socket.socket) -> None:
    """Answer requests on threads that end with the process. The home is sound wherever that happens."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns whenever a request has to wait
    line_parser()  # so that the first tap does not wait for it
    server = create_server(
        app,
        sockets=[listener],
        ident="pbem",
        threads=limits.THREADS,
        asyncore_use_poll=True,
        connection_limit=limits.CONNECTIONS,
        channel_timeout=limits.IDLE_SECONDS,
        cleanup_interval=2,
        max_request_header_size=limits.HEADER_BYTES,
        max_request_body_size=limits.READ_BYTES,
        inbuf_overflow=65_536,  # the rest of a body waits in a file, so that many at once fill no memory
        log_socket_errors=False,
    )
    threading.Thread(target=server.run, daemon=True).start()
