// Runs a WASI program, which can open the files that its arguments name by absolute path.
// Usage: node scripts/run-wasi.mjs PROGRAM [FILE...]
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { WASI } from "node:wasi";

const [program, ...files] = process.argv.slice(2);
const preopens = Object.fromEntries(files.map((file) => [dirname(file), dirname(file)]));
const wasi = new WASI({ version: "preview1", args: [program, ...files], preopens, returnOnExit: true });
const imports = { wasi_snapshot_preview1: wasi.wasiImport };
const { instance } = await WebAssembly.instantiate(readFileSync(program), imports);
process.exitCode = wasi.start(instance);
