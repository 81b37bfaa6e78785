// The magazine's competitions, with their winning grids.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { ask, sharedData } from "../../support/command.js";

const folder = sharedData("crozzle");
const verify = (id, ...flags) =>
    ask(["verify", `${folder}/${id}.words`, `${folder}/${id}.grid`, ...flags]);

test("every winner scores what the magazine said", () => {
    for (const line of fs.readFileSync(`${folder}/index.tsv`, "utf8").trim().split("\n").slice(1)) {
        const [id, height, width, score] = line.split("\t");
        assert.equal(verify(id, "--size", `${height}x${width}`).score, Number(score), id);
    }
});

test("the winner in two groups", () => {
    assert.match(verify("two-groups").message, /not connected/);
    assert.equal(verify("two-groups", "--groups", "2").score, 736);
});
