// What goes over the socket. Written by `make page-types`, and read only by tsc.

export type Card = number;
export type Line = (string | number)[];
export type Order = "rank" | "suit" | number[];
export type Target = "new" | "pile" | number;
export type Refusal = "door" | "elsewhere" | "outdated" | "stranger" | "tested";
export type Request = Watch | PlayAlone | Ask | Move | Do | Arrange | Sort | React | Prefer | Read | Review | Replay | PlayDaily | Rerun;
export type Outgoing = Hello | Beat | Watch | PlayAlone | Ask | Move | Do | Arrange | Sort | React | Prefer | Read | Review | Replay | PlayDaily | Rerun;
export type Incoming = Table | Changes | Start | Tables | Pulse | Reply | Reaction | Refused;

export interface Arrange {
  type: "arrange";
  id: number;
  table: string;
  cards: number[];
}

export interface Ask {
  type: "ask";
  id: number;
  table: string;
  cards?: number[];
  target?: "new" | "pile" | number | null;
  ideas?: boolean;
}

export interface Ballot {
  id: number;
  text: string;
  answers: Button[];
}

export interface Beat {
  type: "beat";
  table: string;
  turn: number | null;
  over?: boolean;
  touched?: boolean;
  answer?: boolean;
}

export interface Button {
  name: string;
  label: string;
  value: number;
}

export interface CardRow {
  title: string;
  look: "better" | "given" | "played";
  groups: Group[];
}

export interface Chair {
  seat: number | null;
  own: boolean;
  ours: boolean;
  note: string;
  touch: Button | null;
  add: Button | null;
  options: Button[];
}

export interface Changes {
  type: "changes";
  now: number;
  fields: Partial<Frame>;
}

export interface Choice {
  offer: string;
  kind: "add" | "ask_discard" | "back" | "begin_take" | "choose_add" | "choose_meld" | "choose_split" | "clear" | "discard" | "draw" | "idea" | "ideas" | "lay_all" | "meld" | "ready_take" | "split" | "stage" | "take" | "undo";
  cards: number[];
  target: "new" | "pile" | number | null;
  end: "high" | "low" | null;
  label: (string | number)[];
  detail: (string | number)[];
  warning: (string | number)[];
  parts: number[][];
  final: boolean;
}

export interface Cut {
  seat: number;
  depth: number;
  kept: number[];
  shown: number | null;
}

export interface Deal {
  home: number;
  place: string;
}

export interface Do {
  type: "do";
  id: number;
  table: string;
  name: string;
  turn: number;
  value?: number;
}

export interface Face {
  rank: string;
  suit: number;
  wild: boolean;
  hundred: boolean;
  name: string;
}

export interface Frame {
  table: string;
  place: string;
  phase: "cut" | "lobby" | "over" | "play" | "replay";
  hand: number;
  shift: number;
  turn: number;
  last_turn: number;
  to_act: number | null;
  target: number | null;
  quick: "one_hand" | "to_500" | null;
  dealer: number | null;
  dealer_draw: (([number, number])[])[];
  interval: boolean;
  pack: number;
  cut: Cut | null;
  played: number;
  moves: Played[];
  deadline: number | null;
  allowed: number;
  seats: Seat[];
  sides: Side[];
  melds: Meld[];
  pile: number[];
  stock: number;
  shown: number | null;
  drawn: boolean;
  clock: string;
  news: ((string | number)[])[];
  brief_news: ((string | number)[])[];
  verdicts: Record<string, string>;
  result: Result | null;
  source: Source | null;
  role: "away" | "cutting" | "onlooker" | "playing" | "waiting" | "watching";
  revision: number;
  seat: number;
  cards: number[];
  order: "rank" | "suit" | number[];
  marked: number[];
  taking: boolean;
  prompt: (string | number)[];
  guided: boolean;
  no_take: string;
  choices: Choice[];
  commands: Button[];
  menu: Button[];
  lobby: Lobby | null;
  seats_to_take: Button[];
  ballots: Ballot[];
  sheet: Sheet | null;
}

export interface Group {
  label: string;
  cards: number[];
  means?: number[];
  marked?: boolean[];
  backs?: number;
}

export interface Hello {
  type: "hello";
  init_data: string;
  table?: string;
}

export interface Listing {
  table: string;
  place: string;
  awaited: boolean;
  practice: boolean;
}

export interface Lobby {
  chairs: Chair[];
  sides: string;
  terms: string[];
  invite: string;
}

export interface Meld {
  number: number;
  side: number;
  cards: number[];
  means: number[];
  recent: boolean[];
  state: "aside" | "draft" | "laid";
}

export interface Move {
  type: "move";
  id: number;
  table: string;
  turn: number;
  revision: number;
  offer: string;
  cards?: number[];
}

export interface PlayAlone {
  type: "playalone";
  id: number;
  table: string;
  guided: boolean;
}

export interface PlayDaily {
  type: "playdaily";
  id: number;
  table: string;
  home: number;
}

export interface Played {
  index: number;
  seat: number;
  kind: "add" | "discard" | "draw" | "meld" | "take";
  melds: number[];
  cards: number[];
}

export interface Prefer {
  type: "prefer";
  id: number;
  table: string;
  name: "calm" | "large" | "muted" | "silent";
  on: boolean;
}

export interface Preferences {
  muted: boolean;
  silent: boolean;
  large: boolean;
  calm: boolean;
}

export interface Pulse {
  type: "pulse";
  now: number;
}

export interface React {
  type: "react";
  id: number;
  table: string;
  reaction: number;
}

export interface Reaction {
  type: "reaction";
  seat: number;
  reaction: number;
}

export interface Read {
  type: "read";
  id: number;
  table: string;
  topic: "history" | "rules";
  hand?: number;
}

export interface Refused {
  type: "refused";
  why: "door" | "elsewhere" | "outdated" | "stranger" | "tested";
  text?: string;
  link?: string;
}

export interface Remark {
  seat: number;
  text: (string | number)[];
}

export interface Replay {
  type: "replay";
  id: number;
  table: string;
  hand: number;
  turn: number;
}

export interface Reply {
  type: "reply";
  id: number;
  refused?: boolean;
  text?: (string | number)[];
  yes?: (string | number)[];
  choices?: Choice[];
  lines?: ((string | number)[])[];
  sections?: Section[];
  pages?: ReviewPage[];
  step?: Frame | null;
}

export interface Rerun {
  type: "rerun";
  id: number;
  table: string;
  hand: number;
  sure?: boolean;
  page?: number;
}

export interface Result {
  winner: number;
  story: ((string | number)[])[];
}

export interface Review {
  type: "review";
  id: number;
  table: string;
  hand: number;
}

export interface ReviewPage {
  title: string;
  text: (string | number)[];
  rows: CardRow[];
  note: (string | number)[];
  turn: number;
}

export interface Score {
  name: string;
  laid: number;
  caught: number;
  bonus: number;
  score: number;
  left: number[];
}

export interface Seat {
  name: string;
  side: number;
  held: number;
  note: string;
  robot: number | null;
  ready: boolean;
}

export interface Section {
  title: string;
  text: (string | number)[];
}

export interface Sheet {
  hand: number;
  ending: string;
  closer: number | null;
  in_hand: boolean;
  scores: Score[];
  gains: number[];
  remarks: Remark[];
  note: (string | number)[];
  comparison: string[][];
  feats: ((string | number)[])[];
}

export interface Side {
  name: string;
  total: number;
  laid: number;
  to_go: number;
  hands: number[];
}

export interface Sort {
  type: "sort";
  id: number;
  table: string;
  order: "rank" | "suit";
}

export interface Source {
  table: string;
  hand: number;
  page: number;
}

export interface Start {
  type: "start";
  language: string;
  note: string;
  deals: Deal[];
}

export interface Table {
  type: "table";
  now: number;
  language: string;
  preferences: Preferences;
  frame: Frame;
  chat_link: string;
}

export interface Tables {
  type: "tables";
  tables: Listing[];
}

export interface Watch {
  type: "watch";
  id: number;
  table: string;
}

export interface Words {
  texts: Record<string, string>;
  faces: Record<string, Face>;
  reactions: string[];
  phrases: string[];
}
