"""A drand relay on loopback. No test asks the live service."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from py_arkworks_bls12381 import G1Point, G2Point, Scalar

from pbem.trust import beacon

RECORDED = {
    123: "b75c69d0b72a5d906e854e808ba7e2accb1542ac355ae486d591aa9d43765482e26cd02df835d3546d23c4b13e0dfc92",
    1000: "b44679b9a59af2ec876b1a6b1ad52ea9b1615fc3982b19576350f93447cb1125e342b73a8dd2bacbe47e4b6b63ed5e39",
}
"""The signatures of two rounds of the real drand quicknet."""

_OWN = Scalar(1983)
OWN_KEY = (G2Point() * _OWN).to_compressed_bytes().hex()
"""A public key to use in place of quicknet's, for a game that needs more rounds than `RECORDED` has."""


def own_signature(round):
    message = G1Point.hash_to_curve(hashlib.sha256(round.to_bytes(8, "big")).digest(), beacon.TAG)
    return (message * _OWN).to_compressed_bytes().hex()


class Relay(HTTPServer):
    """An HTTP server that answers as a drand relay does.

    `sign` takes a round and returns its signature, None if there is none, or the whole body as bytes.
    """

    def __init__(self, sign=RECORDED.get):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.sign, self.asked = sign, []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def serve(self, home):
        """Make this relay the beacon of the home."""
        home.mkdir(exist_ok=True)
        (home / "judge.toml").write_text(f'[beacon]\nurl = "{self.url}"\n')
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        round = int(self.path.removeprefix(f"/{beacon.CHAIN}/public/"))
        self.server.asked.append(round)
        body = self.server.sign(round) if self.headers["User-Agent"] == "pbem" else None
        self.send_response(200 if body else 404)
        self.end_headers()
        given = {"round": round, "signature": body}
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(given).encode())

    def log_message(self, *_):
        pass
