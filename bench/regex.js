// Times regex crosswords beside antoine-trux/regex-crossword-solver. See docs/performance.md.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

import { duration, measure, printHeader, printRow, scratch, verdict } from "./measure.js";

const { values: options } = parseArgs({
    options: {
        gadgetry: { type: "string", default: "build/gadgetry" },
        data: { type: "string" },
        peer: { type: "string" },
        "hex-peer": { type: "string" },
    },
});
const { gadgetry = "", data, peer, "hex-peer": hexPeer } = options;
if (!data || !peer) {
    console.error("Usage: node bench/regex.js --data FOLDER --peer BINARY [--hex-peer BINARY]");
    process.exit(2);
}

const PEER_LIMIT = 15;
/** @type {Record<string, number>} */
const TARGETS = { "trux/MIT.input.txt": 5, "site/heideke.json": 30, "hex/colors.json": 30 };

/**
 * The puzzle in the peer's format. A board of hex/ is written as if it had the usual directions;
 * the second binary reads its slanting lines the other way.
 * @param {string} file
 */
function forPeer(file) {
    if (file.endsWith(".txt")) return file;
    const puzzle = JSON.parse(fs.readFileSync(file, "utf8"));
    const { x, y, z } = puzzle;
    const usual = x ? { hexagonal: true, patternsX: x, patternsY: y, patternsZ: z } : puzzle;
    const converted = path.join(scratch, "peer.txt");
    execFileSync(gadgetry, ["convert", "-", "--format", "trux", "-o", converted], {
        input: JSON.stringify(usual),
        stdio: "pipe",
    });
    return converted;
}

/**
 * @param {string} file
 * @param {string} binary
 * @param {boolean} unique
 */
function compare(file, binary, unique) {
    const command = [gadgetry, "solve", "--threads", "1", ...(unique ? ["--unique"] : []), file];
    const ours = measure(command, 600);
    const theirs = measure([binary, `--stop-after=${unique ? 2 : 1}`, forPeer(file)], PEER_LIMIT);
    if (theirs.finished && /no solution/.test(theirs.output) !== /unsolvable/.test(ours.output))
        throw new Error(`the answers for ${file} differ`);
    return { ours, theirs, ratio: theirs.seconds / ours.seconds };
}

/**
 * @param {string} name
 * @param {ReturnType<typeof compare>} comparison
 * @param {number} target
 * @param {number} megabytes
 */
function printComparison(name, { ours, theirs, ratio }, target, megabytes) {
    printRow(
        name,
        duration(ours.seconds),
        (theirs.finished ? "" : "over ") + duration(theirs.seconds),
        `${ratio.toFixed(1)}x`,
        `${ours.megabytes.toFixed(0)} MB`,
        verdict(`${target}x, ${megabytes} MB`, ratio >= target && ours.megabytes < megabytes),
    );
}

/**
 * Each puzzle of a file of packs, as a file of its own.
 * @param {string} file
 * @returns {string[]}
 */
function unpack(file) {
    /** @type {{puzzles: object[]}[]} */
    const packs = JSON.parse(fs.readFileSync(file, "utf8"));
    return packs
        .flatMap((pack) => pack.puzzles)
        .map((puzzle, index) => {
            const single = path.join(scratch, `challenge-${index}.json`);
            fs.writeFileSync(single, JSON.stringify(puzzle));
            return single;
        });
}

/**
 * It has no irregular hexagons, and lacks some of the syntax.
 * @param {string} file
 */
const peerCanRead = (file) => {
    try {
        execFileSync(peer, [forPeer(file)], { stdio: "ignore" });
        return true;
    } catch {
        return false;
    }
};

/** @param {string} folder */
const list = (folder) => fs.readdirSync(path.join(data, folder)).map((name) => `${folder}/${name}`);

printHeader("Puzzle", "Gadgetry", "Peer", "Ratio", "Memory", "Target");
const others = [];
let unread = 0;
for (const name of [...list("trux"), ...list("site"), ...(hexPeer ? list("hex") : [])]) {
    const whole = path.join(data, name);
    for (const file of name.endsWith("challenges.json") ? unpack(whole) : [whole]) {
        if (!peerCanRead(file)) {
            unread++;
            continue;
        }
        const comparison = compare(file, name.startsWith("hex/") && hexPeer ? hexPeer : peer, true);
        if (name in TARGETS) printComparison(name, comparison, TARGETS[name], 20);
        else others.push(comparison);
    }
}
others.sort((a, b) => a.ratio - b.ratio);
const largest = Math.max(...others.map(({ ours }) => ours.megabytes));
const worst = { ...others[0], ours: { ...others[0].ours, megabytes: largest } };
printComparison(`worst of the other ${others.length}`, worst, 1, 20);
printComparison("median of those", others[others.length >> 1], 1, 20);
for (const name of list("hard"))
    printComparison(name, compare(path.join(data, name), peer, false), 15, 1000);
console.log(`\nLeft out: ${unread} that the peer cannot read.`);
