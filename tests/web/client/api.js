// The package agrees with the command.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import * as gadgetry from "gadgetry";

const command = (...args) => execFileSync(process.env.GADGETRY, args, { encoding: "utf8" });
const example = (name) => `examples/${name}.txt`;

function printed(...args) {
    const result = JSON.parse(command(...args, "--json"));
    delete result.file;
    delete result.index;
    return result;
}

const ALONE = ["traffic", "square", "hexagon", "formula", "cards"];
for (const name of [...ALONE, "quantified", "card-game", "regex-game"]) {
    test(`${name}: questions`, () => {
        const file = example(name);
        const puzzle = gadgetry.load(file);
        const result = puzzle.solve();
        assert.deepEqual(result, printed("solve", file));
        assert.deepEqual(puzzle.hint(), printed("hint", file));
        assert.deepEqual(puzzle.analyze(), printed("analyze", file));
        assert.deepEqual(puzzle.toJSON(), printed("convert", file));
        assert.equal(puzzle.render(), command("render", file));
        assert.equal(puzzle.id, puzzle.analyze().id);
        const bytes = new Uint8Array(fs.readFileSync(file));
        for (const source of [`${puzzle}`, puzzle.toJSON(), puzzle, bytes, bytes.buffer])
            assert.equal(gadgetry.parse(source).id, puzzle.id);
        const text = command("solve", file);
        const answers = ALONE.includes(name) ? [result.solution, text, Buffer.from(text)] : [];
        for (const answer of [result, ...answers]) {
            const { valid, fault, closeness } = puzzle.verify(answer);
            assert.deepEqual([valid, fault, closeness], [true, null, 1]);
        }
    });

    test(`${name}: a saved game goes on where it was`, () => {
        const game = gadgetry.load(example(name)).play();
        assert.deepEqual([game.over, game.player, game.winner], [false, 1, null]);
        assert.throws(() => game.undo(), gadgetry.IllegalMove);
        const opening = game.position();
        game.step(game.moves()[0]);
        assert.throws(() => game.step("no such move"), gadgetry.IllegalMove);
        const resumed = game.save().play();
        assert.deepEqual([resumed.history, resumed.moves()], [game.history, game.moves()]);
        game.undo();
        assert.deepEqual([game.history, game.position()], [[], opening]);
    });
}

test("a game of two is won by the player that solve names", () => {
    const puzzle = gadgetry.load(example("card-game"));
    const game = puzzle.play();
    while (!game.over) game.step(game.hint().move ?? game.moves()[0]);
    assert.deepEqual([game.winner, game.player], [puzzle.solve().winner, null]);
});

test("a setter's brief, and its walkthrough", () => {
    const from = gadgetry.parse({
        type: "regex-crossword",
        rows: ["(TO|BE)+", "", ""],
        columns: ["", "", "", ""],
    });
    const [puzzle] = gadgetry.generate("regex-crossword", { theme: ["bard"], from, hide: "OK" });
    assert.match(`${puzzle}`, /\(TO\|BE\)\+.*BARD/s);
    assert.equal(puzzle.solve().hidden_message, "OK");
    const steps = puzzle.walkthrough();
    assert.deepEqual([steps.length, steps.at(-1).solution], [12, puzzle.solve().solution]);
});

test("options are in camel case, and some values leave them out", () => {
    const puzzle = gadgetry.load(pathToFileURL(example("traffic")));
    assert.equal(puzzle.solve({ maxMoves: 25 }).status, "unsolvable");
    assert.equal(puzzle.solve({ maxMoves: null, any: false, time: undefined }).optimal, true);
    const [grid] = gadgetry.generate("regex-crossword", { size: [2, 3], seed: 2n ** 40n });
    assert.deepEqual(
        grid.solve().solution.map((row) => row.length),
        [3, 3],
    );
});

test("all solutions, and their count", () => {
    const puzzle = gadgetry.parse("a or b or c");
    assert.equal(puzzle.count().count, "7");
    assert.equal(new Set(puzzle.solveAll().map((result) => `${result.solution}`)).size, 7);
    assert.equal(puzzle.solveAll({ limit: 2 }).length, 2);
    assert.deepEqual(gadgetry.parse("a and not a").solveAll(), []);
});

test("a wrong answer has a fault and a closeness", () => {
    const { valid, fault, closeness } = gadgetry.load(example("square")).verify("CAT\nARE\nTEX");
    assert.ok(!valid && fault && fault !== "unreadable" && closeness > 0 && closeness < 1);
});

test("generate makes the command's puzzles, but for those excluded", () => {
    const file = "made.jsonl";
    command(
        "generate",
        "rush-hour",
        "--difficulty=easy",
        "--count=5",
        "--seed=3",
        "--json",
        "-o",
        file,
    );
    const options = { difficulty: "easy", count: 5, seed: 3 };
    const made = [...gadgetry.generate("rush-hour", options)];
    assert.equal(made.map((puzzle) => puzzle.convert()).join(""), fs.readFileSync(file, "utf8"));
    const ids = new Set(made.map((puzzle) => puzzle.id));
    for (const exclude of [made, ids, file, gadgetry.loadAll(file)]) {
        const others = [...gadgetry.generate("rush-hour", { ...options, exclude })];
        assert.equal(others.filter((puzzle) => !ids.has(puzzle.id)).length, 5);
    }
});

test("a dictionary is a puzzle or a list of words", () => {
    const puzzle = gadgetry.load(example("dictionary"));
    assert.match(puzzle.warnings[0], /dictionary.txt:2:1: warning/);
    const wanted = command(
        "generate",
        "crozzle",
        example("dictionary"),
        "--size=5x5",
        "--words=8",
        "--json",
        "--quiet",
    );
    for (const dictionary of [puzzle, puzzle.toJSON().words]) {
        const [made] = gadgetry.generate("crozzle", { dictionary, size: [5, 5], words: 8 });
        assert.equal(made.convert(), wanted);
    }
});

test("a file's series goes on after a broken puzzle", () => {
    const lines = ["a", "(", "b"].map((expression) => JSON.stringify({ type: "cnf", expression }));
    const series = gadgetry.parseAll(lines.join("\n"), { file: "three" });
    assert.equal(series.next().value.toJSON().expression, "a");
    assert.throws(() => series.next(), { name: "InputError", file: "three", line: 2 });
    assert.deepEqual(
        [...series].map((puzzle) => puzzle.toJSON().expression),
        ["b"],
    );
});

test("a job prints what the command does", () => {
    const inputs = [{ name: "mine", data: fs.readFileSync(example("traffic")) }];
    assert.equal(
        new gadgetry.Job("solve", {}, inputs).run()[0].output,
        command("solve", example("traffic")),
    );
    assert.equal(new gadgetry.Job("solve", {}, [{ name: "bad", data: "(" }]).run()[0].status, 2);
    assert.throws(() => new gadgetry.Job("solve", { nonsense: 1 }, inputs).run(), RangeError);
    assert.throws(() => new gadgetry.Job("nonsense").run(), RangeError);
});
