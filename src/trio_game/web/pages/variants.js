/** Choosing the game: its mode, its players and any house rules. The server says which are allowed. */
import { cardRow } from "../cards/card.js";
import { me } from "../lib/api.js";
import { button, choice, field, toggle } from "../lib/controls.js";
import { distinct, h, range } from "../lib/dom.js";
import { goal, houseRules, rulesName } from "../lib/names.js";
import { toast } from "../lib/notices.js";
import { t } from "../lib/words.js";

/** @type {Record<string, number[]>} */
const MODE_CARDS = { simple: [3, 3, 3], spicy: [2, 5], nana: [7] };

/** @template T @param {T[]} items @param {(item: T) => number} distance */
const closest = (items, distance) => [...items].sort((a, b) => distance(a) - distance(b))[0];

/** The published setup nearest to these rules. @param {Trio.Rules} rules */
const usualFor = ({ mode, players, teams }) =>
  closest(
    me.setups.filter((setup) => setup.mode === mode),
    (setup) => 2 * Math.abs(setup.players - players) + Number(setup.teams !== teams),
  );

/** The deck, the hand and the count of trios that a game has. @param {Trio.Rules} rules */
export function sizes(rules) {
  const { numbers, hand, trios } = usualFor(rules);
  const { highest = numbers, hand_size = hand, trios_to_win = trios } = rules;
  return { highest, hand: hand_size, trios: trios_to_win };
}

/** @param {Trio.Rules} rules */
const decksFor = (rules) =>
  me.house.decks
    .map(([players, highest, hand, most, spicy]) => ({ players, highest, hand, most, spicy }))
    .filter((deck) => !rules.teams && deck.players === rules.players)
    .filter((deck) => deck.spicy || rules.mode !== "spicy");

/** The house deck nearest to what is wanted, if one is. @param {Trio.Rules} rules */
function deckFor(rules) {
  const { highest, hand } = sizes(rules);
  const decks = rules.highest ? decksFor(rules) : [];
  return closest(
    decks,
    (deck) => 20 * Math.abs(deck.highest - highest) + Math.abs(deck.hand - hand),
  );
}

/** The allowed game nearest to what is wanted. @param {Trio.Rules} wanted @returns {Trio.Rules} */
function nearest(wanted) {
  const [usual, deck] = [usualFor(wanted), deckFor(wanted)];
  const { players, teams } = deck ? wanted : usual;
  const own =
    deck &&
    (usual.players !== players || usual.numbers !== deck.highest || usual.hand !== deck.hand);
  const count = usual.trios && Math.min(sizes(wanted).trios ?? 0, deck?.most ?? Infinity);
  return {
    mode: wanted.mode,
    players,
    teams,
    ...(count && count !== usual.trios ? { trios_to_win: count } : {}),
    ...(own ? { highest: deck.highest, hand_size: deck.hand } : {}),
  };
}

/** Folded away, since few want them. @param {Trio.Rules} rules @param {(rules: Trio.Rules) => unknown} set */
function houseFields(rules, set) {
  const { highest, hand, trios } = sizes(rules);
  const { mode, players, teams } = rules;
  const decks = decksFor(rules);
  /** @param {Partial<Trio.Rules>} change */
  const setDeck = (change) => set(nearest({ ...rules, highest, hand_size: hand, ...change }));
  /** @param {string} name @param {Trio.Rules} to */
  const offer = (name, to) =>
    button(name, () => set(to), { "aria-pressed": rulesName(to) === rulesName(rules) });
  const ready = me.house.ready.map((to) =>
    to.trios_to_win
      ? offer(t("house.trios_to_win", { count: to.trios_to_win }), to)
      : offer(t("house.for_two", { mode: t(`mode.${to.mode}`) }), to),
  );
  const counts = range(deckFor(rules)?.most ?? me.house.most_trios).map((index) => index + 1);
  const tops = distinct(decks.map((deck) => deck.highest));
  const hands = decks.filter((deck) => deck.highest === highest).map((deck) => deck.hand);
  const upTo = (/** @type {number} */ count) => t("house.deck.range", { count });
  return h(
    "details",
    { class: "house", open: houseRules(rules).length > 0 },
    h("summary", {}, t("house.title")),
    h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "ready" },
        offer(t("house.none"), nearest({ mode, players, teams })),
        ready,
      ),
      trios !== null &&
        field(t("house.trios"), counts, String, trios, (to) =>
          set(nearest({ ...rules, trios_to_win: to })),
        ),
      decks.length > 0 && [
        field(t("house.deck"), tops, upTo, highest, (to) => setDeck({ highest: to })),
        field(t("house.hand"), hands, String, hand, (to) => setDeck({ hand_size: to })),
        h("p", { class: "hint" }, t("house.table", { count: 3 * highest - players * hand })),
      ],
      h("p", { class: "hint" }, t("house.about")),
    ),
  );
}

/** @param {Trio.Rules} rules @param {(rules: Trio.Rules) => unknown} set */
export function ruleFields(rules, set, { house = true } = {}) {
  const setups = me.setups.filter((setup) => setup.mode === rules.mode);
  const teamSizes = setups.filter((setup) => setup.teams).map((setup) => setup.players);
  const modes = distinct(me.setups.map((setup) => setup.mode));
  const counts = distinct(me.setups.map((setup) => setup.players)).sort();
  const pictured = (/** @type {string} */ mode) => [
    h("span", { "aria-hidden": true }, cardRow(MODE_CARDS[mode] ?? [], "fanned")),
    t(`mode.${mode}`),
  ];
  /** Says so where one choice changes another. @param {Partial<Trio.Rules>} change @param {Partial<Trio.Rules>} [forced] */
  function choose(change, forced) {
    const wanted = rulesName({ ...rules, ...change });
    const got = nearest({ ...rules, ...change, ...forced });
    if (rulesName(got) !== wanted) toast(t("setup.changed", { wanted, got: rulesName(got) }));
    set(got);
  }
  /** @param {number} players */
  function setPlayers(players) {
    const fits = setups.find((setup) => setup.players === players);
    // A house deck was chosen for so many players, and stays only where there is no usual one.
    if (fits) return choose({ players, highest: undefined, hand_size: undefined });
    const other = !rules.highest && me.setups.find((setup) => setup.players === players);
    choose({ players }, other ? { mode: other.mode } : {});
  }
  /** @param {boolean} teams */
  function setTeams(teams) {
    const players = teams
      ? (teamSizes.find((size) => size >= rules.players) ?? rules.players)
      : rules.players;
    choose({ teams }, { players });
  }
  return [
    choice(t("setup.mode"), modes, pictured, rules.mode, (mode) => choose({ mode })),
    h("p", { class: "hint" }, goal(rules)),
    choice(t("setup.players"), counts, String, rules.players, setPlayers),
    teamSizes.length > 0 && toggle(t("setup.teams"), rules.teams, setTeams),
    house && houseFields(rules, set),
  ];
}
