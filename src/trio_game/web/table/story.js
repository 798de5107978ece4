/** The game in words: the caption on the table, and what a screen reader hears. */
import { person, seatName, soleSeat, youOrName } from "../lib/names.js";
import { list, t } from "../lib/words.js";

/** @param {Trio.Company} scene @param {number[]} seats */
const names = (scene, seats) => list(seats.map((seat) => seatName(scene.table.seats, seat)));

/** @param {Trio.Company} scene @param {number} seat @param {Pick<Trio.FaceUp, "move" | "value" | "stand_in">} reveal */
function tellReveal(scene, seat, { move, value, stand_in }) {
  const [end, digits] = move.split(" ");
  const target = Number(digits);
  const who = stand_in ? "other" : person(scene, seat);
  const name = stand_in ? t("story.stand_in") : names(scene, [seat]);
  if (end === "table") return t(`reveal.${who}.table`, { name, value, slot: target + 1 });
  const whose = target === seat && !stand_in ? "own" : person(scene, target);
  return t(`reveal.${who}.${whose}.${end}`, { name, value, owner: names(scene, [target]) });
}

/** @param {Trio.Company} scene @param {number[]} seats @param {boolean} swapped */
const tellSwap = (scene, seats, swapped) =>
  t(swapped ? "story.swapped" : "story.kept", { names: names(scene, seats) });

/** @param {Trio.Company & {game?: Trio.Game}} scene @param {number[]} side the seats that won */
export function tellWinners(scene, side) {
  const winners = side.filter((seat) => !scene.game?.result?.forfeited?.includes(seat));
  if (!winners.length) return t("end.stand_in_wins");
  if (winners.includes(soleSeat(scene) ?? -1)) {
    const partners = winners.filter((seat) => seat !== soleSeat(scene));
    return partners.length ? t("win.team", { name: names(scene, partners) }) : t("win.you");
  }
  return t("win.other", { names: names(scene, winners), count: winners.length });
}

/** @param {Trio.Result} result */
export const tellWhy = ({ by, numbers }) =>
  t(`won_by.${by}`, { numbers: list(numbers), count: numbers.length });

/** @param {Trio.Note} note */
export const tellNote = (note) => ("gave" in note ? t("swap.note", note) : t("swap.void", note));

/** @param {Trio.Company} scene @param {Trio.Cue} event */
export function tell(scene, event) {
  switch (event.type) {
    case "reveal":
      return tellReveal(scene, event.seat, event);
    case "miss":
      return t("story.miss");
    case "trio": {
      const params = { name: names(scene, [event.seat]), value: event.value ?? 0 };
      return t(`story.trio.${person(scene, event.seat)}`, params);
    }
    case "swap":
    case "no_swap":
      return tellSwap(scene, event.seats, event.type === "swap");
    case "win":
      return tellWinners(scene, event.seats);
  }
}

/** From the screen alone, so that a reload shows the same. @param {Trio.Scene} scene @returns {Trio.Caption} */
export function caption(scene) {
  const { game } = scene;
  if (game.result) {
    return { title: tellWinners(scene, game.result.winners), detail: tellWhy(game.result) };
  }
  const late = scene.wait?.timed_out;
  const swapRound = t(late ? "story.swap_late" : "story.swap_round");
  if (game.phase === "swap") {
    return { title: swapRound, detail: t("story.choosing", { count: game.swapping.length / 2 }) };
  }
  if (game.show?.kind === "swap") {
    const seats = (game.show.swaps ?? []).filter((team) => team.swapped).map((team) => team.seats);
    const detail =
      seats.length > 1
        ? t("story.teams_swapped", { count: seats.length })
        : seats.length
          ? tellSwap(scene, seats[0], true)
          : t("story.nobody_swapped");
    return { title: swapRound, detail };
  }
  const seat = game.turn ?? 0;
  const who = person(scene, seat);
  const last = game.face_up.at(-1);
  const params = { name: names(scene, [seat]), value: game.chasing ?? 0 };
  if (late && game.show?.kind !== "trio") {
    return { title: t(`story.late.${who}`, params), detail: last && tellReveal(scene, seat, last) };
  }
  if (!last) {
    const yours = scene.you.seats.some((own) => own.seat === seat && own.legal.length && !own.note);
    const detail = yours ? t(who === "you" ? "story.pick" : "story.peek") : "";
    return { title: t(`story.turn.${who}`, params), detail };
  }
  const detail = tellReveal(scene, seat, last);
  if (game.show?.kind === "miss") return { title: t("story.miss"), detail };
  if (game.show) return { title: t(`story.trio.${who}`, params), detail };
  return {
    title: last.stand_in ? t("table.chasing", params) : t(`story.chasing.${who}`, params),
    detail,
  };
}

/** What a seat still needs to win. @param {Trio.Needs} needs */
export function tellNeeds({ trios, linked, numbers }) {
  if (trios === 1) return t("needs.any");
  const kinds = numbers.map((value) => t("needs.trio", { value }));
  const params = { count: trios ?? 0, numbers: list(kinds, "disjunction") };
  if (!numbers.length && trios) return t(linked ? "needs.count_or_link" : "needs.count", params);
  if (!numbers.length) return t(linked ? "needs.link" : "needs.nothing");
  if (trios !== null) return t(linked ? "needs.all" : "needs.either", params);
  return t(linked ? "needs.linked" : "needs.numbers", params);
}

/** One seat's trios and needs. @param {Trio.Scene} scene @param {number} seat */
export function tellStanding(scene, seat) {
  const trios = scene.game.trios[seat];
  const params = { name: youOrName(scene, seat), numbers: list(trios), count: trios.length };
  return t(trios.length ? "standing.trios" : "standing.none", params);
}
