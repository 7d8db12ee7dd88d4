"""The limit: a bare trio relay. It reads a frame, and writes a ready-made update straight to each
of four sockets, with the same socket calls as the server and no rules or storage."""

import socket

import trio

from uno_engine.match import new_match
from uno_engine.views import public_view, seat_view
from uno_protocol import Move, Rules, Update, events
from uno_protocol.wire.codec import encode
from uno_server.net.sockets import raise_descriptor_limit


def ready_made(on_turn):
    match, _ = new_match(Rules(), 4, b"relay")
    view = seat_view(match, 0, public_view(match))
    view.moves[:] = [Move("play", "red-1"), Move("play", "red-2"), Move("draw")] * on_turn
    return encode(Update(1000, [events.Played(0, "red-5")], view, 30_000, [30_000] * 4))


IDLE, ON_TURN = ready_made(False), ready_made(True)


def relay(table, mover):
    for seat, sock in enumerate(table):
        sock.send(ON_TURN if seat == (mover + 1) % 4 else IDLE)


async def serve(table, seat):
    sock, buffer = table[seat], b""
    while True:
        await trio.lowlevel.wait_readable(sock)
        buffer += (data := sock.recv(4096))
        if not data:
            return
        while len(buffer) >= 4 and len(buffer) >= (end := 4 + int.from_bytes(buffer[:4], "big")):
            buffer = buffer[end:]
            relay(table, seat)


async def main():
    raise_descriptor_limit(20_000)
    listener = socket.create_server(("127.0.0.1", 0), backlog=4096)
    print(f"listening on 127.0.0.1:{listener.getsockname()[1]}", flush=True)
    async with trio.open_nursery() as nursery:
        while True:
            table = []
            for seat in range(4):
                await trio.lowlevel.wait_readable(listener)
                table.append(listener.accept()[0])
                table[seat].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                table[seat].setblocking(False)
                nursery.start_soon(serve, table, seat)
            relay(table, 0)


if __name__ == "__main__":
    trio.run(main)
