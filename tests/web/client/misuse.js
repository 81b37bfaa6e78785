// Nothing that a caller does, and no failure of the engine, harms later calls.
import assert from "node:assert/strict";
import { test } from "node:test";

// Lets a test make the engine fail in the middle of a call, when it next calls out to JavaScript.
let fails = false;
let instances = 0;
WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(module, imports) {
        const failing =
            (original) =>
            (...args) => {
                if (fails) throw new WebAssembly.RuntimeError("unreachable");
                return original(...args);
            };
        for (const group of new Set(Object.values(imports)))
            for (const name in group) group[name] = failing(group[name]);
        super(module, imports);
        // Each callback is a small instance too, but only an engine has memory.
        if (WebAssembly.Module.exports(module).some(({ kind }) => kind === "memory")) instances++;
    }
};
const gadgetry = await import("gadgetry");

const traffic = () => gadgetry.load("examples/traffic.txt");
const [hard] = gadgetry.generate("cnf", { variables: 600, clauses: 2556, answer: "any" });

test("nonsense is a verdict", () => {
    const cycle = {};
    cycle.self = cycle;
    const hostile = { toJSON: () => assert.fail() };
    // Some types read an object without members as a solution with nothing in it.
    const empty = {};
    const faultsOfEmpty = {
        square: "wrong_shape",
        formula: "incomplete",
        cards: "incomplete",
        words: "not_a_word",
    };
    const nonsense = [
        null,
        undefined,
        5,
        NaN,
        5n,
        true,
        "",
        " \n",
        "\ud800",
        Symbol(),
        () => {},
        empty,
        cycle,
        [cycle],
        hostile,
        new Map(),
        new Uint8Array(),
        "{".repeat(1e5) + '"solution"',
    ];
    for (const name of ["traffic", "square", "formula", "cards", "words", "card-game"]) {
        const puzzle = gadgetry.load(`examples/${name}.txt`);
        for (const [i, answer] of nonsense.entries()) {
            const { valid, fault, closeness } = puzzle.verify(answer);
            const isEmptyObject = answer === empty || answer instanceof Map;
            const expected = (isEmptyObject && faultsOfEmpty[name]) || "unreadable";
            assert.deepEqual([valid, fault, closeness], [false, expected, 0], `${name} ${i}`);
        }
    }
});

test("wrong arguments", () => {
    const puzzle = traffic();
    for (const source of [null, 5, undefined])
        assert.throws(() => gadgetry.parse(source), TypeError);
    for (const options of [5, [], { time: {} }, { stop: 1 }])
        assert.throws(() => puzzle.solve(options), TypeError);
    for (const options of [{ nonsense: 1 }, { time: -1 }, { time: NaN }, { "any\0x": true }])
        assert.throws(() => puzzle.solve(options), RangeError);
    assert.throws(() => puzzle.solveAll({ limit: 0 }), RangeError);
    assert.throws(() => puzzle.convert("nonsense"), gadgetry.InputError);
    assert.throws(() => gadgetry.generate("nonsense"), RangeError);
    assert.throws(() => gadgetry.load("missing.txt"), { code: "ENOENT" });
    assert.throws(() => puzzle.play().step("C-1\0 and more"), gadgetry.IllegalMove);
    assert.equal(puzzle.verify(gadgetry.load("examples/square.txt").solve()).valid, false);
});

test("use after close throws, and what came from a puzzle goes on", () => {
    const puzzle = traffic();
    const game = puzzle.play();
    puzzle.close();
    puzzle.close();
    for (const method of ["solve", "verify", "play", "toString"])
        assert.throws(() => puzzle[method](), /closed/);
    game.step("C-1");
    game.close();
    for (const method of ["moves", "undo", "hint", "save"])
        assert.throws(() => game[method](), /closed/);
});

test("a limit is a result where there is one, and otherwise an error", () => {
    assert.equal(hard.solve({ time: 0.05 }).status, "unknown");
    assert.equal(hard.solveAll({ time: 0.05 }).at(-1).status, "unknown");
    const [large] = gadgetry.generate("cnf", { variables: 50, clauses: 200, answer: "any" });
    assert.throws(() => large.reduce("rush-hour", { memory: 1 }), gadgetry.LimitError);
    const lines = [];
    const options = { onProgress: (line) => lines.push(line), stop: () => lines.length, time: 60 };
    assert.equal(hard.solve(options).status, "unknown");
    assert.equal(typeof lines[0], "string");
    assert.equal(traffic().solve().moves, 26);
});

test("a callback may throw, call the package, or close the puzzle", () => {
    const before = instances;
    const mine = new Error("mine");
    const stop = () => assert.fail(mine);
    assert.throws(() => hard.solve({ stop }), mine);
    const job = new gadgetry.Job("solve", { onProgress: stop }, [{ name: "hard", data: hard }]);
    assert.throws(() => job.run(), mine);
    assert.throws(() => hard.solve({ stop: traffic }), /callback may not/);
    const copy = gadgetry.parse(hard);
    assert.equal(copy.solve({ stop: () => copy.close(), time: 0.2 }).status, "unknown");
    assert.throws(() => copy.solve(), /closed/);
    assert.equal(traffic().solve().moves, 26);
    assert.equal(instances, before);
});

test("puzzles, games, series and jobs outlive an engine that fails", () => {
    const puzzle = traffic();
    const first = puzzle.play();
    for (const move of ["C-1", "F-1"]) first.step(move);
    const game = first.save().play();
    game.undo();
    game.step("C+1");
    const position = game.position();
    const options = { count: 3, distinct: true };
    const [, second] = gadgetry.generate("cards", options);
    const series = gadgetry.generate("cards", options);
    series.next();
    const job = new gadgetry.Job("play", {}, [{ name: "traffic", data: puzzle }]);
    job.run();
    job.play("C-1");
    const saved = job.play("save");

    const before = instances;
    fails = true;
    assert.throws(() => puzzle.solve(), gadgetry.EngineError);
    fails = false;
    assert.equal(puzzle.solve().moves, 26);
    assert.equal(instances, before + 1);
    assert.deepEqual([game.position(), game.history], [position, ["C-1", "C+1"]]);
    assert.equal(series.next().value.id, second.id);
    assert.deepEqual(job.play("save"), saved);
});
