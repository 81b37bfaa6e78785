// Published formulas with known answers.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ask, sharedData } from "../../support/command.js";

const folder = sharedData("formulas");

test("every formula gives its answer", () => {
    const rows = fs
        .readFileSync(path.join(folder, "answers.tsv"), "utf8")
        .trim()
        .split("\n")
        .slice(1)
        .map((row) => row.split("\t"));
    const { results } = ask(["solve", ...rows.map(([name]) => path.join(folder, name))]);
    const expected = { SAT: "solved", UNSAT: "unsolvable", TRUE: 1, FALSE: 2 };
    rows.forEach(([name, , , answer], i) =>
        assert.equal(results[i].winner ?? results[i].status, expected[answer], name),
    );
});
