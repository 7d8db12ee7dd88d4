// An UNO bot that plays one match. Usage: npm install, then node bot.js HOST:PORT

import { randomInt } from "node:crypto";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { decode, encode } from "@msgpack/msgpack";

// Connecting again would not cure these, and after `replaced` it would evict the newer connection.
const FATAL = new Set(["replaced", "bad_frame", "bad_password", "unsupported_version"]);
// These only mean that someone else was quicker, and newer news has been sent.
const LOST_RACE = new Set(["stale", "illegal_move"]);
const JOIN_ID = 1;
const MAX_RETRIES = 12;

const [, host, port] = /^\[?(.+?)\]?:(\d{1,5})$/.exec(process.argv[2] ?? "") ?? [];
if (!host || port > 65535) fail("Usage: node bot.js HOST:PORT");

let token;
let table;
let retries = 0;

function fail(message) {
  console.error(message);
  process.exit(1);
}

// TCP keeps no boundaries: a chunk may hold part of a frame, or several.
async function* messages(socket) {
  let buffer = Buffer.alloc(0);
  for await (const chunk of socket) {
    buffer = Buffer.concat([buffer, chunk]);
    while (buffer.length >= 4) {
      const end = 4 + buffer.readUInt32BE();
      if (buffer.length < end) break;
      yield decode(buffer.subarray(4, end));
      buffer = buffer.subarray(end);
    }
  }
}

function describeResult({ winners, scores }) {
  const line = ({ name }, seat) => `${name}: ${scores[seat]}${winners.includes(seat) ? " (won)" : ""}`;
  return table.seats.map(line).join("\n");
}

async function play(socket) {
  const send = (request) => {
    const body = encode(request, { ignoreUndefined: true });
    const header = Buffer.alloc(4);
    header.writeUInt32BE(body.length);
    socket.write(Buffer.concat([header, body]));
  };
  const hello = () =>
    send({ type: "hello", versions: [1], name: `Node ${randomInt(10000)}`, token, program: true });
  // More lists can arrive before a join is answered, and must not each cause another.
  let seeking = false;
  const seek = () => {
    seeking = true;
    table = undefined;
    send({ type: "list_tables", watch: true });
  };

  hello();
  for await (const message of messages(socket)) {
    switch (message.type) {
      case "welcome":
        token = message.token;
        retries = 0;
        if (message.table === undefined) seek();
        break;
      case "removed":
        seek();
        break;
      case "tables": {
        const open = message.tables.find((t) => t.status === "open" && t.seats.length < t.max_seats);
        if (!seeking || !open) break;
        seeking = false;
        send({ type: "join_table", id: JOIN_ID, table: open.id });
        break;
      }
      case "table":
        // The last update is not sent again to someone who was disconnected for it.
        if (table?.status === "playing" && message.table.status === "open") {
          return "The match ended while this bot was disconnected.";
        }
        table = message.table;
        if (!table.seats[message.seat].ready) send({ type: "ready", revision: table.revision });
        break;
      case "update": {
        const { phase, turn, moves } = message.view;
        if (phase === "match_over") return describeResult(message.view);
        // The server lists a reasonable move first, and ignores `uno` where no call is due.
        if (moves.length > 0) send({ type: "move", turn, move: { ...moves[0], uno: true } });
        break;
      }
      case "error":
        if (FATAL.has(message.code)) fail(message.message);
        else if (message.code === "name_taken") hello();
        else if (message.re === JOIN_ID) sleep(message.retry_ms ?? 250).then(seek);
        else if (!LOST_RACE.has(message.code)) console.error(message.message);
    }
  }
  throw new Error("The server closed the connection.");
}

for (;;) {
  try {
    console.log(await play(connect({ host, port, noDelay: true })));
    break;
  } catch (error) {
    // When a name has several addresses and all fail, Node's error has no message.
    const reason = error.message || error.code;
    if (!token || retries === MAX_RETRIES) fail(reason);
    const delay = Math.min(250 * 2 ** retries++, 10_000);
    console.error(`Reconnecting in ${delay} ms: ${reason}`);
    await sleep(delay);
  }
}
