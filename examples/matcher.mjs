// A bot in JavaScript. It matches the cards that it has seen, and otherwise tries a new one.
//
//   trio arena "cmd:node examples/matcher.mjs" novice novice
//   trio serve --bot "matcher=cmd:node examples/matcher.mjs"

import readline from "node:readline";

const pick = (moves) => moves[Math.floor(Math.random() * moves.length)];

// `shows` has the number that each reveal would turn up, or null if we have not seen that card.
function choose({ seat, hand, legal, face_up, shows }) {
  if (legal.includes(`keep ${seat}`)) return `offer ${seat} ${hand[0]}`;
  const showing = (number) => legal.filter((move) => shows[move] === number);
  let matching = [];
  if (face_up.length > 0) {
    matching = showing(face_up[0]);
  } else if (Math.random() < 0.8) {
    // Open with a number that lies in two places or more, but go on exploring too.
    matching = legal.filter((move) => shows[move] && showing(shows[move]).length >= 2);
  }
  return pick(matching) ?? pick(showing(null)) ?? pick(legal);
}

// A request is one line of JSON, and the answer one line of text. Log with console.error.
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(choose(JSON.parse(line)));
});
