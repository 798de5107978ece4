/** The private side of a swap round: the offer, the note, and the cover on a shared device. */
import { card, cardRow, tile } from "../cards/card.js";
import { button, DOUBLE_TAP_MS } from "../lib/controls.js";
import { h, unseen } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { seatName, sharing } from "../lib/names.js";
import { t } from "../lib/words.js";
import { tellNeeds, tellNote } from "./story.js";

/**
 * @typedef {object} Hands
 * @property {(move: string, own: Trio.OwnSeat) => void} play
 * @property {(seat: number) => void} dismiss
 * @property {() => void} redraw
 */

/** @param {string} key @param {string} title @param {Trio.Child[]} children */
const sheet = (key, title, ...children) =>
  h(
    "section",
    { class: "sheet swap", "data-key": key, "aria-label": title, tabindex: -1 },
    h("h2", {}, title),
    children,
  );

export class SwapSheet {
  /** Which seat's offer or note is open. */
  #key = "";
  /** The seat that has said that it holds a shared device. @type {number | null} */
  uncovered = null;
  /** The index of the chosen card. */
  #picked = -1;
  #openedAt = 0;
  #hands;

  /** @param {Hands} hands */
  constructor(hands) {
    this.#hands = hands;
  }

  /** @param {Trio.Scene} scene @param {Trio.Mark[]} marks */
  draw(scene, marks) {
    const { game, you } = scene;
    const shared = sharing(you);
    const asked = (/** @type {Trio.OwnSeat} */ own) =>
      game.phase === "swap" && own.legal.length > 0;
    const own = game.result ? undefined : you.seats.find((each) => each.note || asked(each));
    const key = own ? `${game.number} ${own.seat} ${own.note ? "note" : own.prompt}` : "";
    if (key !== this.#key) {
      [this.#key, this.uncovered, this.#picked] = [key, null, -1];
      this.#openedAt = performance.now();
    }
    if (!own) {
      const offered = !shared && game.phase === "swap" && you.seats[0]?.offered;
      return offered ? h("p", { class: "offered" }, t("swap.waiting", { value: offered })) : null;
    }
    const covered = shared && this.uncovered === null;
    const content = covered
      ? this.#cover(own.seat, seatName(scene.table.seats, own.seat))
      : own.note
        ? this.#note(own.seat, own.note)
        : this.#offer(scene, own, marks);
    return h("div", { class: "swap-layer", "data-cover": covered }, content);
  }

  /**
   * A sheet opens under the finger that closed the last one. The second half of a double tap must
   * not uncover someone else's cards, or put a note away unread.
   * @param {() => void} act
   */
  #deliberate(act) {
    return (/** @type {MouseEvent} */ event) => {
      const byKey = event.detail === 0;
      if (byKey || performance.now() - this.#openedAt >= DOUBLE_TAP_MS) act();
    };
  }

  /** @param {number} seat @param {string} name */
  #cover(seat, name) {
    const uncover = () => {
      this.uncovered = seat;
      this.#openedAt = performance.now();
      this.#hands.redraw();
    };
    return sheet(
      `cover ${this.#key}`,
      t("swap.pass", { name }),
      h("p", {}, t("swap.look_away")),
      h("span", { class: "card-row" }, card(null), card(null), card(null)),
      button(t("swap.i_am", { name }), this.#deliberate(uncover), { kind: "primary" }),
    );
  }

  /** @param {number} seat @param {Trio.Note} note */
  #note(seat, note) {
    const cards =
      "gave" in note
        ? [cardRow([note.gave], "gone"), icon("swap"), cardRow([note.got])]
        : cardRow([note.offered]);
    return sheet(
      this.#key,
      tellNote(note),
      h("div", { class: "row exchange" }, cards),
      button(
        t("swap.got_it"),
        this.#deliberate(() => this.#hands.dismiss(seat)),
        { kind: "primary" },
      ),
    );
  }

  /** @param {Trio.Scene} scene @param {Trio.OwnSeat} own @param {Trio.Mark[]} marks */
  #offer(scene, own, marks) {
    const pointed = (/** @type {string} */ move) =>
      marks.some((mark) => mark.highlight && "move" in mark && mark.move === move);
    const { seat, hand, legal } = own;
    const team = scene.game.teams?.find((pair) => pair.includes(seat));
    const name = seatName(scene.table.seats, team?.find((each) => each !== seat) ?? seat);
    const cards = hand.map((value, index) => {
      const onclick = () => {
        this.#picked = index;
        this.#hands.redraw();
      };
      const props = {
        "aria-pressed": index === this.#picked,
        "data-highlight": hand.indexOf(value) === index && pointed(`offer ${seat} ${value}`),
      };
      const disabled = !legal.includes(`offer ${seat} ${value}`);
      return h(
        "button",
        { type: "button", class: "pick", onclick, disabled, ...props },
        card(value),
        unseen(t("swap.card", { value })),
      );
    });
    const held = (team ?? []).flatMap((each) => scene.game.trios[each]);
    const value = hand[this.#picked];
    const offer = () => this.#hands.play(`offer ${seat} ${value}`, own);
    return sheet(
      this.#key,
      t("swap.title", { name }),
      h("p", { class: "swap-help" }, t("swap.help")),
      // The sheet takes the place of the seat's own plate, which the choice depends on.
      held.length > 0 &&
        h(
          "p",
          { class: "row held" },
          h("span", { class: "trios" }, held.map(tile)),
          tellNeeds(scene.game.needs[seat]),
        ),
      h("div", { class: "picks" }, cards),
      h(
        "div",
        { class: "buttons" },
        button(
          t("swap.keep"),
          this.#deliberate(() => this.#hands.play(`keep ${seat}`, own)),
          { "data-highlight": pointed(`keep ${seat}`) },
        ),
        button(value ? t("swap.offer", { value }) : t("swap.pick"), offer, {
          kind: "primary",
          disabled: !value,
        }),
      ),
    );
  }
}
