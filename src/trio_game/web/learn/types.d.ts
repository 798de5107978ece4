/** The shapes of docs/protocol-learning.md, for `tsc`. */
declare namespace Trio {
  type Position = Pick<Scene, "game" | "you">;
  type Frame = Position & {
    move: number;
    turn: number;
    played: string | null;
    cue: Cue[];
    after: (Position & { cue: Cue[] }) | null;
    say?: Phrase | null;
  };
  type Card = Place & { end: "low" | "high" | null; depth: number };
  type Phrase = {
    code: string;
    params: { card?: Card; gone?: number[]; values?: number[] } & Record<string, number>;
  };
  type Guess = { low: number; high: number; chances: Record<string, number> };
  type Advice = {
    exact: boolean;
    hands: Guess[][];
    table: (Guess | null)[];
    hint: { move: string; chance: number | null; reason: Phrase } | null;
  };
  type Cast = { rules: Rules; seats: Seat[] };
  type Lesson = Cast & {
    moves: string[];
    frames: Frame[];
    position: Position;
    say: Phrase;
    point: string[];
    wrong: Phrase | null;
    step: number;
    steps: number;
    done: boolean;
    next: string | null;
  };
  type Studied = Cast & { yours: number[]; moves: number };
  type Replay = Studied & { frames: Frame[] };
  type Turn = {
    turn: number;
    start: number;
    played: number;
    best: number;
    exact: boolean;
    outcome: "trio" | "miss" | null;
    reveals: { move: string; card: Card; value: number }[];
    kind: string;
    mistake: boolean;
    reason: Phrase;
    move: number;
    position: Position;
    better: { move: string; card: Card; chance: number; reasoning: Phrase[] } | null;
  };
  type Review = Studied & {
    seat: number;
    turns: Turn[];
    moments: number[];
    counts: Record<string, number>;
    recall: { tested: number; recalled: number };
    chart: { trios: { turn: number; seat: number; value: number }[] };
  };
  type LoggedTurn = { turn: number; seat: number; cards: (Card & { value: number })[] };
  type Puzzle = Cast & {
    id: string;
    kind: string;
    grade: number;
    date: string | null;
    seat: number;
    frames: Frame[];
    log: LoggedTurn[];
    position: Position;
  };
  type Answer = {
    state: "going" | "wrong" | "solved" | "given_up";
    moves: string[];
    position: Position;
    cue: Cue[];
    wrong: Phrase | null;
    solution: { value: number; reasoning: Phrase[]; frames: Frame[] } | null;
  };
  type PastGame = Cast & {
    id: string;
    finished: number;
    yours: number[];
    won: boolean;
    practice: boolean;
    helped: boolean;
  };
  type History = {
    games: PastGame[];
    total: number;
    next: number | null;
    levels: { level: string; games: number; wins: number }[];
  };
  type Progress = {
    recall: { id: string; finished: number; tested: number; recalled: number }[];
    trend: { earlier: number; lately: number } | null;
    recurring: { kind: string; times: number; games: number; puzzle: string } | null;
  };
}
