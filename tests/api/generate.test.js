// What all the generators share, and those for every type but the regex crossword.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { SANITIZED, ask, file, parseLines, refused, run, scratch } from "../support/command.js";
import { allScores, scoreOf } from "../oracles/crozzle.js";
import { covers, minimax, stacks } from "../oracles/formulas.js";
import { gameOf } from "../oracles/games.js";
import { layersFrom, shortest } from "../oracles/rush.js";

const ANSWERS = path.join(scratch, "answers");
const DICTIONARY = "examples/dictionary.txt";
const lines = (text) => text.trimEnd().split("\n");
const isYes = ({ winner, solution }) => winner === 1 || Boolean(solution);

function generate(count, ...args) {
    const made = ask(["generate", ...args, "--count", `${count}`, "--solutions", ANSWERS]);
    assert.equal(made.exit, 0, made.err);
    assert.equal(made.results.length, count);
    const answers = parseLines(fs.readFileSync(ANSWERS, "utf8"));
    return made.results.map((puzzle, i) => ({ puzzle, answer: answers[i] }));
}

const REQUESTS = [
    ["cnf"],
    ["qbf"],
    ["cards"],
    ["card-game"],
    ["regex-crossword"],
    ["regex-game", "--difficulty", "easy"],
    ["rush-hour", "--difficulty", "easy"],
    ["crozzle", DICTIONARY, "--difficulty", "easy"],
];

for (const request of REQUESTS)
    test(`${request[0]}: the answer asked for, whatever the threads, shards and count`, () => {
        for (const answer of ["yes", "no"]) {
            const args = ["generate", ...request, "--answer", answer, "--seed", "5", "--json"];
            const made = run([...args, "--count", "8", "--threads", "3", "--solutions", ANSWERS]);
            assert.equal(made.status, 0, made.err);
            const puzzles = lines(made.out);
            assert.equal(new Set(puzzles).size, 8);
            assert.deepEqual(
                lines(run([...args, "--count", "6", "--threads", "1", "--shard", "1/4"]).out),
                [puzzles[1], puzzles[5]],
            );
            assert.notEqual(run([...args, "--seed", "6"]).out.trim(), puzzles[0]);
            const answers = parseLines(fs.readFileSync(ANSWERS, "utf8"));
            const solved = ask(["solve", "-", "--time", "0.3"], made.out).results;
            for (const results of [answers, solved])
                assert.deepEqual(results.map(isYes), Array(8).fill(answer === "yes"));
            if (answer === "yes")
                assert.equal(run(["verify", "-", ANSWERS], made.out).status, 0, request[0]);
            const text = run([...args.slice(0, -1), "--count", "2"]).out;
            assert.deepEqual(lines(run(["convert", "-"], text).out), puzzles.slice(0, 2));
        }
        const mixed = generate(16, ...request, "--answer", "any");
        assert.equal(new Set(mixed.map(({ answer }) => isYes(answer))).size, 2);
    });

test("stacks and games of any size have their answers by brute force", () => {
    for (const answer of ["yes", "no"])
        for (const size of ["1x1", "3x2", "2x5", "7x6"]) {
            const options = ["--size", size, "--answer", answer];
            const [height, width] = size.split("x").map(Number);

            for (const { puzzle } of generate(4, "cards", ...options)) {
                const { cards } = puzzle;
                assert.deepEqual([cards[0].length, cards.length], [2 * height + 1, width]);
                const solvable = stacks(cards).some((moves) => covers(cards, moves));
                assert.equal(solvable, answer === "yes");
            }
            for (const { puzzle } of generate(4, "card-game", ...options))
                assert.equal(minimax(gameOf(puzzle), []), answer === "yes" ? 1 : 2);
        }
    for (const answer of ["yes", "no"])
        for (const { puzzle } of generate(4, "regex-game", "--size", "3", "--answer", answer))
            assert.equal(minimax(gameOf(puzzle), []), answer === "yes" ? 1 : 2);
});

const fewestMoves = (rows) => shortest(layersFrom([rows]), "right").cost;
const wallsOf = (rows) => rows.join("").replace(/[^x]/g, "").length;

test("small Rush Hour boards are minimal by a plain search, or unsolvable", () => {
    for (const walls of [0, 1, 2]) {
        const options = ["rush-hour", "--size", "5x4", "--walls", `${walls}`];
        for (const { puzzle } of generate(4, ...options, "--moves", "5")) {
            const moves = fewestMoves(puzzle.board);
            assert.ok(moves >= 5);
            assert.equal(wallsOf(puzzle.board), walls);
            const cells = puzzle.board.join("/");
            const thinner = [...cells.matchAll(/[B-Zx]/g)].map(({ 0: name, index }) =>
                name === "x"
                    ? cells.slice(0, index) + "." + cells.slice(index + 1)
                    : cells.replaceAll(name, "."),
            );
            for (const board of new Set(thinner)) assert.ok(fewestMoves(board.split("/")) < moves);
        }
        for (const { puzzle } of generate(4, ...options, "--answer", "no"))
            assert.deepEqual([fewestMoves(puzzle.board), wallsOf(puzzle.board)], [-1, walls]);
    }
});

test("larger boards have the moves and walls asked for", () => {
    const cases = [
        ["6x6", SANITIZED ? 18 : 30, 0],
        ["6x6", 15, 3],
        ["4x9", 6, 0],
        ["8x7", 10, 1],
        ["22x23", 3, 0],
    ];
    for (const [size, moves, walls] of cases) {
        const options = ["--size", size, "--moves", `${moves}`, "--walls", `${walls}`];
        const [{ puzzle, answer }] = generate(1, "rush-hour", ...options);
        assert.equal(`${puzzle.board.length}x${puzzle.board[0].length}`, size);
        assert.equal(wallsOf(puzzle.board), walls);
        assert.ok(answer.optimal && answer.moves >= moves);
        const limit = ["--memory", "400", "--time", SANITIZED ? "8" : "2"];
        assert.equal(ask(["analyze", "-", ...limit], JSON.stringify(puzzle)).minimal, true);
    }
});

test("a Crozzle has the dictionary's words, and a goal only if an answer is asked for", () => {
    const words = ["ARE", "EAR", "ERA", "RAE", "AREA", "REAR", "RARE", "ERR", "FARAWAY"];
    const dictionary = file(words.join("\r\n").toLowerCase());
    const options = ["crozzle", dictionary, "--size", "3x4", "--words", "3"];
    for (const { puzzle, answer } of generate(3, ...options)) {
        assert.deepEqual([puzzle.goal, new Set(puzzle.words).size], [undefined, 3]);
        assert.ok(puzzle.words.every((word) => words.includes(word) && word.length <= 4));
        assert.equal(scoreOf(puzzle, answer.solution), answer.score);
    }
    for (const { puzzle } of generate(3, ...options, "--answer", "no"))
        assert.equal(puzzle.goal, Math.max(...allScores(puzzle)) + 1);
    for (const { puzzle, answer } of generate(3, ...options, "--goal", "36"))
        assert.ok(puzzle.goal === 36 && scoreOf(puzzle, answer.solution) >= 36);
    refused(["generate", ...options, "--words", "9"], /only 8 that fit/);
    refused(["generate", "crozzle"], /needs a dictionary/);
    refused(["generate", "crozzle", file("one\ntw0\n", "bad")], /bad:2:3: .*"0" has no value/);
    refused(["generate", "cards", dictionary], /takes no file/);
});

test("an impossible request ends at its limit, and says how far it got", () => {
    const cases = [
        [["cnf", "--clauses", "1", "--answer", "no"], /none with the answer no/],
        [["rush-hour", "--size", "4", "--moves", "40"], /hardest board so far takes \d+ moves/],
        [["crozzle", DICTIONARY, "--goal", "100000"], /lists tried/],
    ];
    for (const [args, standing] of cases) {
        const done = run(["generate", ...args, "--time", "0.5"]);
        assert.equal(done.status, 3);
        assert.match(done.err, /was not made: stopped at the time limit .*may be impossible/);
        assert.match(done.err, standing);
    }
    refused(["generate", "cnf", "--answer", "maybe"], /yes, no or any/);
    refused(["generate", "chess"], /no puzzle type/);
    refused(["generate", "rush-hour", "--size", "6x2"], /width of 3/);
    refused(["generate", "rush-hour", "--size", "3x9", "--moves", "2"], /fewer than 4 rows/);
    refused(["generate", "rush-hour", "--walls", "31"], /no room for 31 walls/);
    refused(["generate", "rush-hour", "--moves", "5", "--answer", "no"], /answer yes/);
});
