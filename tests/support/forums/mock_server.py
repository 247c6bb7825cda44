"""What both mocks share: a server on loopback that can be told to fail."""

import json
import threading
from collections import deque

from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.wrappers import Request, Response

DROP = "drop"  # the connection is closed before the request is looked at
LOSE_ANSWER = "lose the answer"  # it is closed after the request has been carried out


def answer(body, status=200, **headers):
    named = {name.replace("_", "-"): str(value) for name, value in headers.items()}
    return Response(json.dumps(body), status, named, mimetype="application/json")


class _Quiet(WSGIRequestHandler):
    def log(self, *what):
        pass


class MockServer:
    """Subclasses give `handle(request)`. `asked` lists the method and path of every request."""

    def __init__(self):
        self.asked, self.down = [], False
        self._faults, self._lock = deque(), threading.Lock()
        self._server = make_server("127.0.0.1", 0, self._app, threaded=True, request_handler=_Quiet)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def fail(self, start, fault, after=0):
        """Make one request fail, whose method and path begin with `start`, once `after` such have passed.

        The fault is DROP, LOSE_ANSWER or a response.
        """
        self._faults.append([start, fault, after])

    @property
    def has_faults_left(self):
        return bool(self._faults)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    def _app(self, environ, start_response):
        request = Request(environ)
        request.get_data()
        with self._lock:
            self.asked.append(line := f"{request.method} {request.path}")
            fault = Response("Bad Gateway", 502) if self.down else self._fault_for(line)
            response = self.handle(request) if fault in (None, LOSE_ANSWER) else fault
        if fault in (DROP, LOSE_ANSWER):
            environ["werkzeug.socket"].shutdown(2)
            raise ConnectionError
        return response(environ, start_response)

    def _fault_for(self, line):
        for planned in self._faults:
            if line.startswith(planned[0]):
                planned[2] -= 1
                if planned[2] < 0:
                    self._faults.remove(planned)
                    return planned[1]
                return None
        return None
