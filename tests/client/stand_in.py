"""A server that says what a test tells it to, and remembers what it was sent."""

from contextlib import suppress

import trio

from tests.harness import framed, unframe


class StandIn:
    def __init__(self, server_id="other", *, needs_password=False, hangs_up=False, **replies):
        """`replies` are by the request's type: the reply, and then any pushes."""
        info = {"server_id": server_id, "name": "attic", "versions": [1]}
        welcome = {"version": 1, "name": "Ada", "token": "the stand-in's", "resumed": False}
        self.replies = {
            "info": [{"type": "info", **info, "needs_password": needs_password}],
            "hello": [{"type": "welcome", **welcome}],
        } | replies
        self.hangs_up = hangs_up  # after a hello
        self.heard = []

    def all(self, type):
        return [request for request in self.heard if request["type"] == type]

    async def serve(self, link):
        buffer = bytearray()
        with suppress(OSError, trio.ClosedResourceError):
            while data := await link.receive():
                buffer += data
                for request in unframe(buffer):
                    self.heard.append(request)
                    reply, *pushes = self.replies.get(request["type"], [{"type": "ok"}])
                    reply = reply | ({"re": request["id"]} if "id" in request else {})
                    link.send_nowait(b"".join(map(framed, [reply, *pushes])))
                if self.hangs_up and request["type"] == "hello":
                    break
        link.close()
