// The JSON reader, beside JavaScript's.
import assert from "node:assert/strict";
import test from "node:test";

import { file, parseLines, refused, run } from "../support/command.js";
import { Random, times } from "../support/random.js";

const random = new Random(1);
const withMeta = (meta) => `{"type":"cnf","clauses":[],"meta":[${meta}]}`;

const ATOMS =
    String.raw`0 -1 12 9007199254740991 0.5 -1.25e-3 1E+2 3e0 0.1e1 5e-324 1.7976931348623157e308
    true false null "" "é😀" "\u00e9\ud83d\ude00\u0000" "\"\\\/\b\f\n\r\t" "a\u0041a"`.split(/\s+/);

function value(depth) {
    const items = () => times(random.between(0, 3), () => value(depth - 1));
    if (depth === 0 || random.chance(0.3)) return random.pick(ATOMS);
    if (random.chance(0.5)) return `[ ${items().join(",")}]`;
    return `{${items().map((item, i) => `"${"k\\n".repeat(2 * i + 1)}" :\t${item} `)}}`;
}

function damaged(text) {
    const characters = [...text];
    const stray = random.pick([...'",:[]{}\\-+.e01x\t', ""]);
    characters.splice(random.between(0, characters.length), random.between(0, 1), stray);
    return characters.join("");
}

function parsed(text) {
    try {
        return JSON.parse(text);
    } catch {
        return null;
    }
}

// JavaScript takes numbers out of range, halves of surrogate pairs and repeated names; we do not.
const STRICTER = /too big|surrogate|duplicate/;

test("values, whole or damaged, are read as JavaScript reads them", () => {
    const texts = times(1500, (i) => (i % 3 ? damaged(value(3)) : value(3)));
    const files = texts.map((text, i) => file(withMeta(`${i}, ${text}`)));
    const { out, err } = run(["convert", ...files]);
    const read = new Map(parseLines(out).map(({ meta }) => [meta[0], JSON.stringify(meta)]));
    const faults = new Map(err.split("\n").map((line) => [line.split(":")[0], line]));
    texts.forEach((text, i) => {
        const expected = parsed(`[${i}, ${text}]`);
        const fault = faults.get(files[i]);
        if (!expected) assert.ok(fault, text);
        else if (fault) assert.match(fault, STRICTER, text);
        else assert.equal(read.get(i), JSON.stringify(expected), text);
    });
    assert.ok(read.size > 500 && faults.size > 300);
});

test("a fault has its place and its cause", () => {
    for (const [meta, pattern] of [
        ["1 2", /:1:38: broken JSON: ',' or '\]' expected near '2'/],
        ["'a'", /:1:36: broken JSON: .*straight double quotes/],
        ["“a”", /:1:36: broken JSON: .*straight double quotes/],
        ['"\\d"', /:1:37: broken JSON: invalid escape.*backslash twice/],
        ['"\\ud83d"', /:1:37: broken JSON: half of a surrogate pair/],
        ['{"a":1,"a":2}', /:1:43: broken JSON: duplicate/],
        ["9223372036854775808", /:1:36: broken JSON: too big/],
        ["1e999", /:1:36: broken JSON: too big/],
    ])
        refused(["convert", "-"], pattern, withMeta(meta));
    const least = "-9223372036854775808";
    assert.ok(run(["convert", "-"], withMeta(least)).out.includes(least));
});
