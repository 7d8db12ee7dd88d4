"""The real server on a mock clock and memory streams, under everything that a seed can throw at it.

    python -m tests.server.simulation FIRST_SEED COUNT

Clients cut and delay their frames, repeat moves, stop reading, drop and come back. They come late,
wander off, walk out and are removed, and owners do all that owners can. The disk is
slow, and the server is killed at any moment, with or without its last commit. The store is the real
one, with its thread, its files and its checkpoints.
"""

import logging
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from unittest.mock import patch

import msgspec
import trio
from trio.testing import MockClock

from tests.engine.randomly import random_rules
from tests.harness import Client, SlowStore, WebClient, threads_in_step, wall
from uno_engine.match import allowed_seats, max_seats
from uno_protocol.events import Flipped, KnockedOut
from uno_protocol.game.cards import CARDS
from uno_server.config.settings import Settings
from uno_server.sessions.server import open_server
from uno_server.storage import lookups
from uno_server.storage.store import Store
from uno_server.tables.match.live_match import LiveMatch

TROUBLE_SECONDS = 300  # then the faults stop, and every match must end
PASSCODE = "tea"
LEAVING = -1  # the id of that request
FACE_UP = {"played", "turned_up", "discarded", "hand_opened", "round_ended", "flipped"}


def party_of(table_name):
    """Owners rename their tables, and keep the first word."""
    return table_name.split()[0]


class Disk(SlowStore):
    def __init__(self, folder, random):
        super().__init__(folder)
        self.db.execute("PRAGMA synchronous = OFF")  # no power is cut, and flushes are slow
        self.random = random

    async def run(self, work):
        result = await super().run(work)
        await trio.sleep(self.delay())  # a kill here leaves a commit that nobody was told of
        return result

    def delay(self):
        return self.random.choice([0, 0, 0.01, 0.3])


class Person:
    def __init__(self, world, name, party, *, watches=False):
        self.world, self.name, self.party, self.watches = world, name, party, watches
        self.random = Random(f"{world.seed} {name}")
        self.comes_at = self.random.choice([0, 0, 20])
        self.wanders = self.random.random() < 0.1  # and so never agrees
        self.token = self.client = self.table_id = None
        self.told = []  # every update, from every connection
        self.rounds = []  # the replies to get_round, each with the seat that it was for
        self.features = self.random.choice([[], ["describe"], ["describe", "sleeps"]])
        self.is_program = self.random.random() < 0.15
        self.accepted = Counter()
        self.sent = {}

    async def live(self):
        await trio.sleep(0 if self is self.party.founder else self.comes_at)
        while not self.party.finished:
            await self.visit()
            await trio.sleep(self.random.choice([0.1, 1, 20]) if self.world.troubled else 0.1)
        if self.client:
            self.client.link.close()

    def connect(self):
        """By TCP, or by a WebSocket with JSON or with msgpack."""
        if self.random.random() < 0.5:
            return Client(self.world.server)
        client = WebClient(self.world.server, subprotocol=self.random.choice([None, "uno.msgpack"]))
        client.link.inbound.put_data(client.upgrade)
        return client

    async def visit(self):
        self.client = client = self.connect()
        table = update = None
        await self.send(
            type="hello",
            versions=[1],
            name=self.name,
            token=self.token,
            features=self.features,
            program=self.is_program,
        )
        welcomed = False
        while not (client.link.ended or self.party.finished):
            await trio.sleep(self.random.choice([0.05, 0.3, 1]))
            for message in self.read():
                kind = message["type"]
                welcomed = welcomed or kind == "welcome"
                table = message if kind == "table" else table
                update = message if kind == "update" else update
                if kind == "round":
                    self.rounds.append((table["seat"], message))
                if kind == "removed" or (kind == "ok" and message["re"] == LEAVING):
                    table = update = None
                if message.get("code") == "name_taken":  # welcomed once, but never told so
                    self.name += "'"
                    client.link.close()
            if self.world.troubled and await self.misbehave():
                continue
            if welcomed and table and self.world.troubled and self.random.random() < 0.08:
                await self.send(**self.whim(table["table"]))
            elif welcomed:
                await self.act(table, update)
        self.read()

    def read(self):
        messages, self.client.inbox = self.client.inbox, []
        for message in messages:
            is_fault = message.get("code") in ("internal", "invalid", "bad_frame", "fault")
            assert not is_fault or message.get("field") == "name", message  # a whim may miss
            if message["type"] == "welcome":
                assert self.token is None or message["resumed"], "a token was lost"
                self.token = message["token"]
            elif message["type"] == "table":
                if message["table"]["id"] != self.table_id:  # everyone had left the one before
                    self.table_id, self.told, self.rounds, self.sent = (
                        message["table"]["id"],
                        [],
                        [],
                        {},
                    )
                    self.accepted.clear()
                self.party.table = (
                    message["table"]["id"] if self.party.founder is self else self.party.table
                )
            elif message["type"] == "update":
                assert not self.told or message["seq"] >= self.told[-1]["seq"], "seq went back"
                self.told.append(message)
                self.party.finished |= message["view"]["phase"] == "match_over"
            elif message["type"] == "matches":
                self.party.finished |= any(
                    party_of(m["table"]) == self.party.name for m in message["matches"]
                )
            elif message["type"] == "ok" and message["re"] in self.sent:
                self.accepted[self.sent[message["re"]]] += 1
        return messages

    async def misbehave(self):
        luck, link = self.random.random(), self.client.link
        if luck < 0.01:
            link.close()
        elif luck < 0.02:
            link.make_room(self.random.randrange(200))
            await trio.sleep(self.random.choice([2, 10, 70]))
            link.make_room(None)
        return luck < 0.02

    def whim(self, table):
        """One of the things that people do of an evening. Many are refused, as they should be."""
        random = self.random
        someone = random.choice(self.party.people).name
        period = random.choice(["today", "week", "all"])
        whims = [
            {"type": "get_round"},
            {"type": "skip_break"},
            {"type": "react", "reaction": "laugh"},
            {"type": "join_table", "table": table["id"], "next_round": True},
            {"type": "pick_partner", "name": someone},
            {"type": "order_seats"},
            {"type": "hand_over", "name": someone},
            {"type": "mute", "name": someone, "muted": random.random() < 0.5},
            {"type": "let_back", "name": someone},
            {"type": "edit_table", "latecomers": random.random() < 0.8},
            {"type": "edit_table", "passcode": PASSCODE, "max_seats": 10},
            {"type": "edit_table", "name": f"{self.party.name} {random.randrange(9)}"},
            {"type": "pause"},
            {"type": "get_leaderboard", "period": period, "programs": random.random() < 0.5},
        ]
        rare = [random.choice([{"type": "end_match", "leader_wins": True}, *whims])]
        if someone != self.party.founder.name:  # who keeps the table from closing
            rare.append({"type": "remove", "name": someone})
        if self is not self.party.founder:
            rare.append({"type": "leave_table", "id": LEAVING})
        return random.choice(rare if random.random() < 0.1 else whims)

    async def act(self, table, update):
        party = self.party
        if table is None or table["table"]["status"] == "open":
            await self.send(type="list_matches")  # its end may have gone by unseen
            await trio.sleep(1)
            self.party.finished |= party.name in self.world.archived()
            if not party.finished:
                await self.gather(table)
        elif table["table"]["paused"]:
            await self.send(type="resume")
        elif update and update["view"]["moves"]:
            view = update["view"]
            keen = [move for move in view["moves"] if move["kind"] not in ("draw", "pass")]
            if len(view["hand"]) > 7:  # or a card that deals out cards keeps the round going
                keen = [move for move in keen if "custom" not in move.get("card", "")]
            move = self.random.choice(
                keen if keen and self.random.random() < 0.95 else view["moves"]
            )
            for _ in range(self.random.choice([1, 1, 1, 2])):
                number = len(self.sent) + 1
                calls = move["kind"] in ("uno", "catch")
                self.sent[number] = None if calls else (view["turn"], move.get("left"))
                await self.send(
                    type="move",
                    id=number,
                    turn=view["turn"],
                    move=move | {"uno": self.random.random() < 0.7},
                )
        elif self.random.random() < 0.02:
            await self.send(type="accuse", target=self.random.randrange(4))
            await self.send(type="vote", accusation=self.random.randint(1, 3), guilty=True)

    async def gather(self, table):
        party = self.party
        tables = self.world.server.lobby.tables.values()
        exists = any(party_of(each.state.name) == party.name for each in tables)
        if table is None and party.founder is self and not exists:
            await self.send(type="create_table", name=party.name, **party.settings)
            return
        if table is None:
            await self.send(type="lobby_chat", text="Is there a seat?")
            await self.send(
                type="join_table",
                table=party.table or 0,
                spectate=self.watches,
                next_round=True,
                passcode=PASSCODE,
            )
            return
        seats = table["table"]["seats"]
        wanders = self.world.troubled and self.wanders
        if not (self.watches or wanders):
            await self.send(type="ready", revision=table["table"]["revision"])
        if table["table"]["owner"] != self.name:
            if not wanders and self.random.random() < 0.05:
                await self.send(type="start", revision=1, wait=True)
        elif not wanders:
            wanted = party.bots + 2 - sum(not seat["bot"] for seat in seats)
            few = sum(seat["bot"] for seat in seats) < max(party.bots, wanted - party.bots)
            few |= len(seats) not in party.allowed_seats
            level = self.random.choice(["easy", "normal", "hard"])
            await self.send(
                **{"type": "add_bot", "level": level}
                if few
                else {"type": "start", "revision": 1, "wait": True}
            )

    async def send(self, **request):
        data, link = self.client.wrap(request), self.client.link
        while data and not link.closed:
            size = self.random.choice([len(data), len(data), self.random.randint(1, len(data))])
            link.inbound.put_data(data[:size])
            data = data[size:]
            await trio.sleep(self.random.choice([0, 0, 0.2]))


class Party:
    def __init__(self, world, name):
        random = world.random
        rules = msgspec.structs.replace(
            random_rules(random),
            target=random.choice([0, 40, 100]),
            rounds=random.choice([0, 2, 3]),
        )
        if rules.deck == "no_mercy":  # with no limit on a hand, random play takes all night
            rules = msgspec.structs.replace(rules, mercy=rules.mercy or 25)
        clock = {
            "turn_ms": random.choice([0, 2000, 10_000]),
            "bank_ms": random.choice([0, 3000]),
            "bot_delay_ms": random.choice([0, 500]),
            "break_ms": random.choice([0, 2000]),
            "match_ms": random.choice([0, 0, 100_000]),
            "grace_ms": random.choice([0, 5000]),
        }
        self.name, self.table, self.finished = name, None, False
        self.settings = {"rules": msgspec.to_builtins(rules), "clock": clock}
        self.people = [Person(world, f"{name}{n}", self) for n in range(random.randint(1, 3))]
        self.bots = random.randint(0, min(2, max_seats(rules) - len(self.people)))
        self.allowed_seats = allowed_seats(rules)
        self.founder = self.people[0]
        self.people.append(Person(world, f"{name} watcher", self, watches=True))


class World:
    def __init__(self, seed, scratch):
        self.seed, self.random, self.scratch = seed, Random(seed), scratch
        self.disk = Disk(scratch / "0", self.random)
        self.parties = [Party(self, name) for name in "AB"[: self.random.randint(1, 2)]]
        self.people = [person for party in self.parties for person in party.people]
        self.server = None
        self.kills, self.life, self.killed_after = 0, None, set()

    @property
    def troubled(self):
        return trio.current_time() < TROUBLE_SECONDS

    def archived(self):
        matches = lookups.list_matches(self.disk.db, None).matches
        return {party_of(match.table): match.id for match in matches}

    def open(self):
        def new_seed():
            return self.random.randbytes(8)

        return open_server(Settings(), self.disk, wall=wall, new_seed=new_seed)

    async def serve(self, task_status):
        started = task_status.started
        while True:
            with trio.CancelScope() as self.life:
                async with self.open() as self.server:
                    started, _ = (lambda: None), started()
                    if self.troubled:
                        self.life.deadline = trio.current_time() + self.random.uniform(1, 100)
                    await trio.sleep_forever()
            self.kills += 1
            self.keep_what_a_kill_leaves()
            for person in self.people:
                if person.client:
                    person.client.link.close()

    def watching_for_upsets(self):
        """Often kills the server as a flip or a knock-out is being saved, or just after."""
        advance = LiveMatch.advance

        def watched(live, news):
            upsets = {type(each) for each in news} & {Flipped, KnockedOut}
            if upsets and self.troubled and self.random.random() < 0.5:
                self.life.deadline = trio.current_time() + self.random.choice([0, 0.005, 0.35])
                self.killed_after |= upsets
            return advance(live, news)

        return patch.object(LiveMatch, "advance", watched)

    def keep_what_a_kill_leaves(self):
        """The files as they are, since closing the store would tidy them."""
        folder = self.scratch / str(self.kills)
        shutil.copytree(
            self.disk.path.parent, folder, ignore=shutil.ignore_patterns("*.lock", "*-shm")
        )
        self.disk.close()
        self.disk = Disk(folder, self.random)

    async def run(self):
        async with trio.open_nursery() as nursery:
            await nursery.start(self.serve)
            with trio.move_on_after(100_000) as patience:
                async with trio.open_nursery() as people:
                    for person in self.people:
                        people.start_soon(person.live)
            assert not patience.cancelled_caught, "a match never ended"
            await trio.sleep(TROUBLE_SECONDS + 700)
            await self.check()
            nursery.cancel_scope.cancel()

    async def check(self):
        assert self.server.lobby.tables == {}, "a table is left over"
        for name in ("tables", "journal", "updates", "damaged"):
            assert self.disk.db.execute(f"SELECT * FROM {name}").fetchall() == [], (
                f"{name} are left over"
            )
        async with open_server(Settings(), Store()) as unused:
            usual = sorted(task.name for task in unused.nursery.child_tasks)
        tasks = sorted(task.name for task in self.server.nursery.child_tasks)
        assert tasks == usual, f"a task is left over: {tasks}"
        auditor = Client(self.server)
        await auditor.ask("hello", versions=[1], name="Auditor")
        for party in self.parties:
            record, page, pages = {}, 0, 1
            while page < pages:
                await auditor.ask("get_match", match=self.archived()[party.name], page=page)
                await trio.sleep(2)
                reply = auditor.last("record")
                record |= {update["seq"]: update for update in reply["updates"]}
                page, pages = page + 1, reply["pages"]
            assert list(record) == list(range(1, len(record) + 1)), "the record has a gap"
            for person in party.people:
                if person.table_id == party.table:
                    check_person(person, record)


def check_person(person, record):
    twice = [move for move, count in person.accepted.items() if move and count > 1]
    assert not twice, f"a move applied twice: {twice}"
    for update in person.told:
        view, truth = update["view"], record[update["seq"]]
        seat, hands = view["seat"], truth["view"]["open_hands"]
        for key in ("turn", "phase", "top", "color", "draw_pile", "side", "draw_back"):
            assert view.get(key) == truth["view"].get(key), f"{key} was told, and then lost"
        for key in {"counts", "scores", "backs"} & view.keys():  # padded for latecomers
            assert view[key] == truth["view"][key][: len(view[key])], (
                f"{key} was told, and then lost"
            )
        assert view["hand"] == ([] if seat is None else hands[seat]), (
            "a hand was told, and then lost"
        )
        own = [*view["hand"], view["top"]]
        rest = {k: v for k, v in view.items() if k not in ("open_hands", "backs", "draw_back")}
        assert set(cards_in(rest)) <= set(own)
        opened = (
            {e["seat"] for u in record.values() for e in u["events"] if e["kind"] == "hand_opened"}
            if view.get("open_hands")
            else ()
        )
        for other, hand in enumerate(view.get("open_hands", ())):
            is_partner = seat is not None and abs(other - seat) * 2 == len(hands)
            may_see = other in opened or (
                is_partner and person.party.settings["rules"]["partner_hands"]
            )
            assert hand is None or not view["waiting"] or may_see, "a hand leaked"
        check_events(update["events"], seat)
    for seat, reply in person.rounds:
        check_events(reply["events"], seat)
        number = record[reply["seq"]]["view"]["round"]
        so_far = [
            u for seq, u in record.items() if seq <= reply["seq"] and u["view"]["round"] == number
        ]
        kinds = [event["kind"] for u in so_far for event in u["events"]]
        told = [event["kind"] for event in reply["events"] if event["kind"] != "hand_shown"]
        whole = [kind for kind in kinds if kind != "hand_shown"]
        assert told == whole or len(kinds) > 1000, "the round so far was told wrongly"


def check_events(events, seat):
    for event, after in zip(events, [*events[1:], None], strict=False):
        if event["kind"] not in FACE_UP and not event.get("face_up") and list(cards_in(event)):
            allowed = after["seat"] if event["kind"] == "hand_shown" else event["seat"]
            assert seat == allowed, f"a card leaked: {event}"


def cards_in(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from cards_in(item)
    elif value in CARDS:
        yield value


class Faults(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(self.format(record))


def simulate(seed):
    """Gives the world as it ended. Raises AssertionError with the way to repeat a failure."""
    # Trio shuffles the tasks that are ready. These two names are its hook for repeating a run.
    trio._core._run._ALLOW_DETERMINISTIC_SCHEDULING = True
    trio._core._run._r.seed(seed)
    scratch = Path(tempfile.mkdtemp())
    world, faults = World(seed, scratch), Faults()
    logging.getLogger("uno_server").addHandler(faults)
    try:
        with (
            threads_in_step(),
            world.watching_for_upsets(),
            patch("uno_server.storage.journal.LONGEST", seed % 40),
        ):
            trio.run(world.run, clock=MockClock(autojump_threshold=0))
        assert not faults.records, faults.records[0]
    except (Exception, BaseExceptionGroup) as error:
        raise AssertionError(f"To repeat: python -m tests.server.simulation {seed} 1") from error
    finally:
        trio._core._run._ALLOW_DETERMINISTIC_SCHEDULING = False
        logging.getLogger("uno_server").removeHandler(faults)
        world.disk.close()
        shutil.rmtree(scratch)
    return world


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    totals = Counter()
    for number in range(first, first + count):
        ended = simulate(number)
        told = sum(len(person.told) for person in ended.people)
        totals.update(seeds=1, matches=len(ended.parties), kills=ended.kills, updates_checked=told)
    print(dict(totals))
