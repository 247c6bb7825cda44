"""A real SMTP server and a stand-in for an OAuth2 provider, both on loopback."""

import asyncio
import base64
import hashlib
import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from support.mail.dovecot import free_port
from support.mail.host import table


def _context(authority):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    return context


class Smtp:
    """An SMTP server that keeps the mails it accepts.

    `answers` maps (MAIL, RCPT or DATA, an address) to a refusal or to `hang up`.
    """

    def __init__(self, authority, password, security="starttls", utf8=True):
        self.password, self.security, self.port = password, security, free_port()
        self.utf8, self.delay = utf8, 0
        self.mails, self.logins, self.answers = [], [], {}
        self._context = _context(authority)
        self._controller = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        self._controller = Controller(
            self,
            "127.0.0.1",
            self.port,
            server_hostname="smtp.example.org",
            ssl_context=self._context if self.security == "tls" else None,
            tls_context=self._context if self.security == "starttls" else None,
            authenticator=lambda server, session, envelope, mechanism, data: self._check(
                data.password.decode()
            ),
            auth_require_tls=self.security == "starttls",
            ready_timeout=20,
            enable_SMTPUTF8=self.utf8,
        )
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
        self._controller = None

    def table(self, **more):
        return table("smtp", **{"port": self.port, "security": self.security} | more)

    def to(self, address):
        return [data for recipient, data in self.mails if recipient == address]

    def _check(self, secret):
        self.logins.append(secret)
        return AuthResult(success=secret == self.password, handled=False)

    async def auth_XOAUTH2(self, server, args):
        return self._check(base64.b64decode(args[1]).decode().split("\1")[1].removeprefix("auth=Bearer "))

    async def handle_MAIL(self, server, session, envelope, address, options):
        if self.password and not session.authenticated:
            return "530 5.7.0 Authentication required"
        if refusal := self.answers.get(("MAIL", address)):
            return refusal
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if refusal := self.answers.get(("RCPT", address)):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        (recipient,) = envelope.rcpt_tos
        refusal = self.answers.get(("DATA", recipient))
        if refusal == "hang up":
            server.transport.abort()
        elif not refusal:
            self.mails.append((recipient, envelope.content))
        await asyncio.sleep(self.delay)
        return refusal or "250 OK"


class TokenServer(HTTPServer):
    """An OAuth2 token server. Like the strictest providers, it takes each refresh token only once."""

    def __init__(self, authority, access):
        super().__init__(("127.0.0.1", 0), _TokenHandler)
        self.socket = _context(authority).wrap_socket(self.socket, server_side=True)
        self.url = f"https://127.0.0.1:{self.server_port}"
        self.access, self.refresh, self.lifetime = access, "refresh-token-0", 3600
        self.issued = 0
        self._consent = {}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def consent(self, url):
        """Return the address to which a browser is redirected after the user agrees at `url`."""
        self._consent = dict(parse_qsl(urlsplit(url).query))
        return f"{self._consent['redirect_uri']}/?code=one%2Ftime&state={self._consent['state']}"

    def answer(self, form):
        if form["grant_type"] == "refresh_token":
            good = form["refresh_token"] == self.refresh
        else:
            proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
            good = (
                form["code"] == "one/time" and proof.decode().rstrip("=") == self._consent["code_challenge"]
            )
        if not good or form["client_id"] != "the-judge":
            return 400, {
                "error": "invalid_grant",
                "error_description": f"{form.get('refresh_token')} is spent",
            }
        self.issued += 1
        self.refresh = f"refresh-token-{self.issued}"
        return 200, {"access_token": self.access, "refresh_token": self.refresh, "expires_in": self.lifetime}


class _TokenHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        status, answer = self.server.answer(form)
        body = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass
