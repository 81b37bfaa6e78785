// Work in an address's fragment, which a browser sends to no server: #VIEW, or #VIEW/1/DATA, where
// 1 is the version and DATA is the work as JSON, in zlib's format, in base64url.
import { Fault } from "../engine/engine.js";

const VERSION = "1";
const MOST_CHARACTERS = 100e6;

/**
 * @param {string} view
 * @param {Work} work
 */
export async function fragmentFor(view, work) {
    const stream = new Blob([JSON.stringify(work)])
        .stream()
        .pipeThrough(new CompressionStream("deflate"));
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return `#${view}/${VERSION}/${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {string} data */
async function unpacked(data) {
    const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (c) =>
        c.charCodeAt(0),
    );
    const reader = new Blob([bytes])
        .stream()
        .pipeThrough(new DecompressionStream("deflate"))
        .pipeThrough(new TextDecoderStream())
        .getReader();
    let text = "";
    for (let piece; !(piece = await reader.read()).done;)
        if ((text += piece.value).length > MOST_CHARACTERS) throw new RangeError();
    return text;
}

/**
 * @param {unknown} value
 * @returns {value is Work}
 */
export const isWork = (value) =>
    typeof value === "object" &&
    value !== null &&
    Object.values(value).every((each) => typeof each === "string");

/**
 * @param {string} fragment
 * @returns {Promise<Work | null>}
 */
export async function workIn(fragment) {
    const [, version, data = ""] = fragment.split("/");
    if (!version) return null;
    if (/^\d+$/.test(version) && version !== VERSION)
        throw new Fault("This address is from a later version of Gadgetry.");
    const work = await unpacked(data)
        .then(JSON.parse)
        .catch(() => null);
    if (!isWork(work))
        throw new Fault("This address is damaged, or was cut short when it was copied.");
    return work;
}

/** @param {string} fragment */
export const viewIn = (fragment) => fragment.slice(1).split("/")[0];
