// Joins the page, its style, its scripts and the compiled engine into one file.
// Usage: node web/bundle.js ENGINE_SCRIPT OUTPUT
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const here = path.dirname(fileURLToPath(import.meta.url));
const [engine, output] = process.argv.slice(2);

/** @param {string} entry */
function bundled(entry) {
    const options = ["--bundle", "--minify", "--target=es2020", "--loader:.txt=text"];
    return execFileSync("esbuild", [path.join(here, entry), ...options], { encoding: "utf8" });
}

const script = bundled("main.js");
const parts = {
    HASH: createHash("sha256").update(script).digest("base64"),
    STYLE: bundled("style.css"),
    WORKER: fs.readFileSync(engine, "utf8") + "\n" + bundled("engine/worker.js"),
    SCRIPT: script,
    NOTICES: fs.readFileSync(path.join(path.dirname(engine), "notices.txt"), "utf8"),
};
for (const [name, text] of Object.entries(parts))
    if (/<\/(script|style)|<!--/i.test(text)) throw new Error(`${name} would end its element`);

const page = fs
    .readFileSync(path.join(here, "page.html"), "utf8")
    .replace(/@([A-Z]+)@/g, (_, name) => parts[/** @type {keyof parts} */ (name)]);
fs.writeFileSync(`${output}.part`, page);
fs.renameSync(`${output}.part`, output);
