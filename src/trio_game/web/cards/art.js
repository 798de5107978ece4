/** The twelve faces. Each motif is drawn around (0, 0), about 28 units each way. */

const INK = "#2a1a3e";
const CREAM = "#fff8e7";
const GOLD = "#ffc933";

/** @param {number} count @param {string} shape */
const around = (count, shape) =>
  Array.from(
    { length: count },
    (_, i) => `<g transform="rotate(${(360 * i) / count})">${shape}</g>`,
  ).join("");

/** @param {string} half */
const mirrored = (half) => `${half}<g transform="scale(-1 1)">${half}</g>`;

/** @param {number} x @param {number} y @param {number} r @param {string} fill */
const dot = (x, y, r, fill) => `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}"/>`;

/** @param {string} d @param {string} fill */
const shape = (d, fill) => `<path d="${d}" fill="${fill}"/>`;

/** @param {string} d @param {string} colour @param {number} width */
const line = (d, colour, width) =>
  `<path d="${d}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round"/>`;

/** @param {number} x @param {number} y @param {number} size @param {string} fill */
const star = (x, y, size, fill) =>
  `<path transform="translate(${x} ${y}) scale(${size / 10})" d="M0-10Q2-2 10 0Q2 2 0 10Q-2 2-10 0Q-2-2 0-10" fill="${fill}"/>`;

const heart = [
  shape("M0 25C-38 0-24-30 0-13C24-30 38 0 0 25", CREAM),
  shape("M0 14C-21 0-13-16 0-5C13-16 21 0 0 14", "#ff8fa3"),
];
const fox = [
  mirrored(shape("M0-12H10L25-25L27 4L0 26H-1V-12", "#8f2d0a") + shape("M15-11L22-18L22-4", GOLD)),
  mirrored(shape("M27 4Q6-4 0 24V26Z", CREAM) + dot(12, 7, 2.8, INK)),
  dot(0, 23, 4.2, INK),
];
const avocado = [
  shape("M0-27C13-27 12-13 18-3C29 16 14 28 0 28S-29 16-18-3C-12-13-13-27 0-27", "#1f5c2e"),
  shape("M0-22C9-22 8-11 14-1C23 14 11 23 0 23S-23 14-14-1C-8-11-9-22 0-22", "#f3f7b5"),
  dot(0, 8, 9.5, "#8a4b2a") + dot(-3, 5, 2.5, "#c98a5a"),
];
const cactus = [
  line("M0 20V-18", "#c8f08f", 14) + line("M-18-10V-2Q-18 7-6 7M18-16V-8Q18 1 6 1", "#c8f08f", 9),
  line("M0-14V14", "#127a4f", 2) + dot(0, -25, 4.5, "#ff8fb8"),
  shape("M-14 17H14L11 29H-11Z", "#ffb066"),
];
const fish = [
  shape("M10 0L29-16Q24 0 29 16ZM-10-13Q2-29 10-9M-6 13Q4 26 9 9", "#ff6b3d"),
  shape("M-29 0C-16-22 8-20 19 0C8 20-16 22-29 0", CREAM),
  line("M-6-11Q0 0-6 11M4-8Q9 0 4 8", "#ff6b3d", 3.5) + dot(-17, -3, 3, INK),
];
const boat = [
  shape("M2-27Q22-12 23 10H2Z", CREAM) + shape("M-3-19V10H-23Z", GOLD),
  shape("M-26 14H26Q21 27 12 27H-12Q-21 27-26 14", "#ff7a6b"),
];
const sun = [
  around(12, shape("M-5-18L0-30L5-18Z", "#b4500b")) + dot(0, 0, 17, CREAM),
  mirrored(dot(6, -3, 2.2, INK) + dot(11, 4, 2.8, "#ffb066")) + line("M-6 6Q0 12 6 6", INK, 2.2),
];
const butterfly = [
  mirrored(
    shape("M1 2C4-28 34-28 27-6Q23 3 1 2", CREAM) +
      shape("M1 3C30 0 25 30 10 24Q2 20 1 3", GOLD) +
      dot(17, -11, 5, "#ff6fa5") +
      dot(12, 14, 3.5, "#7436d9") +
      line("M1-12Q2-21 7-25", CREAM, 1.8),
  ),
  line("M0-10V16", INK, 6),
];
const flower = [
  around(8, `<ellipse cy="-17" rx="7" ry="11" fill="${CREAM}"/>`),
  dot(0, 0, 11, "#b8125a") + dot(0, 0, 5.5, GOLD),
];
const owl = [
  shape("M-22-25Q0-13 22-25V6C22 34-22 34-22 6Z", "#f0c48a"),
  mirrored(
    dot(10, -5, 10, CREAM) + dot(9, -5, 4.6, INK) + line("M3 16Q7 21 11 16", "#7d4424", 2.2),
  ),
  shape("M-4 2H4L0 11Z", "#e8590c"),
];
const moon = [
  shape("M0-26A26 26 0 1 0 24 11A21 21 0 0 1 0-26", "#ffe9a3"),
  star(14, -9, 9, CREAM) + star(27, -21, 5, CREAM),
];
const melon = [
  shape("M-30-12A30 32 0 0 0 30-12Z", "#1c8a4e") + shape("M-25-12A25 27 0 0 0 25-12Z", CREAM),
  shape("M-22-12A22 24 0 0 0 22-12Z", "#f0435a") + line("M-12-6l-1 3M0 0v3M12-6l1 3", INK, 3),
];

/** @type {[colour: string, shade: string, numeral: string, motif: string[]][]} */
const FACES = [
  ["#d62839", "#a81829", CREAM, heart],
  ["#ff9430", "#f2701a", INK, fox],
  ["#b5dc4a", "#8cc133", INK, avocado],
  ["#127a4f", "#0a5a39", CREAM, cactus],
  ["#66d4f5", "#1fa3d6", INK, fish],
  ["#2454d6", "#173a9e", CREAM, boat],
  [GOLD, "#f2a90f", INK, sun],
  ["#7436d9", "#5420ab", CREAM, butterfly],
  ["#ffa3c6", "#f76fa6", INK, flower],
  ["#7d4424", "#5a2e15", CREAM, owl],
  ["#3d4a66", "#242e47", CREAM, moon],
  ["#e6f2ec", "#b7dccb", INK, melon],
];

/** @param {number} value */
export const colours = (value) => ({ paper: FACES[value - 1][0], ink: FACES[value - 1][2] });

/** @param {number} value @param {number} x */
function corner(value, x) {
  const { paper, ink } = colours(value);
  const ring = `<circle cx="${x}" cy="123" r="10.5" fill="${paper}" stroke="${CREAM}" stroke-width="2"/>`;
  return `${ring}<text x="${x}" y="128" font-size="14" fill="${ink}">${value}</text>`;
}

/** The inside of a face's 100 × 140 drawing. @param {number} value @param {number[]} links */
export function face(value, links) {
  const [colour, shade, ink, motif] = FACES[value - 1];
  const golden = colour === GOLD;
  const underline = value === 6 || value === 9 ? line("M37 66H63", ink, 4.5) : "";
  return [
    `<rect width="100" height="140" rx="11" fill="${golden ? "#b9770a" : CREAM}"/>`,
    `<rect x="4" y="4" width="92" height="132" rx="8" fill="${colour}"/>`,
    shape("M4 92Q50 58 96 92V128Q96 136 88 136H12Q4 136 4 128Z", shade),
    golden ? shape("M4 52L52 4H72L4 72ZM4 80L80 4H86L4 86Z", "#ffe27f") : "",
    golden ? star(84, 18, 9, CREAM) + star(17, 123, 9, CREAM) + star(83, 123, 9, CREAM) : "",
    `<g transform="translate(50 99) scale(.92)">${motif.join("")}</g>`,
    `<g class="numeral ${value > 9 ? "wide" : ""}"><text x="50" y="59" font-size="68" fill="${ink}">${value}</text>${underline}</g>`,
    links.length ? corner(links[0], 17) : "",
    links.length === 1 ? corner(links[0], 83) : "",
    links.length > 1 ? `<g class="other-link">${corner(links[1], 83)}</g>` : "",
  ].join("");
}
