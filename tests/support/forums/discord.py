"""A Discord webhook on loopback, with the limits and errors that Discord documents."""

import json
import re

from werkzeug.wrappers import Response

from support.forums.mock_server import MockServer, answer

TOKEN = "k3J9xQ2mVb7LpZ0sYt5RcW8nHd4FgA6uEo1iTqX"


class Channel(MockServer):
    """`messages` has each message's JSON, with its `files` and its `query` added."""

    def __init__(self):
        super().__init__()
        self.token, self.messages, self.headers = TOKEN, [], {}

    @property
    def url(self):
        return f"{self.origin}/api/webhooks/123456/{self.token}"

    def handle(self, request):
        if request.path != f"/api/webhooks/123456/{self.token}":
            return answer({"message": f"Unknown Webhook {request.path}", "code": 10015}, 404)
        if not re.fullmatch(r"DiscordBot \(.+, .+\)", request.headers["User-Agent"]):
            return Response("error code: 1010", 403)
        message = json.loads(request.form["payload_json"])
        files = {name: (file.filename, file.read()) for name, file in request.files.items()}
        embeds = message.get("embeds", [])
        texts = [one.get("title", "") + one.get("description", "") + one["footer"]["text"] for one in embeds]
        if (
            len(message.get("content", "")) > 2_000
            or any(len(embed.get("description", "")) > 4_096 for embed in embeds)
            or len("".join(texts)) > 6_000
            or any(len(data) > 10 * 2**20 for _, data in files.values())
        ):
            return answer({"message": "Invalid Form Body", "code": 50035}, 400)
        self.messages.append(message | {"files": files, "query": dict(request.args)})
        if request.args.get("wait") != "true":
            return Response(status=204)
        return answer({"id": str(len(self.messages))}, **self.headers)
