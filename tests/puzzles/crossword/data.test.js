// Real puzzles by other people, with their recorded answers.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { ask, run, sharedData } from "../../support/command.js";

const folder = sharedData("regex");

test("every real puzzle has its recorded answer", () => {
    const answers = JSON.parse(fs.readFileSync(`${folder}/answers.json`, "utf8"));
    for (const [name, expected] of Object.entries(answers)) {
        const path = `${folder}/${name}`;
        const { results } = ask(["solve", "--unique", path]);
        const found = results.map(({ unique, solution }) =>
            unique ? { unique, solution } : { unique },
        );
        assert.deepEqual(found, expected, name);
        const counts = ask(["count", "-"], run(["convert", path, "--format", "text"]).out).results;
        assert.deepEqual(
            counts.map(({ count }) => count === "1"),
            expected.map(({ unique }) => unique),
        );
    }
});

test("the hard puzzles are decided", () => {
    for (const name of fs.readdirSync(`${folder}/hard`)) {
        const { status } = ask(["solve", `${folder}/hard/${name}`]);
        assert.equal(status, name === "sat3_k50.txt" ? "unsolvable" : "solved", name);
    }
});

test("the site's Beginner pack is graded below its Experienced pack", () => {
    const packs = JSON.parse(fs.readFileSync(`${folder}/site/challenges.json`, "utf8"));
    const [beginner, experienced] = ["beginner", "experienced"].map((id) => {
        const { puzzles } = packs.find((pack) => pack.id === id);
        const { results } = ask(["analyze", "-"], JSON.stringify(puzzles));
        return results.map(({ difficulty }) => difficulty);
    });
    assert.ok(Math.max(...beginner) < Math.min(...experienced), `${beginner}; ${experienced}`);
});
