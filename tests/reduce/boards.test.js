// Boards with walls, boards that are computers, and their schematics.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fewestCycles, isBadRun } from "../oracles/circuits.js";
import { counter, randomCircuit } from "../support/circuits.js";
import {
    SANITIZED,
    ask,
    askEach,
    file,
    jsonLines,
    parseLines,
    refused,
    run,
} from "../support/command.js";
import { Random, times } from "../support/random.js";
import { render, select, texts } from "../support/svg.js";

const random = new Random(23);
const TO_BOARD = ["--to", "rush-hour"];
const boardOf = (source, ...options) =>
    run(["reduce", file(source), ...TO_BOARD, "--json", ...options]).out;
const carsOf = (board) =>
    JSON.parse(board)
        .board.join("")
        .match(/[<^]|TT/g).length;

// The results of lifting the embedded solutions. Each command verifies what it is given.
function roundTrip(sources, options, solving = []) {
    const boards = file(boardOf(jsonLines(sources), ...options));
    const solutions = file(run(["solve", "-", "--json", ...solving], jsonLines(sources)).out);
    const moves = file(run(["embed", boards, solutions, "--json"]).out);
    const { results } = ask(["lift", boards, moves]);
    assert.deepEqual(
        results.map(({ status }) => status),
        sources.map(() => "solved"),
    );
    return results;
}

function randomClauses(variables, count) {
    const literal = () => random.between(1, variables) * random.pick([1, -1]);
    return times(count, () => times(random.chance(0.02) ? 0 : random.between(1, 4), literal));
}

test("with walls, a formula's board has the formula's answer", () => {
    const formulas = times(SANITIZED ? 40 : 150, () => {
        const variables = random.between(1, 9);
        return {
            type: "cnf",
            variables,
            clauses: randomClauses(variables, random.between(0, 2 * variables + 2)),
        };
    });
    const direct = askEach(["solve"], formulas).map(([{ status }]) => status);
    assert.equal(new Set(direct).size, 2);
    for (const options of [["--compact"], ["--compact", "--circuit"]]) {
        const via = askEach(["solve", "--via", "rush-hour", ...options], formulas);
        assert.deepEqual(
            via.map(([{ status }]) => status),
            direct,
        );
        roundTrip(
            formulas.filter((_, i) => direct[i] === "solved"),
            options,
        );
    }
});

test("and a quantified formula's board has its winner", () => {
    const formulas = times(SANITIZED ? 15 : 60, () => {
        const variables = random.between(1, 4);
        const prefix = times(variables, (i) => [random.pick(["e", "a"]), i + 1]);
        return {
            type: "qbf",
            variables,
            prefix,
            clauses: randomClauses(variables, random.between(1, 3)),
        };
    });
    const winners = (...options) =>
        askEach(["solve", ...options], formulas).map(([it]) => it.winner);
    const direct = winners();
    assert.equal(new Set(direct).size, 2);
    assert.deepEqual(winners("--via", "rush-hour", "--compact"), direct);
    roundTrip(
        formulas.filter((_, i) => direct[i] === 1),
        ["--compact"],
        ["--strategy"],
    );
});

test("boards with walls are small, and their cars have the usual lengths", () => {
    assert.ok(carsOf(boardOf("a & b", "--compact")) <= 60);
    assert.ok(carsOf(boardOf("(a | b) & !(a & b)", "--compact", "--circuit")) <= 400);
    const large = boardOf(
        run("generate cnf --variables 20 --clauses 91".split(" ")).out,
        "--compact",
    );
    assert.ok(carsOf(large) <= 40000);
    assert.doesNotMatch(large, /--/);
    const chain = (length) => ({ type: "cnf", clauses: times(length, (i) => [i + 1, -i - 2]) });
    const [short, long] = [30, 300].map(
        (length) => JSON.parse(boardOf(chain(length), "--compact")).board[0].length,
    );
    assert.equal(long, short);
});

test("a circuit's board is solvable exactly if some run is bad", () => {
    const circuits = times(SANITIZED ? 16 : 60, (i) => {
        const inputs = i % 2;
        const shape = {
            inputs,
            latches: random.between(i % 10 ? 2 : 0, 3),
            ands: random.between(1, 6),
            constraints: +(i % 5 === 0),
        };
        return {
            ...randomCircuit(random, shape),
            ...((inputs || i % 6 === 0) && { cycles: random.between(1, 3) }),
        };
    });
    const solvable = circuits.filter(fewestCycles);
    assert.ok(solvable.length > 0 && solvable.length < circuits.length);
    for (const options of [[], ["--compact"]]) {
        askEach(["solve", "--via", "rush-hour", ...options], circuits).forEach(([result], i) => {
            const where = JSON.stringify(circuits[i]);
            assert.equal(result.status, fewestCycles(circuits[i]) ? "solved" : "unsolvable", where);
            assert.ok(!result.solution || isBadRun(circuits[i], result.solution), where);
        });
        assert.deepEqual(
            roundTrip(solvable, options).map(({ cycles }) => cycles),
            solvable.map(fewestCycles),
        );
    }
});

test("a counter of six bits runs on its board", () => {
    assert.equal(roundTrip([counter(6)], SANITIZED ? ["--compact"] : [])[0].cycles, 64);
});

test("the processor's board shows its bug, and its twin's has no solution", () => {
    const solve = (name) =>
        ask(["solve", `examples/circuits/${name}.aag`, "--via", "rush-hour", "--compact"]);
    assert.equal(solve("processor").cycles, 7);
    assert.equal(solve("processor-fixed").status, "unsolvable");
});

test("play says what the registers hold", () => {
    const source = file({ ...counter(2), symbols: { l0: "n[0]", l1: "n[1]" } });
    const board = file(run(["reduce", source, ...TO_BOARD, "--compact"]).out);
    const { solution } = ask(["embed", board, file(run(["solve", source]).out)]);
    const lines = times(60, (i) =>
        solution.slice((i * solution.length) / 60, ((i + 1) * solution.length) / 60).join(" "),
    );
    const shown = parseLines(run(["play", board, "--json", "--brief"], lines.join("\n")).out);
    const states = shown.map(({ meaning }) => /^The registers hold (\S+)\./.exec(meaning)[1]);
    assert.deepEqual([...new Set(states)], ["n=0", "n=1", "n=2", "n=3"]);
});

test("what cannot be built is refused", () => {
    const lock = ["reduce", "examples/circuits/lock.aag", ...TO_BOARD];
    refused(lock, /needs a number of cycles \(--cycles K\)/);
    refused([...lock, "--cycles", "1000000000"], /latches, past the limit/);
    refused([...lock, "--cycles", "500"], /more than the limit of 100000000 cells/);
    refused([...lock, "--cycles", "2", "--circuit"], /--circuit takes a formula/);
    refused(["reduce", file("a | b"), "--to", "cards", "--compact"], /--compact is for/);
    const long = file(counter(17));
    const board = file(run(["reduce", long, ...TO_BOARD, "--compact"]).out);
    const steps = { inputs: times(2 ** 17, () => "") };
    refused(["embed", board, file({ solution: steps })], /limit of/);
    refused(["render", "--schematic", "examples/traffic.txt"], /no origin/);
});

test("a schematic has an icon for each gate, and lights the wires that a solution opens", () => {
    for (const options of [[], ["--compact"]]) {
        const board = file(boardOf("(a | b) & !a", ...options));
        const words = (picture) => texts(picture, "text.letter").sort();
        const dark = render([board, "--schematic"]);
        assert.deepEqual(words(dark), ["AND", "OR", "a", "b"]);
        assert.equal(select(dark, ".lit").length, 0);
        const lit = render([board, "--schematic", "--solved"]);
        assert.deepEqual(words(lit), ["AND", "OR", "a=0", "b=1"]);
        assert.equal(select(lit, "path.icon.lit").length, 2);
        assert.ok(["path.wire", "path.wire.lit"].every((wires) => select(lit, wires)[0].d));
        assert.match(
            texts(render([board, "--schematic", file("1+99")], 1), "text.broken")[0],
            /move 1/,
        );
    }
    const named = { ...counter(1), symbols: { l0: "<b>&" } };
    assert.ok(texts(render([file(boardOf(named, "--compact")), "--schematic"])).includes("<b>&'"));
});
