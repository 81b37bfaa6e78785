// Files that the user opens and saves.
import { Fault, input, isError } from "../engine/engine.js";
import { plainly } from "../engine/messages.js";
import { make } from "../parts/dom.js";

const MOST_BYTES = 100e6;

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
    const href = URL.createObjectURL(new Blob([text]));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * Each good puzzle as a line of JSON, and what the library had to say. The bytes go to it as they
 * are, since it knows the encodings, and so does the name, which may tell the type or the size.
 * @param {import("../engine/engine.js").Engine} engine
 * @param {File} file
 */
export async function puzzlesIn(engine, file) {
    if (file.size > MOST_BYTES)
        throw new Fault(`${file.name}: the page opens files of up to 100 MB`);
    const bytes = await file.arrayBuffer().catch(() => {
        throw new Fault(`${file.name}: it cannot be read`);
    });
    const results = await engine.run("convert", {}, input(new Uint8Array(bytes), file.name));
    const puzzles = results
        .filter((result) => !isError(result) && result.output)
        .map(({ output }) => output);
    const said = plainly(results.map((result) => result.messages).join(""));
    const messages = said.split("\n").slice(0, 5).join("\n");
    if (!puzzles.length) throw new Fault(messages);
    return { puzzles, messages };
}
