/** Joining by a table's code, or taking over a seat by a hand-over's. A device's is passed on. */
import { api, me } from "../lib/api.js";
import { askForm } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { isDeviceCode, spaced } from "../lib/names.js";
import { announce } from "../lib/notices.js";
import { explain, t } from "../lib/words.js";
import { howToHost, smallPage } from "./frame.js";

/** A code in the address waits for a tap: a link preview must not use it up. @param {string} [given] */
export function open(given) {
  if (!me.guests) return smallPage(t("front.join"), howToHost());
  const fault = h("p", { class: "fault" });
  /** @param {string} code */
  async function join(code) {
    if (isDeviceCode(code)) return location.replace(`#/link/${code.replace(/\D/g, "")}`);
    try {
      const { id, page = "t" } = await api("join", { code });
      location.replace(`#/${page}/${id}`);
    } catch (error) {
      fault.textContent = explain(error);
      announce(explain(error));
    }
  }
  const box = {
    class: "digits",
    inputmode: "numeric",
    autocomplete: "off",
    maxlength: 12,
    value: given && spaced(given),
  };
  const form = askForm(t("invite.code"), t("join.go"), join, box);
  return smallPage(t("front.join"), h("p", {}, t("join.help")), form, fault);
}
