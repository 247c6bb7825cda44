"""A Discourse forum on loopback, with the limits and errors that Discourse documents.

It does not answer a repeated create with the first answer, as the real one does for two minutes, so a retry
is tested as if it came later than that.
"""

import re
import time
from datetime import UTC, datetime

from werkzeug.wrappers import Response

from support.forums.mock_server import MockServer, answer

KEY = "5e3f0c1b9a7d4e2f8c6b0a1d3e5f7a9b"
JUDGE = "judge"
_CODE = re.compile(r"(`+).*?\1", re.S)


def refusal(words, status=422):
    return answer({"errors": [words]}, status)


def too_many(seconds):
    """The answer of a global limiter, which is not JSON."""
    headers = {"Retry-After": str(seconds), "Discourse-Rate-Limit-Error-Code": "admin_api_key_rate_limit"}
    return Response("Slow down, too many requests.", 429, headers)


def mentions(raw):
    return re.findall(r"(?<!\w)@(\w[\w.-]*\w)", _CODE.sub("", raw))


class Forum(MockServer):
    """`topics` has each topic's title and, for a private message, who is in it."""

    def __init__(self, members=("Ann", "Bo", "Cy")):
        super().__init__()
        self.url = f"{self.origin}/forum"
        self.members = {name.lower() for name in members}
        self.topics, self.posts, self.uploads, self.pending = {}, [], [], []
        self.needs_approval, self.longest_message = False, 500

    def new_topic(self, writer, raw, title="A game of Ogre", to=None):
        allowed = to and {name.lower() for name in (writer, *to)}
        self.topics[id := len(self.topics) + 41] = {"title": title, "allowed": allowed, "closed": False}
        self.reply(id, writer, raw)
        return id

    def reply(self, topic, writer, raw, **more):
        post = {
            "id": len(self.posts) + 1000,
            "topic_id": topic,
            "post_number": len(self.posts_in(topic)) + 1,
            "username": writer,
            "raw": raw.strip(),
            "cooked": "<p>never to be played</p>",
            "created_at": datetime.fromtimestamp(time.time(), UTC).strftime("%Y-%m-%dT%H:%M:%S.%f")[:-3]
            + "Z",
            "version": 1,
            "post_type": 1,
        }
        self.posts.append(post := post | more)
        return post

    def close(self, topic, closed=True):
        """Close or open a topic. An account of trust level 4 can still post in it."""
        self.reply(topic, "system", "", post_type=3, action_code=f"closed.{'en' if closed else 'dis'}abled")

    def approve(self):
        self.needs_approval = False
        while self.pending:
            self._create(self.pending.pop(0))

    def posts_in(self, topic):
        return [post for post in self.posts if post["topic_id"] == topic]

    def said_in(self, topic):
        """Return the text of each of the judge's posts in a topic."""
        return [post["raw"] for post in self.posts_in(topic) if post["username"] == JUDGE]

    def public_topics(self):
        return [id for id, topic in self.topics.items() if not topic["allowed"]]

    def messages_with(self, member):
        return [id for id, topic in self.topics.items() if topic["allowed"] == {JUDGE, member.lower()}]

    def said_to(self, member):
        return [raw for id in self.messages_with(member) for raw in self.said_in(id)]

    def handle(self, request):
        headers, path = request.headers, request.path.removeprefix("/forum")
        if (headers.get("Api-Key"), headers.get("Api-Username")) != (KEY, JUDGE) and headers.get(
            "User-Api-Key"
        ) != KEY:
            return refusal(f"The key {headers.get('Api-Key')} is not valid.", 403)
        if (request.method, path) == ("POST", "/posts.json"):
            return self._checked(request.get_json())
        if (request.method, path) == ("POST", "/uploads.json"):
            return self._upload(request)
        if found := re.fullmatch(r"/t/(\d+)/posts\.json", path):
            return self._topic(int(found[1]), request.args)
        if path == f"/topics/private-messages/{JUDGE}.json":
            return self._inbox(int(request.args.get("page", 0)))
        if path in ("/posts.json", "/private-posts.json"):
            return self._feed(path == "/private-posts.json", int(request.args.get("before", 10**9)))
        return refusal("Not found.", 404)

    def _checked(self, given):
        raw, topic = given["raw"], self.topics.get(given.get("topic_id"))
        private = topic["allowed"] if topic else given.get("archetype") == "private_message"
        if "topic_id" in given and not topic:
            return refusal("Not found.", 404)
        if not (10 if private else 20) <= len(raw) <= 32_000 or len(mentions(raw)) > 10:
            return refusal("The body is too short or too long, or mentions too many.")
        if any(post["raw"] == raw.strip() for post in self.posts):
            return refusal("The body is too similar to what you recently posted.")
        if topic and (
            topic["closed"] or (private and len(self.posts_in(given["topic_id"])) >= self.longest_message)
        ):
            return refusal("The topic is closed.")
        if not topic and not 15 <= len(given["title"]) <= 255:
            return refusal("The title is too short or too long.")
        if not topic and not private and given["title"] in (one["title"] for one in self.topics.values()):
            return refusal("The title has already been used.")
        if not topic and private and not set(given["target_recipients"].split(",")) <= self.members:
            return refusal("One of the recipients could not be found.")
        if self.needs_approval and not private:
            self.pending.append(given)
            return answer({"action": "enqueued", "success": True})
        return answer(self._create(given))

    def _create(self, given):
        if "topic_id" in given:
            return self.reply(given["topic_id"], JUDGE, given["raw"])
        to = given["target_recipients"].split(",") if "target_recipients" in given else None
        self.topics[self.new_topic(JUDGE, given["raw"], given["title"], to)]["category"] = given.get(
            "category"
        )
        return self.posts[-1]

    def _upload(self, request):
        data = request.files["file"].read()
        if (request.form["upload_type"], request.form["synchronous"]) != ("composer", "true"):
            return refusal("Wrong parameters.", 400)
        if not data.startswith(b"\x89PNG") or len(data) > 10_000_000:
            return refusal("That file is not allowed.")
        self.uploads.append(data)
        return answer({"short_url": f"upload://u{len(self.uploads)}.png", "width": 657, "height": 900})

    def _topic(self, id, args):
        if id not in self.topics:
            return refusal("Not found.", 404)
        if (allowed := self.topics[id]["allowed"]) and JUDGE not in allowed:
            return refusal("You are not permitted to view this.", 403)
        # Asked for a number that it lacks, Discourse goes on from the nearest.
        after = max(int(args["post_number"]), 1) if "post_number" in args else 0
        assert args["asc"] == "true"
        posts = [post for post in self.posts_in(id) if post["post_number"] > after][:20]
        shown = [{key: post[key] for key in post if key != "raw" or "include_raw" in args} for post in posts]
        return answer({"post_stream": {"posts": shown}, "id": id})

    def _inbox(self, page):
        def is_listed(id):
            return JUDGE in (self.topics[id]["allowed"] or ()) and len(self.said_in(id)) < len(
                self.posts_in(id)
            )

        ids = sorted(filter(is_listed, self.topics), key=lambda id: -self.posts_in(id)[-1]["id"])
        listed = [
            {"id": id, "title": self.topics[id]["title"], "highest_post_number": len(self.posts_in(id))}
            for id in ids[page * 30 : page * 30 + 30]
        ]
        more = {"more_topics_url": f"?page={page + 1}"} if ids[page * 30 + 30 :] else {}
        return answer({"topic_list": {"topics": listed} | more})

    def _feed(self, private, before):
        """Give everybody's private posts, as for an admin."""
        posts = [one for one in self.posts if bool(self.topics[one["topic_id"]]["allowed"]) == private]
        newest = [post for post in reversed(posts) if post["id"] < before][:50]
        return answer({"private_posts" if private else "latest_posts": newest})
