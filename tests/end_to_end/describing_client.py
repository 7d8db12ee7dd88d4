"""A client for people that knows no card, and insists on words for all that it would show.

describing_client.py HOST:PORT [strict]. With `strict`, it wrongly takes today's types of option
for the only ones.
"""

import socket
import sys

import msgpack

host, port = sys.argv[1].split(":")
server = socket.create_connection((host, int(port)))
incoming = server.makefile("rb")


def send(**request):
    body = msgpack.packb(request)
    server.sendall(len(body).to_bytes(4, "big") + body)


send(type="hello", versions=[1], name="Reader", features=["describe"])
send(type="describe")
send(type="list_tables")
while header := incoming.read(4):
    match msgpack.unpackb(incoming.read(int.from_bytes(header, "big"))):
        case {"type": "description", "options": options} if "strict" in sys.argv:
            assert {option["type"] for option in options} <= {"bool", "int", "choice", "cards"}
        case {"type": "tables", "tables": [table]}:
            send(type="join_table", table=table["id"])
        case {"type": "table", "table": table, "seat": seat, "cards": cards, "colors": colors}:
            assert all(card.get("color") in (None, *colors) for card in cards.values())
            if not table["seats"][seat]["ready"]:
                send(type="ready", revision=table["revision"])
        case {"type": "update", "view": view, "events": events}:
            print(view["prompt"], *(event["text"] for event in events))
            print(*(cards[card]["symbol"] for card in (view["top"], *view["hand"])))
            for move in view["moves"][:1]:
                print(move["label"])
                send(type="move", turn=view["turn"], move=move | {"uno": True})
