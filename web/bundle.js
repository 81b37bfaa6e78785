// Joins the page, its style, its scripts and the npm package into one file.
// Usage: node web/bundle.js MODULE_FOLDER OUTPUT
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const here = path.dirname(fileURLToPath(import.meta.url));
const [folder, output] = process.argv.slice(2);

/**
 * @param {string} entry
 * @param {string[]} more
 */
function bundled(entry, ...more) {
    const loaders = ["--loader:.txt=text", "--loader:.aag=text"];
    const options = ["--bundle", "--minify", "--target=es2020", ...loaders, ...more];
    return execFileSync("esbuild", [path.join(here, entry), ...options], {
        encoding: "utf8",
        maxBuffer: Infinity,
    });
}

const script = bundled("main.js");
const parts = {
    HASH: createHash("sha256").update(script).digest("base64"),
    STYLE: bundled("style.css"),
    // The worker's import() becomes a function, which takes in the package's top-level await.
    WORKER: bundled(
        "engine/worker.js",
        "--format=esm",
        "--supported:top-level-await=true",
        `--alias:gadgetry=${path.resolve(folder, "index.js")}`,
        "--banner:js='use strict';",
    ),
    SCRIPT: script,
    NOTICES: fs.readFileSync(path.join(folder, "NOTICES.txt"), "utf8"),
};
for (const [name, text] of Object.entries(parts))
    if (/<\/(script|style)|<!--/i.test(text)) throw new Error(`${name} would end its element`);

const page = fs
    .readFileSync(path.join(here, "page.html"), "utf8")
    .replace(/@([A-Z]+)@/g, (_, name) => parts[/** @type {keyof parts} */ (name)]);
fs.writeFileSync(`${output}.part`, page);
fs.renameSync(`${output}.part`, output);
