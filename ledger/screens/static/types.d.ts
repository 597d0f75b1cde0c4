// What the server sends (see parts.py, table.py and values.py), and the page's own state.

type Command = { command: string; [field: string]: any };
type Seen = { games: number; club: number; game: number | null; entries: number };
type Choice = { value: any; label: string };
type Child = Node | string | number | false | null | undefined | Child[];

interface Field {
  path: string;
  label: string;
  kind: "text" | "lines" | "name" | "whole" | "amount" | "date" | "choice" | "check";
  value: any;
  options: Choice[];
  optional: boolean;
  signed: boolean;
  joins: "set" | "item" | "cell" | "pair" | "count" | "setting";
  of: string;
  stays: boolean;
}

interface Ending {
  game: number;
  players: string[];
  riichi: string[];
  aborts: Choice[];
  nagashi: boolean;
  pao: boolean;
  most_winners: number;
  chips: boolean;
  take_back: Record<string, Command[]>;
  begin: "any" | "draw" | "abort" | "chombo";
  within: { command: "amend" | "insert"; hand: number; as_of: number } | null;
  base: Command | null;
}

interface Action {
  label: string;
  note?: string;
  route?: string | null;
  commands?: Command[];
  fields?: Field[];
  ending?: Ending | null;
  primary?: boolean;
}

type Countdown = { type: "countdown"; label: string; ends: string | null; seconds: number; then: string };

type Part =
  | { type: "html"; html: string; rows: string; style: string }
  | Countdown
  | { type: "code"; title: string; note: string; link: string; svg: string }
  | { type: "printing"; label: string }
  | { type: "download"; label: string; route: string; name: string }
  | { type: "actions"; actions: Action[]; style: "grid" | "list" | "tabs"; title: string };

interface Table {
  seats: { name: string; wind: number; windName: string; score: number }[];
  round: string;
  honba: string;
  sticks: string;
  last: string;
  hands_left: string;
  scoring: boolean;
  disputed: boolean;
  ending: Ending;
}

interface View {
  title: string;
  back: Action | null;
  parts: Part[];
  seen: Seen;
  table: Table | null;
  follow: string | null;
  wall: boolean;
}

/** `status` is 0 if no answer came. `since` is what was entered in the meantime, and `again` asks for a new preview. */
type Refused = { status: number; error: string; field?: string; actions?: Action[]; since?: string[]; again?: boolean };
type Reply<T> = { answer: T; refused?: undefined } | { answer?: undefined; refused: Refused };
type Answer = { parts: Part[]; seen: Seen; fingerprint: string; route: string | null };

interface Entry {
  id: string;
  label: string;
  commands: Command[];
  seen: Seen;
  confirmed: string | null;
  another: boolean;
  refused?: Refused;
}

type Cell = { value: string; name: string; han: number; fu: number; limit: string; call: string | null };
type Yaku = { name: string; label: string; note: string; open: boolean; yakuman: boolean; unseen: boolean; clashes: string[] };
type Picks = { dealer: boolean; cells: Cell[]; yaku: Yaku[]; dora: Choice[]; seats: number };
type Worth = { ask?: "open" | "fu"; counts?: Record<string, number>; fu?: number; value?: string; call?: string; liable?: boolean; html?: string };

/** `paid` is what was typed for each payer. */
type Win = { player: string; value: string; liable: boolean; paid: Record<string, string>; chips: number };

/** How a hand ended, as far as it has been told. `from` is empty for a tsumo. */
type Told = { ending: Ending; riichi: string[]; from: string; wins: Win[]; riichiTile: boolean };

interface YakuPicked {
  open: boolean | null;
  counts: Record<string, number>;
  fu: number;
  triplets: Record<string, number>;
  pair: string;
  wait: string;
}

type Group = "hand" | "chi" | "pon" | "kan" | "ankan" | "ind" | "ura";
type TilesPicked = { into: Group; hand: string[]; melds: { kind: Group; tiles: string[] }[]; ind: string[]; ura: string[]; extras: string[]; kita: number };

interface FormStep { kind: "form"; action: Action; typed: any[]; faults: Record<number, string>; refused?: Refused; busy?: boolean }
interface ConfirmStep { kind: "confirm"; entry: Entry; parts: Part[] | null; refused?: Refused; changed?: string }
interface ChoosingStep { kind: "any" | "abort" | "chombo" | "else" | "liable"; told: Told }
interface FromStep { kind: "from"; told: Told; winner: string }
interface DrawStep { kind: "draw"; told: Told; tenpai: string[]; nagashi: string[] }
interface ValueStep {
  kind: "value";
  told: Told;
  winner: string;
  tab: "grid" | "yaku" | "tiles";
  another: boolean;
  paid: Record<string, string>;
  chips: number;
  typed: string;
  yaku: YakuPicked;
  tiles: TilesPicked;
  fault: string;
}

/** Each step holds all that was told before it, so going back forgets what came after. */
type Step = FormStep | ConfirmStep | ChoosingStep | FromStep | DrawStep | ValueStep;

interface State {
  route: string;
  view: View | null;
  refused: Refused | null;
  keeper: boolean;
  trouble: string;
  notice: string;
  gapsFrom: number | null;
  steps: Step[];
  seen: Seen | null;
  unfolded: string[];
  lookups: Record<string, Reply<any> | null>;
  outbox: Entry[];
  device: { secrets: string[]; name: string; turn: number; upright: boolean | null };
}
