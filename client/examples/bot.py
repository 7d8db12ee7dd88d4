"""A whole UNO bot, with no knowledge of the rules. Usage: python bot.py HOST:PORT"""

import socket
import sys

import msgpack

host, _, port = sys.argv[1].rpartition(":")
server = socket.create_connection((host.strip("[]"), int(port)))
incoming = server.makefile("rb")


def send(**request):
    body = msgpack.packb(request)
    server.sendall(len(body).to_bytes(4, "big") + body)


send(type="hello", versions=[1], name=f"Bot {server.getsockname()[1]}", program=True)
while header := incoming.read(4):
    match msgpack.unpackb(incoming.read(int.from_bytes(header, "big"))):
        case {"type": "welcome"}:
            send(type="list_tables", watch=True)
        case {"type": "tables", "tables": [{"status": "open", "id": table}, *_]}:
            send(type="join_table", table=table)
        case {"type": "table", "table": table, "seat": seat} if not table["seats"][seat]["ready"]:
            send(type="ready", revision=table["revision"])
        case {"type": "update", "view": {"phase": "match_over"}}:
            break
        case {"type": "update", "view": {"turn": turn, "moves": [move, *_]}}:
            send(type="move", turn=turn, move=move | {"uno": True})
        case {"type": "error", "message": message}:
            print(message, file=sys.stderr)
else:
    sys.exit("The server closed the connection.")
