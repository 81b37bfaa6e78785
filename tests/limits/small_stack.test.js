// Programs that embed the library may call it on a small stack.
import assert from "node:assert/strict";
import test from "node:test";

import { SANITIZED, file, parseLines } from "../support/command.js";
import { DEEP_INPUTS } from "../support/deep_inputs.js";
import { inShell } from "../support/processes.js";

// A sanitizer's frames are several times as large.
const onSmallStack = (args) =>
    inShell(`ulimit -s ${SANITIZED ? 4096 : 512}; exec "$@"`, [
        ...args,
        "--json",
        "--threads",
        "1",
    ]);

for (const { command, text, expected } of DEEP_INPUTS)
    test(`${command} ${text.slice(0, 60)}`, () => {
        const { status, out, err } = onSmallStack([...command.split(" "), file(text)]);
        assert.equal(status, 0, err);
        const [result] = parseLines(out);
        for (const [member, value] of Object.entries(expected))
            assert.deepEqual(result[member], value);
    });

test("an export with deep JSON in its origin lifts", () => {
    const { text } = DEEP_INPUTS.find(({ command }) => command.startsWith("reduce"));
    const reduced = file(onSmallStack(["reduce", "--to", "cnf", file(text)]).out);
    assert.equal(onSmallStack(["lift", reduced, file("[1]\n")]).status, 0);
});
