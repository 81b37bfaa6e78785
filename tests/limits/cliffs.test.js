// The methods that keep small inputs from taking an age: their answers, against plain ones.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { dimacs } from "../oracles/dimacs.js";
import { models, outsideSolver } from "../oracles/formulas.js";
import { wholeLine } from "../oracles/regexes.js";
import { ANYTHING, CLIFFS } from "../support/cliffs.js";
import { GADGETRY, SANITIZED, ask, askEach, file, jsonLines, run } from "../support/command.js";
import { Random, times } from "../support/random.js";

// The work is the same on every machine, and the plain methods took tens of times this.
test("each is answered with little work and memory", () => {
    for (const [name, command, answer, ...texts] of CLIFFS) {
        const { out } = run([...command.split(" "), ...texts.map((text) => file(text)), "--stats"]);
        const [memory, work] = /memory (\d+).* work (\d+)/.exec(out).slice(1).map(Number);
        assert.match(out, answer, name);
        assert.ok(memory < 200e6 && work < 1e9, `${name}: ${memory}, ${work}`);
    }
    const first = spawnSync("sh", [
        "-c",
        `${GADGETRY} solve ${file(ANYTHING)} --all --memory 60 | head -1`,
    ]);
    assert.equal(`${first.stdout}`, "solved\n");
});

// Gates over earlier variables, some only half defined, under a few random clauses.
function circuitQbf(random) {
    const blocks = random.pick(["ae", "eae", "aeae"]);
    const prefix = [...blocks]
        .flatMap((mark, i) => times(i === blocks.length - 2 ? 9 : random.between(1, 3), () => mark))
        .map((mark, i) => [mark, i + 1]);
    const literal = (below) => random.between(1, below) * random.pick([1, -1]);
    const clauses = [];
    for (let left = random.between(8, 20); left > 0; left--) {
        const gate = prefix.push(["e", prefix.length + 1]);
        const [a, b] = random.shuffled(times(gate - 1, (i) => (i + 1) * random.pick([1, -1])));
        const all = random.between(0, 2)
            ? [
                  [-gate, a, b],
                  [-gate, -a, -b],
                  [gate, -a, b],
                  [gate, a, -b],
              ]
            : [
                  [-gate, a],
                  [-gate, b],
                  [gate, -a, -b],
              ];
        clauses.push(...all.slice(random.between(0, 5) ? 0 : 1));
    }
    clauses.push(
        ...times(random.between(1, 3), () =>
            times(random.between(4, 8), () => literal(prefix.length)),
        ),
    );
    return { type: "qbf", variables: prefix.length, prefix, clauses };
}

test("formulas with definitions get DepQBF's answer, and strategies that win", () => {
    const random = new Random(1);
    const formulas = times(300, () => circuitQbf(random));
    const winners = askEach(["solve"], formulas).map(([{ winner }]) => winner);
    formulas.forEach((formula, i) =>
        assert.equal(
            winners[i] === 1,
            outsideSolver("depqbf", dimacs(formula)).holds,
            dimacs(formula),
        ),
    );
    assert.ok([1, 2].every((player) => winners.filter((winner) => winner === player).length > 30));
    const some = file(jsonLines(formulas.slice(0, 25)));
    const strategies = file(run(["solve", some, "--strategy", "--json"]).out);
    assert.deepEqual(
        ask(["verify", some, strategies]).results.map(({ valid }) => valid),
        times(25, () => true),
    );
});

test("twins are counted as brute force counts them", () => {
    const random = new Random(2);
    const formulas = times(200, () => {
        const signs = times(10, () => random.pick([1, -1]));
        const clauses = times(random.between(1, 3), () =>
            signs.flatMap((sign, i) =>
                random.between(0, 1) ? [(i + 1) * (random.between(0, 7) ? sign : -sign)] : [],
            ),
        );
        return { type: "cnf", variables: 10, clauses };
    });
    assert.deepEqual(
        askEach(["count"], formulas).map(([{ count }]) => Number(count)),
        formulas.map((formula) => models(formula).length),
    );
});

test("long matches with many captures agree with JavaScript", () => {
    const random = new Random(3);
    const endings = ["\\1\\2\\3B", "\\3C\\1\\2", "(?!\\1)\\2\\3A", "C(?<=\\1.)\\2\\3"];
    const outcomes = new Set();
    for (const clue of endings.map((ending) => `(.+)+(.+)(.*)*${ending}`)) {
        const rows = times(30, () => times(15, () => random.pick([..."AABBC"])).join(""));
        const puzzle = file({
            type: "regex-crossword",
            height: 1,
            width: 15,
            rows: clue,
            columns: ".",
        });
        const { results } = ask([
            "verify",
            puzzle,
            file(jsonLines(rows.map((row) => ({ solution: [row] })))),
        ]);
        assert.deepEqual(
            results.map(({ valid }) => valid),
            rows.map((row) => wholeLine(clue).test(row)),
            clue,
        );
        results.forEach(({ valid }) => outcomes.add(valid));
    }
    assert.equal(outcomes.size, 2);
});

test("puzzles that do not fit in memory together are solved one after another", () => {
    const board = "BB..C.x..D.C..AAD.EF..G..EF..G.HH.xx..II.JKK....J\n";
    const alone = ask(["analyze", "-", "--threads", "1"], board);
    const limit = SANITIZED ? [] : ["--memory", "40"]; // a sanitizer's own memory is far more
    const { results } = ask(["analyze", "-", "--threads", "256", ...limit], board.repeat(5));
    assert.deepEqual(
        results.map(({ distances }) => distances),
        times(5, () => alone.distances),
    );
});
