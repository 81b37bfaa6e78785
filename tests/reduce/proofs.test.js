// solve --proof. Each proof is checked here, without the solver.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { bruteForce, randomCrossword } from "../oracles/crosswords.js";
import { dimacs, pigeons } from "../oracles/dimacs.js";
import { clausesOf, refutes } from "../oracles/drat.js";
import { models, outsideSolver, randomCards, randomCnf, stacks } from "../oracles/formulas.js";
import { each, reduceAll } from "../oracles/reductions.js";
import { randomBoard, stateCount } from "../oracles/rush.js";
import { boundedBoards, crozzlesWithGoals } from "../support/bounded.js";
import { GADGETRY, ask, file, refused, run, scratch } from "../support/command.js";
import { Random, times } from "../support/random.js";

const CASES = 80;
const read = (name) => fs.readFileSync(name, "utf8");
const newPrefix = () => path.join(fs.mkdtempSync(path.join(scratch, "proof")), "p");
const filesAt = (prefix) => fs.readdirSync(path.dirname(prefix)).sort();
const plainClauses = (puzzle) =>
    puzzle.type === "cnf" ? puzzle.clauses : reduceAll([puzzle], "cnf", "--plain")[0].clauses;

// Gives the result, with the formula's clauses if there is a proof of the claim.
function prove(puzzle, claim, ...options) {
    const prefix = newPrefix();
    const result = ask(["solve", file(puzzle), "--proof", prefix, ...options]);
    assert.equal(result.proof?.claim, claim, JSON.stringify(puzzle));
    assert.equal(result.exit, result.status === "solved" ? 0 : 1);
    assert.deepEqual(filesAt(prefix), claim ? ["p.cnf", "p.drat"] : []);
    if (!claim) {
        assert.ok(
            result.no_proof && result.err.includes(`no proof is written: ${result.no_proof}`),
        );
        return result;
    }
    const [formula, proof] = [result.proof.cnf, result.proof.drat].map(read);
    assert.ok(refutes(formula, proof) && /^0$/m.test(proof), JSON.stringify(puzzle));
    return { ...result, formula, clauses: clausesOf(formula) };
}

function checkByCount(puzzles, counts, kinds) {
    const claims = counts.map((count) => ["unsolvable", "unique"][count]);
    assert.equal(new Set(claims).size, kinds);
    puzzles.forEach((puzzle, i) => {
        const { clauses } = prove(puzzle, claims[i], "--unique");
        if (!claims[i]) return;
        assert.deepEqual(clauses.slice(0, clauses.length - counts[i]), plainClauses(puzzle));
    });
}

test("a crossword is proved unsolvable or unique", () => {
    const random = new Random(1);
    const puzzles = times(2 * CASES, () => randomCrossword(random));
    checkByCount(
        puzzles,
        puzzles.map((puzzle) => bruteForce(puzzle).length),
        3,
    );
});

test("so is a formula", () => {
    const random = new Random(2);
    const formulas = times(2 * CASES, () => randomCnf(random, 5, 20));
    checkByCount(
        formulas,
        formulas.map((formula) => models(formula).length),
        3,
    );
    prove("(a xor b) & (b <-> (c | a)) & (c -> b)", "unique", "--unique");
});

test("cards are proved unsolvable, and come in pairs otherwise", () => {
    const random = new Random(3);
    const puzzles = times(CASES, () => ({ type: "cards", cards: randomCards(random, 6) }));
    checkByCount(
        puzzles,
        puzzles.map(({ cards }) => stacks(cards).length),
        2,
    );
});

test("the clause that makes a solution unique excludes just that one", () => {
    const puzzle = ask(["convert", "examples/hexagon.txt"]).results[0];
    const { formula, clauses, solution } = prove(puzzle, "unique", "--unique");
    const letters = clauses
        .at(-1)
        .map((literal) => new RegExp(`^c ${-literal}: .* is (.)$`, "m").exec(formula)[1]);
    assert.equal(letters.join("").replace("␣", " "), solution.join(""));
});

for (const [name, make, member, tighter] of [
    ["a board", boundedBoards, "max_moves", ({ moves }) => moves - 1],
    ["a Crozzle", crozzlesWithGoals, "goal", ({ score }) => score + 1],
])
    test(`${name} is proved unsolvable within its bound, or optimal`, () => {
        const [puzzles, solvable] = make(new Random(4), CASES);
        puzzles.forEach((puzzle, i) => {
            if (!solvable[i])
                return assert.deepEqual(prove(puzzle, "unsolvable").clauses, plainClauses(puzzle));
            const free = { ...puzzle, [member]: undefined };
            const bound = tighter(each("solve", [free])[0]);
            const { clauses } = prove(free, bound < 0 ? undefined : "optimal");
            if (bound >= 0) assert.deepEqual(clauses, plainClauses({ ...free, [member]: bound }));
        });
    });

test("the checker rejects a damaged proof, and the proof of another formula", () => {
    const { formula, proof } = prove(pigeons(5), "unsolvable");
    const lines = read(proof.drat)
        .split("\n")
        .filter((line) => /^-?\d/.test(line));
    assert.ok(refutes(formula, lines.join("\n")) && lines.length > 50);
    assert.ok(!refutes(formula, lines.slice(0, lines.length / 2).join("\n")));
    assert.ok(!refutes(formula, lines.slice(lines.length / 2).join("\n")));
    assert.ok(!refutes(formula, ["1 0", ...lines].join("\n")));
    const easier = dimacs({ variables: 30, clauses: clausesOf(formula).slice(1) });
    assert.ok(outsideSolver("cadical", easier).holds && !refutes(easier, lines.join("\n")));
});

test("a board that no moves solve gets all its states, and verify checks those", () => {
    const random = new Random(5);
    const boards = times(3 * CASES, () => randomBoard(random, [3, 5]));
    const results = each("solve", boards);
    const jammed = boards.filter((_, i) => results[i].status === "unsolvable");
    assert.ok(jammed.length > 20);
    for (const board of jammed) {
        const prefix = newPrefix();
        const { exit, proof } = ask(["solve", file(board), "--proof", prefix]);
        assert.deepEqual([exit, proof.claim, filesAt(prefix)], [1, "unsolvable", ["p.states"]]);
        const { valid, checked, states } = ask(["verify", file(board), proof.states]);
        assert.deepEqual([valid, checked, states], [true, "closed-set", stateCount(board.board)]);
        const lines = read(proof.states).trim().split("\n");
        lines.splice(random.between(2, lines.length - 1), 1);
        assert.equal(ask(["verify", file(board), file(lines.join("\n"))]).valid, false);
    }
});

test("a set that is not closed, or not of this board, is refused", () => {
    const board = file("rush-hour\n..B.\nAAB.\n....\n....\n");
    const set = (text) => file(`closed-set\n${text}\n`);
    for (const [text, message] of [
        ["cars: B\n1", /lacks the start/],
        ["cars: B\n0\n1\n2", /line 5 leads out of the set, by the step A\+1/],
        ["cars: A B\n0 0\n2 2", /line 3 leads out/],
        ["cars: A B\n2 2\n0 0", /line 3 is solved/],
        ["cars: A B\n1 0\n0 0", /overlap/],
        ["cars: A B\n0 -1\n0 0", /off the board/],
    ])
        assert.match(ask(["verify", board, set(text)]).message, message);
    for (const [text, message] of [
        ["cars: A Q", /:2:9: the board has no car Q/],
        ["cars: A A", /listed twice/],
        ["cars: A B\n0", /:3:1: a state needs a number for each/],
        ["cars: A\nzero", /:3:1: expected how far/],
        ["version: 2", /upgrade|newer/],
    ])
        refused(["verify", board, set(text)], message);
});

test("where there is no proof, it says so", () => {
    const board = ask(["convert", "examples/traffic.txt"]).results[0];
    assert.match(prove(board, undefined, "--steps").no_proof, /not steps/);
    assert.match(prove("a & b", undefined).no_proof, /--unique/);
    const roomy = times(24, (row) => (row ? `${"<>"}` : "TTx").padEnd(24, "."));
    assert.match(prove({ type: "rush-hour", board: roomy }, undefined).no_proof, /too many states/);
    const prefix = newPrefix();
    refused(
        ["solve", "examples/card-game.txt", "--proof", prefix],
        /a game's proof is its --strategy/,
    );
    refused(
        ["solve", "examples/square.txt", "examples/cards.txt", "--proof", prefix],
        /for one puzzle/,
    );
    refused(
        ["solve", "examples/square.txt", "--all", "--proof", prefix],
        /cannot be used together/,
    );
    assert.deepEqual(filesAt(prefix), []);
});

// Fifteen pigeons in fourteen holes. Its own solver sees the symmetry, and CaDiCaL does not.
const SLOW = {
    type: "regex-crossword",
    alphabet: "01",
    rows: times(15, () => "0*10*"),
    columns: times(14, () => "0*1?0*"),
};

test("a limit or Ctrl-C leaves no file, and spares an earlier proof", async () => {
    const prefix = newPrefix();
    fs.writeFileSync(`${prefix}.drat`, "old");
    const { exit, status, no_proof } = ask(["solve", file(SLOW), "--proof", prefix, "--time", "2"]);
    assert.deepEqual([exit, status], [3, "unsolvable"]);
    assert.match(no_proof, /time/);

    const child = spawn(GADGETRY, ["solve", file(SLOW), "--proof", prefix]);
    while (filesAt(prefix).length < 3) await pause(20);
    child.kill("SIGINT");
    assert.deepEqual(await once(child, "exit"), [3, null]);
    assert.deepEqual([filesAt(prefix), read(`${prefix}.drat`)], [["p.drat"], "old"]);
});

test("a proof never replaces its puzzle or its result", () => {
    const formula = file("p cnf 1 2\n1 0\n-1 0\n", "own.cnf");
    refused(["solve", formula, "--proof", formula.slice(0, -4)], /would replace its own input/);
    const prefix = newPrefix();
    refused(["solve", formula, "--proof", prefix, "-o", `${prefix}.drat`], /would both go to/);
    refused(["solve", formula, "--proof", "/no/such/folder/p"], /cannot write to/);
});

test("verify lists the claims that it has not checked", () => {
    for (const [name, options, unchecked] of [
        ["square.txt", [], []],
        ["square.txt", ["--unique"], ["unique"]],
        ["cards.txt", ["--unique"], ["unique"]],
        ["traffic.txt", [], ["optimal"]],
        ["roomy.txt", ["--any"], ["lower_bound"]],
    ])
        for (const form of [[], ["--json"]]) {
            const { out } = run(["solve", `examples/${name}`, ...options, ...form]);
            const result = ask(["verify", `examples/${name}`, "-"], out);
            assert.deepEqual(
                [result.valid, result.unchecked, result.err],
                [true, unchecked, ""],
                name,
            );
        }
});
