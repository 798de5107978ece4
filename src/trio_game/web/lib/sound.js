/** Every sound is synthesised: there is nothing to download. */
import { pref } from "./prefs.js";

/** @typedef {[semitones: number, start: number, length: number, wave?: OscillatorType]} Note */

/** Semitones count from middle C; times are in seconds. @satisfies {Record<string, Note[]>} */
const TUNES = {
  deal: [0, 1, 2, 3, 4, 5].map((index) => [index - 12, index * 0.07, 0.05]),
  first: [[7, 0, 0.12]],
  match: [
    [11, 0, 0.1],
    [14, 0.07, 0.18],
  ],
  miss: [
    [-5, 0.2, 0.16],
    [-9, 0.34, 0.3],
  ],
  trio: [
    [12, 0.2, 0.15],
    [16, 0.3, 0.15],
    [19, 0.4, 0.15],
    [24, 0.5, 0.45],
  ],
  back: [
    [-14, 0, 0.07, "sine"],
    [-17, 0.06, 0.09, "sine"],
  ],
  collect: [
    [19, 0, 0.08, "sine"],
    [24, 0.07, 0.08, "sine"],
    [31, 0.14, 0.25, "sine"],
  ],
  swap: [
    [4, 0, 0.12],
    [9, 0.1, 0.12],
    [4, 0.2, 0.2],
  ],
  turn: [
    [16, 0.1, 0.25, "sine"],
    [21, 0.25, 0.5, "sine"],
  ],
  react: [[21, 0, 0.08, "sine"]],
  win: [
    [7, 0, 0.15],
    [12, 0.14, 0.15],
    [16, 0.28, 0.15],
    [19, 0.42, 0.3],
    [16, 0.7, 0.12],
    [12, 0.84, 1],
    [19, 0.84, 1],
    [24, 0.84, 1],
  ],
  lose: [
    [7, 0, 0.25],
    [4, 0.22, 0.25],
    [0, 0.44, 0.7],
    [-5, 0.44, 0.7],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only after a gesture; from then on it works in a background tab too.
function wake() {
  if (pref("sound") !== "on" || !("AudioContext" in window)) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}
addEventListener("click", wake);
addEventListener("keyup", wake);
if (navigator.userActivation?.hasBeenActive) wake();

/** @param {keyof typeof TUNES} name */
export function play(name) {
  if (pref("sound") !== "on" || audio?.state !== "running") return;
  for (const [semitones, delay, length, type] of /** @type {Note[]} */ (TUNES[name])) {
    const start = audio.currentTime + delay;
    const frequency = 261.63 * 2 ** (semitones / 12);
    const voice = new OscillatorNode(audio, { type: type ?? "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.16, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    voice.connect(volume).connect(audio.destination);
    voice.start(start);
    voice.stop(start + length);
  }
}
