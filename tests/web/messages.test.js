// The library's messages, as the page words them.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { plainly, reasonIn } from "../../web/engine/messages.js";

test("a place is kept only where the user can find it", () => {
    assert.equal(plainly("<typed>:3:4: no car\n"), "Line 3, column 4: no car");
    assert.equal(plainly("<unseen>:1:1: stopped at the time limit"), "Stopped at the time limit");
    assert.equal(plainly("mine.txt:3:4: no car"), "mine.txt:3:4: no car");
    assert.equal(reasonIn("a:1:1: warning: odd\ngadgetry: out of memory\n"), "Out of memory");
});

test("advice about options goes, and the rest stays", () => {
    for (const [message, expected] of [
        [
            "it has no size; give it one, or use --size HxW (or solve --max-size HxW)",
            "it has no size; give it one",
        ],
        ["its type is qbf (--type qbf)", "its type is qbf"],
        ["car A is the target; if it is car X, use --target X", "car A is the target"],
        ["row 1, /[+--a]--bc/, is wrong; so is <-->", "row 1, /[+--a]--bc/, is wrong; so is <-->"],
    ])
        assert.equal(plainly(message), expected);
});

test("no message in the library's source keeps an option", () => {
    const files = fs.readdirSync("src", { recursive: true }).filter((name) => name.endsWith(".c"));
    const strings = files.flatMap((name) => {
        const source = fs.readFileSync(`src/${name}`, "utf8").replace(/"[\s\\]+"/g, "");
        return source.match(/(?<=")[^"\n]* --[a-z]{2}[^"\n]*(?=")/g) ?? [];
    });
    assert.ok(strings.length > 50);
    assert.deepEqual(
        strings.map(plainly).filter((words) => /--[a-z]|gadgetry help/.test(words)),
        [],
    );
});
