/** On a result, what the game counted for. */
import { api } from "../lib/api.js";
import { link } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { seatName } from "../lib/names.js";
import { announce } from "../lib/notices.js";
import { list, signed, t } from "../lib/words.js";

/** Asks once, however often the result is drawn. */
class RatingChange extends HTMLElement {
  async connectedCallback() {
    /** @type {Trio.OwnRating | null} */
    const own = await api("rating").catch(() => null);
    const words = own && tellChange(own, this.dataset.key ?? "");
    if (!words) return;
    render(this, h("a", { href: "#/rating" }, words));
    announce(words);
  }
}

customElements.define("trio-rating-change", RatingChange);

/** @param {Trio.OwnRating} own @param {string} game */
function tellChange({ changes }, game) {
  const found = changes.find((change) => change.game === game);
  if (!found) return null;
  const rating = Math.round(found.mean);
  const params = { rating, change: signed(rating - Math.round(found.before)) };
  return t(found.cause === "forfeited" ? "rating.forfeited" : "rating.changed", params);
}

/** @param {string} game the id of one that has just been rated, or of a real game's result */
export function ratingChange(game) {
  const element = new RatingChange();
  Object.assign(element.dataset, { key: game, slot: "" });
  return element;
}

/** @param {Trio.Screen} played @param {Trio.Result} result */
export function tellForfeits(played, { forfeited = [] }) {
  const names = list(forfeited.map((seat) => seatName(played.table.seats, seat)));
  return forfeited.length > 0 && h("p", { class: "hint" }, t("end.forfeited", { names }));
}

/** @param {Trio.Screen} screen @param {Trio.Result} result */
export function counted({ table: { occasion }, you }, { id }) {
  if (occasion?.kind === "night" && !id) return h("p", { class: "hint" }, t("night.sealed"));
  return occasion?.kind === "rated" && id && Boolean(you.played?.length) && ratingChange(id);
}

/** In place of a rematch. @param {Trio.Screen} screen */
export function wayOn({ table: { occasion, hosted }, you }) {
  const look = { kind: "primary" };
  if (occasion?.kind === "night") return link(t("night.standings"), `#/night/${occasion.id}`, look);
  if (!hosted) return link(t(you.seats.length ? "club.find_again" : "club.title"), "#/club", look);
  return (
    occasion?.kind === "deal" && you.host && link(t("deal.compare"), `#/deal/${occasion.id}`, look)
  );
}
