// compare, against answers that are known beforehand.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pigeons } from "../oracles/dimacs.js";
import { minimax, randomQbf } from "../oracles/formulas.js";
import { gameOf, strategyWins } from "../oracles/games.js";
import { assertValid, reduceAll } from "../oracles/reductions.js";
import { ask, file, jsonLines, refused, run } from "../support/command.js";
import { Random, times } from "../support/random.js";

const cnf = (expression) => ({ type: "cnf", expression });
const lists = (...sides) => ["compare", ...sides.map((list) => file(jsonLines(list)))];
const [YES, NO] = [cnf("a"), cnf("a & !a")];

test("each pair agrees just if its answers are the same, and the smallest difference is shown", () => {
    const random = new Random(1);
    const [sources, others] = times(2, () => times(200, () => randomQbf(random, 4, 4)));
    const wins = (puzzle) => minimax(gameOf(puzzle), []) === 1;
    const right = ask(lists(sources, reduceAll(sources, "card-game")));
    assert.deepEqual([right.exit, right.results.filter(({ agree }) => agree).length], [0, 200]);

    const targets = reduceAll(others, "card-game", "--no-origin");
    const { exit, results } = ask(lists(sources, targets));
    assert.equal(exit, 1);
    assert.deepEqual(
        results.map(({ index, agree, source_answer }) => [index, agree, source_answer]),
        sources.map((source, i) => [
            i,
            wins(source) === wins(others[i]),
            wins(source) ? "yes" : "no",
        ]),
    );
    const written = ask(["convert", file(jsonLines(sources))]).results;
    const size = ({ index }) => JSON.stringify([written[index], targets[index]]).length;
    const [shown, ...more] = results.filter(({ smallest }) => smallest);
    assert.deepEqual(
        [shown.source, shown.target, more],
        [written[shown.index], targets[shown.index], []],
    );
    assert.equal(size(shown), Math.min(...results.filter(({ agree }) => !agree).map(size)));
    const won = wins(sources[shown.index]) ? shown.source : shown.target;
    assert.ok(shown.winner === 1 && strategyWins(gameOf(won), [], shown));
});

test("any type can be on either side, and the solution that is shown is valid", () => {
    for (const name of [
        "hexagon.txt",
        "traffic.txt",
        "cards.txt",
        "words.txt",
        "circuits/lock.aag",
    ]) {
        const [puzzle] = ask(["convert", `examples/${name}`]).results;
        assert.equal(ask(lists([puzzle], [YES])).agree, true, name);
        const result = ask(lists([NO], [puzzle]));
        assert.deepEqual([result.agree, result.target_answer], [false, "yes"], name);
        assertValid([puzzle], [result]);
    }
});

test("an undecided pair is unknown, but a difference settles the exit status", () => {
    const slow = ask([...lists([YES, pigeons(14)], [YES, NO]), "--time", "0.5"]);
    assert.equal(slow.exit, 3);
    const { status, agree, source_answer, target_answer } = slow.results[1];
    assert.deepEqual(
        [status, agree, source_answer, target_answer],
        ["unknown", undefined, "unknown", "no"],
    );
    const both = run([...lists([pigeons(14), YES], [NO, NO]), "--time", "0.5"]);
    assert.equal(both.status, 1);
    assert.match(both.out, /^1 of 2 pairs differs: #1\n1 of 2 pairs is unknown: #0 \(.*time/);
});

test("lists of different lengths, and a problem that cannot be read, are errors", () => {
    refused(lists([YES, NO], [YES]), /holds 2 problems, but .* holds 1/);
    refused(["compare", file(YES)], /compare takes SOURCES TARGETS/);
    refused(["compare", file(YES), "missing"], /missing:1:1: cannot open/);
    const { exit, err, results } = ask(lists([YES, YES, NO], [YES, cnf("a &"), YES]));
    assert.deepEqual(
        [exit, results.map(({ status }) => status)],
        [2, ["valid", "error", "invalid"]],
    );
    assert.ok(err.startsWith(`${results[1].file}:2:${results[1].column}: `));
});

test("the targets may come through a pipe, and --index takes one pair", () => {
    const sources = file(jsonLines([YES, NO]));
    const { results } = ask(["compare", sources, "-", "--index", "1"], jsonLines([NO, NO]));
    assert.deepEqual(
        results.map(({ index, agree }) => [index, agree]),
        [[1, true]],
    );
});
