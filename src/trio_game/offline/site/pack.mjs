// Runs pack.py under Pyodide, since only the browser's own Python can write its bytecode.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [game, wheel] = process.argv.slice(2);
const python = await loadPyodide({ env: { TRIO_COMPILE: "never", PYTHONHASHSEED: "0" } });
python.mountNodeFS("/game/trio_game", game);
python.mountNodeFS("/work", ".");
python.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip", { extractDir: "/wheel" });
python.runPython(readFileSync("pack.py", "utf8"));
