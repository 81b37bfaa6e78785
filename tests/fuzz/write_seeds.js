// Usage: node tests/fuzz/write_seeds.js FOLDER
// Writes each target's seeds to FOLDER/TARGET/.
import fs from "node:fs";
import path from "node:path";
import { SEEDS } from "./seeds.js";

for (const [target, makeSeeds] of Object.entries(SEEDS)) {
    const folder = path.join(process.argv[2], target);
    fs.mkdirSync(folder, { recursive: true });
    makeSeeds().forEach((seed, i) => fs.writeFileSync(path.join(folder, `seed-${i}`), seed));
}
