/** Making this device a player's, by a code from another device or by their recovery key. */
import { api, me } from "../lib/api.js";
import { askForm } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { spaced } from "../lib/names.js";
import { announce, toast } from "../lib/notices.js";
import { forget } from "../lib/prefs.js";
import { sendScores } from "../lib/scores.js";
import { explain, t } from "../lib/words.js";
import { howToHost, smallPage } from "./frame.js";

/** A code in the address waits for a tap, under the warning. @param {string} [given] */
export async function open(given) {
  if (!me.guests) return smallPage(t("profile.restore"), howToHost());
  /** @type {Trio.Profile} */
  const { others } = await api("profile");
  const fault = h("p", { class: "fault" });
  /** @param {string} text */
  async function join(text) {
    try {
      await sendScores();
      // A key is twice as long, so digits alone are a code, however mistyped.
      const code = /^[\p{Nd}\s-]{1,15}$/u.test(text);
      /** @type {Trio.Joined} */
      const { name, merged } = await (code
        ? api("profile/link", { code: text })
        : api("profile/restore", { key: text }));
      if (!merged) forget();
      location.replace("#/");
      toast(name ? t("profile.joined_as", { name }) : t("profile.joined"));
    } catch (error) {
      fault.textContent = explain(error);
      announce(explain(error));
    }
  }
  const box = {
    class: "key",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    maxlength: 40,
    value: given && spaced(given),
  };
  return smallPage(
    t("profile.restore"),
    !given && h("p", {}, t("profile.restore_help")),
    h("p", { class: "notice" }, t(others.length ? "profile.will_move" : "profile.will_merge")),
    askForm(t(given ? "invite.code" : "profile.code_or_key"), t("profile.go"), join, box),
    fault,
  );
}
