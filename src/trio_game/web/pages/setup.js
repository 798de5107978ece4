/** Setting up a game: the mode, who sits where, and the pace. */
import { me, openTable } from "../lib/api.js";
import { button, select } from "../lib/controls.js";
import { control, h, range, render } from "../lib/dom.js";
import { teamOf } from "../lib/names.js";
import { complain } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { avatar } from "../table/avatar.js";
import { aidFields, botChoices, firstField, nameBox, optionFields, ruleFields } from "./fields.js";
import { frame, section } from "./frame.js";

class TrioSetup extends HTMLElement {
  /** @type {Trio.Rules} */
  #rules = { mode: "simple", players: 3, teams: false };
  /** @type {Trio.Options} */
  #options = { pace: "normal", show_ms: null, turn_seconds: 0, confirm: false };
  /** @type {number | null} */
  #first = null;
  /** `who` is "person", "open" or a bot's level. Seats past the players are kept for a change of mind. */
  #seats = range(Math.max(...me.setups.map((setup) => setup.players))).map((seat) => ({
    who: seat ? "casual" : "person",
    name: seat ? "" : (me.name ?? ""),
    aid: "none",
  }));
  #asked = false;

  connectedCallback() {
    this.#draw();
  }

  /** @template T @param {(value: T) => unknown} change */
  #then(change) {
    return (/** @type {T} */ value) => {
      change(value);
      this.#draw();
    };
  }

  /** The seats as the server wants them. */
  get #request() {
    return this.#seats.slice(0, this.#rules.players).map(({ who, name, aid }) => {
      if (who === "person") return { kind: who, name: name.trim() || null, aid };
      return who === "open" ? { kind: who } : { kind: "bot", level: who };
    });
  }

  /** @param {boolean} start */
  async #create(start) {
    if (this.#asked) return;
    this.#asked = true;
    const request = {
      rules: this.#rules,
      seats: this.#request,
      first: this.#first,
      options: this.#options,
      start,
    };
    await openTable(request).catch((error) => {
      this.#asked = false;
      complain(error);
    });
  }

  /** @param {number} seat */
  #seat(seat) {
    const entry = this.#seats[seat];
    /** @type {[string, string][]} */
    const kinds = [...botChoices(), ["person", t("seat.here")], ["open", t("seat.friend")]];
    const choose = this.#then((/** @type {string} */ who) => Object.assign(entry, { who }));
    const oninput = this.#then((/** @type {Event} */ event) =>
      Object.assign(entry, { name: control(event).value }),
    );
    const placeholder = seat ? t("seat.player", { number: seat + 1 }) : t("lobby.name");
    return h(
      "li",
      {},
      avatar(this.#request[seat], seat, teamOf(this.#rules, seat)),
      h(
        "div",
        { class: "occupant" },
        seat > 0 && select(t("seat.number", { number: seat + 1 }), kinds, entry.who, choose),
        entry.who === "person" && nameBox(seat, { value: entry.name, placeholder, oninput }),
      ),
    );
  }

  #draw() {
    const seats = this.#request;
    const start = seats.every(({ kind }) => kind !== "open");
    const names = seats.map(({ name }, seat) => name ?? t("seat.player", { number: seat + 1 }));
    const setRules = this.#then((/** @type {Trio.Rules} */ rules) => {
      this.#rules = rules;
      if ((this.#first ?? 0) >= rules.players) this.#first = null;
    });
    const setFirst = this.#then((/** @type {number | null} */ first) => {
      this.#first = first;
    });
    const setOptions = this.#then((/** @type {Partial<Trio.Options>} */ change) =>
      Object.assign(this.#options, change),
    );
    const page = frame(
      t("front.setup"),
      {},
      h(
        "div",
        { class: "columns" },
        section(
          t("setup.game"),
          ruleFields(this.#rules, setRules),
          optionFields(this.#options, setOptions),
        ),
        section(
          t("setup.seats"),
          h(
            "ol",
            { class: "seats" },
            seats.map((_, seat) => this.#seat(seat)),
          ),
          this.#rules.teams && h("p", { class: "hint" }, t("setup.teams_hint")),
          firstField(names, this.#first, setFirst),
          aidFields(seats, (seat, aid) => {
            this.#seats[seat].aid = aid;
            this.#draw();
          }),
        ),
      ),
      h(
        "div",
        { class: "footer" },
        button(t(start ? "setup.deal" : "setup.invite"), () => this.#create(start), {
          kind: "primary big",
          icon: "play",
        }),
      ),
    );
    render(this, page);
  }
}

customElements.define("trio-setup", TrioSetup);

export const open = () => new TrioSetup();
