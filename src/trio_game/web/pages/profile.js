/** The player's devices and recovery key. */
import { api, me } from "../lib/api.js";
import { button, closeDialog, confirmFirst, dialog, link } from "../lib/controls.js";
import { h, reopen } from "../lib/dom.js";
import { complain, toast } from "../lib/notices.js";
import { copyButton, ways } from "../lib/share.js";
import { moment, t } from "../lib/words.js";
import { frame, howToHost, section, smallPage } from "./frame.js";

const LOOK_MS = 2000;
const CODE_MS = 300_000;

/** @param {Trio.Device} device */
function deviceName({ browser, system }) {
  if (browser && system) return t("profile.browser_on", { browser, system });
  return browser ?? system ?? t("profile.browser");
}

/** @param {Trio.Device} device @param {Trio.Profile} profile */
function row(device, { device: here, others, key_made }) {
  const [name, own] = [deviceName(device), device === here];
  async function signOut() {
    if (!(await api(`profile/devices/${device.id}`, undefined, "DELETE").catch(complain))) return;
    if (own) location.hash = "#/";
    else reopen();
    if (!own) toast(t("profile.other_signed_out", { device: name }));
  }
  const warning = own
    ? t(key_made ? "profile.leave_with_key" : "profile.leave_without_key")
    : [t("profile.sign_out_warning", { device: name }), key_made ? t("profile.key_too") : ""];
  const ask = () => confirmFirst(t("profile.sign_out"), [warning].flat().join(" "), signOut);
  const used = device.seen > 0 && t("profile.seen", { when: moment(device.seen) });
  const label = t("common.labelled", { label: t("profile.sign_out"), text: name });
  return h(
    "li",
    { class: "row device" },
    h("span", {}, h("strong", {}, name), h("small", {}, own ? t("menu.device") : used)),
    Boolean(others.length || key_made) &&
      button(t("profile.sign_out"), ask, { "aria-label": label }),
  );
}

/** Shows a code until a device has used it, or its time is up. @param {Trio.Profile} before */
async function addDevice(before) {
  /** @type {Trio.DeviceCode} */
  const { code } = await api("profile/code", {});
  const [help, ends] = [h("p", {}, t("profile.add_help")), Date.now() + CODE_MS];
  const local = t("profile.no_address");
  const show = dialog(t("profile.add"), help, ways(me.address, `/link/${code}`, code, local));
  const known = new Set(before.others.map(({ id }) => id));
  while (Date.now() < ends) {
    await new Promise((done) => setTimeout(done, LOOK_MS));
    if (!help.isConnected) return;
    /** @type {Trio.Profile} */
    const { others } = await api("profile").catch(() => before);
    const added = others.find(({ id }) => !known.has(id));
    if (added && help.isConnected) {
      reopen();
      return toast(t("profile.added", { device: deviceName(added) }));
    }
  }
  const again = () => addDevice(before).catch(complain);
  show(h("p", { role: "alert" }, t("profile.expired")), button(t("profile.new_code"), again));
}

async function makeKey() {
  /** @type {Trio.RecoveryKey} */
  const { key } = await api("profile/key", {});
  // The page behind is drawn anew first, since that closes any dialog.
  reopen();
  const box = { class: "key", readonly: true, value: key, "aria-label": t("profile.key") };
  const address = new URL(".", me.address ?? location.href).href;
  dialog(
    t("profile.key"),
    h("p", {}, t("profile.key_help", { address })),
    h("input", { type: "text", ...box }),
    h(
      "div",
      { class: "buttons" },
      copyButton(t("profile.copy_key"), t("profile.key_copied"), t("profile.key_by_hand")),
      button(t("profile.key_kept"), closeDialog, { kind: "primary" }),
    ),
  );
}

/** @param {number | null} made */
function keySection(made) {
  let busy = false;
  async function make() {
    // A second key would spoil the one on show.
    if (busy) return;
    busy = true;
    await makeKey().catch((error) => {
      busy = false;
      complain(error);
    });
  }
  const replace = () => confirmFirst(t("profile.new_key"), t("profile.new_key_warning"), make);
  return section(
    t("profile.key"),
    h("p", {}, made ? t("profile.key_made", { when: moment(made) }) : t("profile.key_about")),
    made
      ? button(t("profile.new_key"), replace, { icon: "key" })
      : button(t("profile.make_key"), make, { icon: "key", kind: "primary" }),
  );
}

export async function open() {
  if (!me.guests) return smallPage(t("profile.title"), howToHost());
  /** @type {Trio.Profile} */
  const profile = await api("profile");
  const rows = [profile.device, ...profile.others].map((device) => row(device, profile));
  return frame(
    t("profile.title"),
    { kind: "slim", back: ["#/games", t("history.title")] },
    section(
      t("profile.devices"),
      h("p", {}, t("profile.devices_about")),
      h("ul", { class: "rows" }, rows),
      button(t("profile.add"), () => addDevice(profile).catch(complain), { icon: "devices" }),
    ),
    keySection(profile.key_made),
    section(t("profile.played_before"), link(t("profile.restore"), "#/link", { icon: "code" })),
  );
}
