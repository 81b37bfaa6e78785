// What all the generators share, and the simpler ones.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ask, parseLines, refused, run, scratch } from "./support/command.js";

const at = (name) => path.join(scratch, name);
const read = (name) => fs.readFileSync(at(name), "utf8");
const lines = (text) => text.trimEnd().split("\n");

test("formulas have the answer asked for, whatever the threads", () => {
    for (const type of ["cnf", "qbf"])
        for (const answer of ["yes", "no"]) {
            const args = ["generate", type, "--count", "12", "--answer", answer, "--json"];
            const made = run([...args, "--threads", "3", "--solutions", at("answers")]);
            assert.equal(made.status, 0, made.err);
            assert.equal(run([...args, "--threads", "1"]).out, made.out);
            assert.equal(new Set(lines(made.out)).size, 12);
            const answers = parseLines(read("answers"));
            for (const results of [answers, ask(["solve", "-"], made.out).results])
                assert.deepEqual(
                    results.map(({ winner, solution }) => winner === 1 || Boolean(solution)),
                    Array(12).fill(answer === "yes"),
                );
            if (type === "cnf" && answer === "yes")
                parseLines(made.out).forEach(({ clauses }, i) => {
                    for (const clause of clauses)
                        assert.ok(clause.some((literal) => answers[i].solution.includes(literal)));
                });
        }
});

test("an impossible request ends at its limit", () => {
    const done = run(["generate", "cnf", "--clauses", "1", "--answer", "no", "--time", "0.3"]);
    assert.equal(done.status, 3);
    assert.match(done.err, /was not made/);
    refused(["generate", "cnf", "--answer", "maybe"], /yes, no or any/);
    refused(["generate", "chess"], /no puzzle type/);
});
