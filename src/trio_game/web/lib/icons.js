import { svg } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  branch: "M7 21V3M7 15c0-6 11-2 11-9M15 8l3-3 3 3",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  bot: "M5 9h14v10H5zM12 9V5M9 13v1M15 13v1M2 13v2M22 13v2",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8zM10 21h4",
  cap: "M2 9l10-5 10 5-10 5zM6 12v5c3 3 9 3 12 0v-5",
  chart: "M5 20v-7M12 20V4M19 20V9",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
  chat: "M4 5h16v11H10l-5 4v-4H4z",
  check: "M4 13l5 5L20 7",
  close: "M6 6l12 12M18 6L6 18",
  code: "M9 4L7 20M17 4l-2 16M4 9h17M3 15h17",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  cup: "M7 4h10v6a5 5 0 01-10 0zM12 15v5M8 20h8M7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5",
  devices: "M15 9h6v11h-6zM18 6V4H4v11h8M2 19h10",
  down: "M12 5v14M6 13l6 6 6-6",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 10a2 2 0 100 4 2 2 0 000-4",
  file: "M6 3h8l5 5v13H6zM13 3v6h6",
  flag: "M5 21V4h14l-3 5 3 5H5",
  forward: "M9 5l7 7-7 7",
  friends:
    "M9 4a3.5 3.5 0 100 7 3.5 3.5 0 000-7M2 20c0-7 14-7 14 0M16 4c4 1 4 6 0 7M19 15c2 1 3 3 3 5",
  key: "M8 12a4 4 0 100 8 4 4 0 000-8M11 13l9-9M16 8l3 3",
  menu: "M4 6h16M4 12h16M4 18h16",
  mute: "M4 9v6h4l5 4V5L8 9zM17 9l5 6M22 9l-5 6",
  next: "M5 6l6 6-6 6M13 6l6 6-6 6",
  notes: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  pause: "M8 5v14M16 5v14",
  play: "M7 4l13 8-13 8z",
  puzzle: "M4 8h5a3 3 0 115 0h4v4a3 3 0 110 5v4H4v-4a2.5 2.5 0 100-5z",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  repeat: "M4 5v5h5M4.5 10A8 8 0 115 16",
  save: "M12 4v11M7 11l5 5 5-5M4 20h16",
  search: "M10 4a6 6 0 100 12 6 6 0 000-12M15 15l6 6",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  smile: "M12 3a9 9 0 100 18 9 9 0 000-18M8 14c2 3 6 3 8 0M9 9v1M15 9v1",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  up: "M12 19V5M6 11l6-6 6 6",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export const icon = (name) => svg("0 0 24 24", `<path d="${PATHS[name]}"/>`, "icon");
