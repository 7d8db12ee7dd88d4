"""The real server process, on real sockets."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import threading

import pytest

from tests.end_to_end.processes import PATIENCE, UNO_SERVER, Server, Socket, eventually
from tests.harness import framed
from uno_server.net.link import SocketLink


def play_to_the_end(client):
    seq = 0
    while True:
        update = client.until(lambda m, seq=seq: m["type"] == "update" and m["seq"] > seq)
        view, seq = update["view"], update["seq"]
        if view["phase"] == "match_over":
            return view
        if view["moves"]:
            client.ask("move", turn=view["turn"], move=view["moves"][0] | {"uno": True})


def test_a_table_is_undisturbed_while_one_connection_floods_and_another_never_reads(
    start, tmp_path
):
    server = start(Server, tmp_path / "data")
    ada, deaf, flooder = (start(Socket, server, name) for name in ("Ada", "Deaf", "Flood"))
    ada.ask("create_table", rules={"target": 0}, clock={"bot_delay_ms": 0})
    ada.ask("add_bot")
    deaf.ask("join_table", table=1, spectate=True)

    def flood(client, frame):
        with contextlib.suppress(OSError):
            for _ in range(5000):
                client.socket.sendall(frame * 200)

    def drain(client):
        with contextlib.suppress(OSError):
            while client.socket.recv(65536):
                pass

    threads = [
        threading.Thread(target=flood, args=(flooder, framed({"type": "rubbish"})), daemon=True),
        threading.Thread(target=drain, args=(flooder,), daemon=True),
        threading.Thread(
            target=flood, args=(deaf, framed({"type": "chat", "text": 7})), daemon=True
        ),
    ]
    for thread in threads:
        thread.start()
    ada.ask("start")
    assert play_to_the_end(ada)["winners"]
    assert not any(e["kind"] == "timed_out" for m in ada.inbox for e in m.get("events", ()))
    eventually(lambda: "had stopped reading" in server.log.read_text())
    assert ada.ask("ping")["type"] == "pong"


def test_every_move_that_was_confirmed_survives_kill_9(start, tmp_path):
    token = told = None
    for _ in range(4):
        server = start(Server, tmp_path / "data")
        ada = start(Socket, server, "Ada", token=token)
        if token is None:
            ada.ask("create_table", clock={"bot_delay_ms": 0}, rules={"hand_size": 20})
            ada.ask("add_bot")
            ada.ask("start")
        else:
            update = ada.last("update")
            assert update == told | {"events": [], "remaining_ms": update["remaining_ms"]}
            ada.ask("move", turn=told["view"]["turn"], move=told["view"]["moves"][-1])
        seen = told["seq"] if told else 0
        told = ada.until(
            lambda m, seen=seen: m["type"] == "update" and m["seq"] > seen and m["view"]["moves"]
        )
        token = ada.welcome["token"]
        server.kill()


def test_running_out_of_file_descriptors_is_survived(start, tmp_path):
    server = start(Server, tmp_path / "data", prefix=["sh", "-c", 'ulimit -n 40; exec "$@"', "sh"])
    ada = start(Socket, server, "Ada")
    crowd = [start(Socket, server) for _ in range(50)]
    assert crowd[-1].last("error")["code"] == "server_full"
    assert ada.ask("create_table")["type"] == "ok"
    for client in crowd:
        client.kill()

    def gets_in():
        with contextlib.suppress(AssertionError, OSError):
            return start(Socket, server, "Bo")

    eventually(gets_in)


def test_an_error_that_closes_arrives_although_more_was_being_sent(start, tmp_path):
    client = start(Socket, start(Server, tmp_path / "data"))
    client.socket.sendall(b"POST / HTTP/1.1\r\n\r\n" + b"x" * 100_000)
    assert "HTTP" in client.last("error")["message"]
    assert client.socket.recv(1) == b""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_on_a_signal_and_its_trace_is_json(start, tmp_path, number):
    server = start(Server, tmp_path / "data", "--trace")
    ada = start(Socket, server, "Ada")
    server.process.send_signal(number)
    assert ada.last("notice")["code"] == "stopping"
    assert server.process.wait(PATIENCE) == 0
    frames = [
        json.loads(line)["frame"] for line in server.log.read_text().splitlines() if line[0] == "{"
    ]
    assert [frame["type"] for frame in frames] == ["hello", "welcome", "notice"]


def test_it_ends_by_itself_when_told_to_and_nobody_comes(start, tmp_path):
    assert start(Server, tmp_path / "data", "--exit-when-idle=0.1").process.wait(PATIENCE) == 0


def test_what_keeps_it_from_starting_gets_one_line(start, tmp_path):
    server = start(Server, tmp_path / "data")
    (tmp_path / "file").write_text("")
    for flags, words in (
        ([f"--data-dir={tmp_path / 'data'}", "--port=0"], "Another server is using"),
        ([f"--port={server.port}"], f"Port {server.port} is in use"),
        ([f"--data-dir={tmp_path / 'file'}", "--port=0"], "is not a folder"),
        (["--config=missing.toml"], "Can't read missing.toml"),
        (["--port=-1"], "from 0 to 65535"),
    ):
        done = subprocess.run(
            [*UNO_SERVER, "--host=127.0.0.1", *flags],
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert done.returncode != 0 and words in done.stderr and done.stderr.count("\n") == 1


def test_connections_have_tcp_keepalive():
    with socket.socket() as sock:
        SocketLink(sock)
        assert sock.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)


def test_check_config_prints_the_settings_in_any_locale(tmp_path):
    (tmp_path / "server.toml").write_text('name = "Zoë"\nport = 9', encoding="utf-8")
    command = [*UNO_SERVER, "--check-config", f"--config={tmp_path / 'server.toml'}", "--port=10"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert b'name = "Zo\\u00eb"' in printed and b"port = 10" in printed
