"""A real Dovecot on loopback, run from a folder of its own. It has one password for any user."""

import grp
import os
import pwd
import shutil
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError

PROGRAM = shutil.which("dovecot", path=f"{os.environ.get('PATH', '')}:/usr/sbin:/usr/local/sbin")

_CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
mail_location = maildir:{folder}/mail/%n
mail_fsync = never
auth_failure_delay = 0
auth_mechanisms = plain xoauth2
passdb {{
  driver = static
  args = password={password}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {plain_port}
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
{more}
"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _two_free_ports():
    """The first stays bound while the second is chosen, or the system might give the same port twice."""
    with socket.socket() as first:
        first.bind(("127.0.0.1", 0))
        return first.getsockname()[1], free_port()


def require():
    """Skip the test unless Dovecot 2.3, which `_CONFIG` is written for, is installed. In CI, fail instead."""
    version = PROGRAM and subprocess.run([PROGRAM, "--version"], capture_output=True, text=True).stdout
    if not (version or "").startswith("2.3."):
        why = "Dovecot 2.3 is not installed (Debian 12: apt-get install dovecot-imapd), so IMAP is not tested"
        pytest.fail(why) if os.environ.get("PBEM_NEEDS_DOVECOT") else pytest.skip(why)


class Dovecot:
    """A Dovecot IMAP server, run as a context manager.

    `port` is for TLS and `plain_port` for STARTTLS. The password also serves as an XOAUTH2 token.
    """

    def __init__(self, authority, password, more=""):
        require()
        self.password = password
        self.port, self.plain_port = _two_free_ports()
        self._context = ssl.create_default_context()
        authority.configure_trust(self._context)
        # Not under pytest's folder: the path must be short, and open to `nobody`.
        self.folder = Path(tempfile.mkdtemp(prefix="imap", dir="/tmp"))
        user = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        names = {"user": user.pw_name, "group": grp.getgrgid(user.pw_gid).gr_name}
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
            self.folder / "server.pem"
        )
        (self.folder / "dovecot.conf").write_text(_CONFIG.format(**vars(self), **names, more=more))
        self._as = {}
        if os.geteuid() == 0:  # Dovecot will not serve logins as root.
            self._as = {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
            for path in (self.folder, *self.folder.iterdir()):
                os.chown(path, user.pw_uid, user.pw_gid)
        self._process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        command = [PROGRAM, "-F", "-c", self.folder / "dovecot.conf"]
        self._process = subprocess.Popen(command, start_new_session=True, **self._as)
        for _ in range(300):
            try:
                with self.client("probe"):
                    return
            except (OSError, IMAPClientError):
                time.sleep(0.05)
        self.stop()
        pytest.fail(f"Dovecot did not start:\n{(self.folder / 'log').read_text()}")

    def stop(self):
        """Kill Dovecot and its children, which would otherwise go on serving their connections."""
        if self._process:
            os.killpg(self._process.pid, 9)
            self._process.wait()
            (self.folder / "run" / "master.pid").unlink(missing_ok=True)
        self._process = None

    @contextmanager
    def client(self, user):
        with IMAPClient("127.0.0.1", self.port, ssl_context=self._context, timeout=20) as client:
            client.login(user, self.password)
            yield client
