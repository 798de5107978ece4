/** A game's frames through one pair of eyes, fetched a page at a time and kept. */
import { isYou } from "../lib/names.js";
import { study } from "./source.js";

const PAGE = 300;

export class Reel {
  /** @type {Map<string, Promise<Trio.Replay>>} */
  #pages = new Map();
  /** @type {Map<number, Trio.Frame[]>} */
  #turnEnds = new Map();

  /** @param {string} id @param {number | null} seat `null` has all cards open @param {boolean} notes */
  constructor(id, seat, notes) {
    this.id = id;
    this.seat = seat;
    this.notes = notes;
  }

  /** @param {number} move */
  page(move) {
    const asked = { seat: this.seat, notes: Number(this.notes), from: move - (move % PAGE) };
    const key = JSON.stringify(asked);
    const page = this.#pages.get(key) ?? this.#fetch(asked);
    this.#pages.set(key, page);
    page.catch(() => this.#pages.delete(key));
    return page;
  }

  /** @param {number} move */
  async frame(move) {
    return (await this.page(move)).frames[move % PAGE];
  }

  /** The frames that end a turn, on the page of that move. @param {number} move */
  turnsAround(move) {
    return this.#turnEnds.get(move - (move % PAGE)) ?? [];
  }

  /** @param {{seat: number | null, notes: number, from: number}} asked */
  async #fetch(asked) {
    /** @type {Trio.Replay} */
    const page = await study(this.id, "replay", asked);
    const onlooker = !isYou(page.yours, asked.seat);
    for (const { you } of page.frames.flatMap((frame) => [frame, frame.after ?? []].flat())) {
      Object.assign(you, { onlooker, home: page.yours[0] });
      // The caption tells of an offer, and by name.
      for (const own of you.seats) own.offered = null;
    }
    const ends = page.frames.filter(({ game }) => game.show && game.show.kind !== "swap");
    this.#turnEnds.set(asked.from, ends);
    return page;
  }
}
