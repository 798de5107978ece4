/** The client's own types. Those of the replies are generated, in docs/replies.d.ts. */
declare namespace Trio {
  /** The part of a screen that `<trio-table>` needs. */
  type Scene = {
    table: { seats: Seat[] };
    game: Game;
    /** An `onlooker` sees through a seat that is not theirs; with no seat, `home` is at the bottom. */
    you: { seats: OwnSeat[]; onlooker?: boolean; home?: number; wasShared?: boolean };
    cue: Cue[];
    wait?: Wait;
    /** The reveals to offer, whoever's turn it is. */
    legal?: string[];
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
  type Params = Record<string, string | number>;
  type Command = { type: string } & Record<string, unknown>;
  /** Resolves to the server's `ok`, or to null once the refusal has been shown. */
  type Send = (command: Command) => Promise<Ok | null>;
  /** As much of a WebSocket as a host must offer. */
  type Socket = {
    readyState: number;
    onopen: ((event: Event) => unknown) | null;
    onmessage: ((event: MessageEvent) => unknown) | null;
    onclose: ((event: CloseEvent) => unknown) | null;
    send(text: string): void;
    close(): void;
  };
  type Child = Node | string | number | false | null | undefined | Child[];
}
