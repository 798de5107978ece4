/** The shapes of docs/protocol.md, for `tsc`. */
declare namespace Trio {
  type Rules = { mode: string; players: number; teams: boolean };
  type Options = { pace: string; show_ms: number | null; turn_seconds: number; confirm: boolean };
  type Seat = {
    kind: "person" | "bot" | "open";
    name: string | null;
    level: string | null;
    aid: string;
    host: boolean;
    status: "here" | "away" | "stand_in" | null;
    wins: number;
  };
  type Table = {
    id: string;
    code: string | null;
    address: string | null;
    phase: "lobby" | "playing" | "over";
    rules: Rules;
    first: number | null;
    options: Options;
    locked: boolean;
    paused: boolean;
    alone: boolean;
    reactions: boolean;
    spectators: number;
    games: number;
    seats: Seat[];
  };
  /** A card's place: `seat` is null on the table. */
  type Place = { seat: number | null; index: number };
  type FaceUp = Place & { value: number; move: string };
  type Show = {
    id: number | string;
    kind: "miss" | "trio" | "swap";
    ms: number;
    swaps?: { seats: number[]; swapped: boolean }[];
  };
  type Result = {
    winners: number[];
    by: string;
    numbers: number[];
    id: string;
    next_level: string | null;
  };
  type Game = {
    number: number;
    phase: "turn" | "swap" | "show" | "over";
    turn: number | null;
    first: number;
    step: number;
    chasing: number | null;
    hands: (number | null)[][];
    table: (number | null)[];
    face_up: FaceUp[];
    trios: number[][];
    teams: number[][] | null;
    needs: { trios: number | null; numbers: number[] }[];
    swapping: number[];
    show: Show | null;
    result: Result | null;
  };
  type Note = { gave: number; got: number } | { offered: number };
  type Aid = {
    level: string;
    last_turn: { seat: number; cards: FaceUp[] } | null;
    marks: (Place & { value: number })[];
    before_swap: number[][] | null;
  };
  type OwnSeat = {
    seat: number;
    hand: number[];
    prompt: string | null;
    legal: string[];
    offered: number | null;
    note: Note | null;
    aid: Aid | null;
  };
  type Cue = { n: number } & (
    | { type: "reveal"; seat: number; move: string; value: number }
    | { type: "miss"; seat: number }
    | { type: "trio"; seat: number; value: number }
    | { type: "swap" | "no_swap"; seats: number[] }
    | { type: "win"; seats: number[]; by: string }
  );
  type Screen = {
    table: Table;
    game: Game | null;
    wait: {
      seats: number[];
      stand_in_ms: number | null;
      turn_ms: number | null;
      warming?: boolean;
    };
    you: { host: boolean; seats: OwnSeat[] };
    cue: Cue[];
  };
  /** The part of a screen that `<trio-table>` needs. */
  type Scene = {
    table: { seats: Seat[] };
    game: Game;
    /** An `onlooker` sees through a seat that is not theirs; with no seat, `home` is at the bottom. */
    you: { seats: OwnSeat[]; onlooker?: boolean; home?: number };
    cue: Cue[];
  };
  /** Who sits where, and which seats are this device's. */
  type Company = Pick<Scene, "table" | "you">;
  type Caption = { title: string; detail?: string };
  /**
   * Drawn on a place, or on the target of a move such as "low 1". `text` is a short badge, `value`
   * a number in its card's colour, and `label` what a screen reader hears instead of them.
   */
  type Mark = (Place | { move: string }) & {
    text?: string;
    tone?: "good" | "bad";
    value?: number;
    label?: string;
    highlight?: boolean;
  };
  type Setup = Rules & { hand: number; table: number; numbers: number };
  type Me = {
    name: string | null;
    build: string;
    address: string | null;
    levels: string[];
    bots: string[];
    setups: Setup[];
    links: Record<string, number[]>;
    languages: string[];
    name_length: number;
    tables: { id: string; rules: Rules; phase: string; seats: Seat[]; your_turn: boolean }[];
  };
  type Params = Record<string, string | number>;
  type Command = { type: string } & Record<string, unknown>;
  /** Resolves to the server's `ok`, or to null once the refusal has been shown. */
  type Send = (command: Command) => Promise<Record<string, unknown> | null>;
  type Child = Node | string | number | false | null | undefined | Child[];
}
