// The parts of protocol/SPEC.md that the page reads, for the JSDoc types. It is never served.

type Settings = Record<string, unknown>;

interface CardInfo {
  name: string;
  symbol: string;
  help: string;
  color?: string;
  short?: string;
  icon?: string;
  order?: number;
}
interface ColorInfo {
  name: string;
  letter: string;
  rgb: string;
  order?: number;
}
interface SideInfo {
  name: string;
  colors: string[];
  rgb: string;
  back: string;
}
interface Offer {
  name: string;
  help: string;
}
interface Move {
  kind: string;
  card?: string;
  color?: string;
  target?: number;
  label?: string;
  warning?: string;
}

interface GameEvent {
  kind: string;
  text?: string;
  seat?: number;
  target?: number;
  card?: string;
  cards?: string[];
  count?: number;
  forced?: boolean;
  rule?: string;
  face_up?: boolean;
}

interface View {
  seat: number | null;
  hand: string[];
  moves: Move[];
  turn: number;
  phase: string;
  waiting: number[];
  top: string;
  color: string | null;
  direction: number;
  counts: number[];
  scores: number[];
  draw_pile: number;
  round: number;
  winners: number[];
  pending_draw?: number;
  drawn?: string;
  uncalled?: number[];
  open_hands?: (string[] | null)[];
  points?: number[];
  knocked_out?: number[];
  last_round?: boolean;
  prompt?: string;
  notes?: string[];
  ranking?: number[];
  reasons?: Record<string, string>;
  uno_is_near?: boolean;
  side?: string;
  backs?: string[][];
  draw_back?: string;
  hand_limit?: number;
  draws_to_color?: boolean;
}

interface Seat {
  name: string;
  bot: boolean;
  ready: boolean;
  connected: boolean;
  away: boolean;
  level?: string;
  program?: boolean;
  partner?: string;
  skips_break?: boolean;
}

interface Table {
  id: number;
  name: string;
  owner: string;
  status: string;
  revision: number;
  rules: Settings;
  clock: Settings;
  seats: Seat[];
  max_seats: number;
  spectators: string[];
  summary: string[];
  paused: boolean;
  takeover: boolean;
  rules_name?: string;
  locked?: boolean;
  latecomers?: boolean;
  next_round?: string[];
}

interface Standing {
  name: string;
  wins: number;
  matches: number;
  rating?: number;
}
interface Result {
  names: string[];
  scores: number[];
  winners: number[];
  round_points?: number[][];
  highlights?: string[];
}

interface TablePush {
  type: "table";
  table: Table;
  seat: number | null;
  cards: Record<string, CardInfo>;
  colors: Record<string, ColorInfo>;
  teams?: number[][];
  offenses?: Record<string, string>;
  passcode?: string;
  starts_in_ms?: number;
  removed?: string[];
  muted?: string[];
  tally?: Standing[];
  result?: Result;
  sides?: Record<string, SideInfo>;
  goal?: string;
}

interface Update {
  type: "update";
  seq: number;
  events: GameEvent[];
  view: View;
  remaining_ms: number | null;
  banks_ms: number[];
  match_left_ms?: number;
}

interface Accusation {
  type: "accusation";
  number: number;
  accuser: number;
  accused: number;
  reason: string;
  waiting: number[];
  votes: number;
  needed: number;
  verdict: string | null;
}

interface Setting {
  key: string;
  group: "rules" | "clock";
  title: string;
  help: string;
  type: string;
  default: unknown;
  min?: number;
  max?: number;
  choices?: string[];
  choice_help?: string[];
  section?: string;
  step?: number;
  min_on?: number;
  unit?: string;
  needs?: string;
}

interface Step {
  who: string;
  what: string;
  n?: number;
}
interface CustomCard {
  effect?: string;
  steps?: Step[];
  text?: string;
}

interface Description {
  options: Setting[];
  presets: Record<string, Settings>;
  effects?: Record<string, string>;
  steps?: { who: string; what: string; text: string; min?: number; max?: number }[];
  reactions?: { key: string; symbol: string; text: string }[];
}

interface Info {
  server_id: string;
  name: string;
  needs_password?: boolean;
  addresses?: string[];
  host?: string;
}

interface Replies {
  info: Info;
  hello: { name: string; token: string; table?: number };
  describe: Description;
  list_tables: { tables: Table[] };
  get_round: { events: GameEvent[] };
  get_leaderboard: { standings: Standing[] };
}

type Push =
  | TablePush
  | Update
  | Accusation
  | { type: "tables"; tables: Table[] }
  | { type: "chat" | "lobby_chat"; name: string; text: string }
  | { type: "reaction"; name: string; symbol: string; text: string }
  | { type: "offers"; offers: Offer[] }
  | { type: "removed"; message: string }
  | { type: "notice" | "error"; code: string; message: string };
