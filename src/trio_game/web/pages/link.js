/** Making this device a player's, by a code from another device or by their recovery key. */
import { api, me } from "../lib/api.js";
import { askForm, choice } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { spaced } from "../lib/names.js";
import { announce, toast } from "../lib/notices.js";
import { forget } from "../lib/prefs.js";
import { sendScores } from "../lib/scores.js";
import { explain, t } from "../lib/words.js";
import { howToHost, smallPage } from "./frame.js";

/** The codes of a table and of a hand-over, which are passed on. */
const TABLE_DIGITS = [6, 8];

/** A code in the address waits for a tap, under the warning. @param {string} [given] */
export async function open(given) {
  if (!me.guests) return smallPage(t("profile.restore"), howToHost());
  /** @type {Trio.Profile} */
  const { others, key_made } = await api("profile");
  // With another way to its games, the browser may be a borrowed one. Only its holder knows.
  /** @type {boolean | undefined} */
  let merge = others.length || key_made ? undefined : true;
  const fault = h("p", { class: "fault" });
  const outcome = h("span", { "aria-live": "polite" }, merge && t("profile.will_merge"));
  /** @param {boolean | undefined} own */
  function choose(own) {
    merge = own;
    outcome.textContent = t(own ? "profile.will_merge" : "profile.will_move");
    fault.textContent = "";
  }
  /** @param {string} words */
  function object(words) {
    fault.textContent = words;
    announce(words);
  }
  /** @param {string} text */
  async function join(text) {
    // A key is twice as long, so digits alone are a code, however mistyped.
    const code = /^[\p{Nd}\s-]{1,15}$/u.test(text);
    const digits = text.replace(/\D/g, "");
    if (code && TABLE_DIGITS.includes(digits.length)) return location.replace(`#/join/${digits}`);
    if (merge === undefined) return object(t("profile.choose_first"));
    try {
      await sendScores();
      /** @type {Trio.Joined} */
      const { name, merged } = await (code
        ? api("profile/link", { code: text, merge })
        : api("profile/restore", { key: text, merge }));
      if (!merged) forget();
      location.replace("#/");
      toast(name ? t("profile.joined_as", { name }) : t("profile.joined"));
    } catch (error) {
      object(explain(error));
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
  const whose = me.name ? t("profile.whose_named", { name: me.name }) : t("profile.whose");
  /** @param {boolean | undefined} own */
  const answer = (own) => t(own ? "profile.mine" : "profile.not_mine");
  return smallPage(
    t("profile.restore"),
    !given && h("p", {}, t("profile.restore_help")),
    !merge && choice(whose, [true, false], answer, undefined, choose),
    h("p", { class: "notice" }, t("profile.own_only"), " ", outcome),
    askForm(t(given ? "invite.code" : "profile.code_or_key"), t("profile.go"), join, box),
    fault,
  );
}
