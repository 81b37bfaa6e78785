// Synchronous loops that close nothing stay within bounds.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import * as gadgetry from "gadgetry";

const text = fs.readFileSync("examples/traffic.txt", "utf8");
const MB = 1 << 20;

test("calls leave nothing behind", () => {
    const use = () => {
        const formula = gadgetry.parse("a or b");
        const cards = formula.reduce("cards");
        cards.lift(cards.embed(formula.solveAll()[0]));
        const game = cards.play();
        game.step(game.moves()[0]);
        game.position();
        cards.render();
        const job = new gadgetry.Job("solve", {}, [{ name: "cards", data: cards }]);
        job.run();
        for (const each of [formula, cards, game, job]) each.close();
    };
    use();
    const before = gadgetry.memoryInUse();
    for (let i = 0; i < 300; i++) use();
    assert.ok(gadgetry.memoryInUse() < before + 1000);
});

test("memory stops growing, and what was pushed out comes back", () => {
    const puzzle = gadgetry.parse(text);
    const game = puzzle.play();
    game.step("C-1");
    const moves = game.moves();
    const series = gadgetry.parseAll(puzzle.convert().repeat(3));
    series.next();

    const round = () => {
        let most = 0;
        for (let i = 0; i < 10000; i++) {
            const another = gadgetry.parse(text);
            another.verify(i % 2 ? "C-1" : "nonsense");
            another.play().step("C-1");
            gadgetry.parseAll(text).next();
            gadgetry.generate("cards");
            assert.throws(() => gadgetry.parse("("), gadgetry.InputError);
            if (i % 128 === 0) most = Math.max(most, gadgetry.memoryInUse());
        }
        return most;
    };
    const first = round();
    assert.ok(first < 160 * MB, `${first}`);
    round();
    assert.ok(round() < 1.2 * first);
    assert.deepEqual([puzzle.solve().moves, game.moves(), [...series].length], [26, moves, 2]);
});

test("large puzzles are bounded by their size", () => {
    const large = `# ${"-".repeat(4 * MB)}\na or b`;
    for (let i = 0; i < 80; i++) gadgetry.parse(large, { type: "cnf" });
    assert.ok(gadgetry.memoryInUse() < 200 * MB);
});
