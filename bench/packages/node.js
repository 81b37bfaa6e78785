// Steps and verifications a second from Node. Usage, after scripts/npm: node bench/packages/node.js
import assert from "node:assert/strict";

/** @type {typeof import("../../bindings/javascript/src/index.js")} */
const gadgetry = await import(new URL("../../build-web/gadgetry/node.js", import.meta.url).href);

const cases = [...gadgetry.generate("rush-hour", { count: 200, seed: 1, distinct: true })].map(
    (puzzle) => ({
        puzzle,
        text: puzzle.convert("fogleman"),
        moves: puzzle.solve().solution?.map(String) ?? [],
    }),
);

/**
 * Prints the best rate of several rounds over all the boards.
 * @param {string} name
 * @param {(one: typeof cases[0]) => number} work Gives how many things it did.
 */
function report(name, work) {
    let best = 0;
    for (let round = 0; round < 15; round++) {
        const start = performance.now();
        const count = cases.reduce((sum, one) => sum + work(one), 0);
        best = Math.max(best, (1000 * count) / (performance.now() - start));
    }
    console.log(`${Math.round(best).toLocaleString("en").padStart(10)} ${name} a second`);
}

report("steps", ({ puzzle, moves }) => {
    const game = puzzle.play();
    for (const move of moves) game.step(move);
    assert.ok(game.solved);
    return moves.length;
});
report("steps, each chosen from the legal moves,", ({ puzzle }) => {
    const game = puzzle.play();
    let steps = 0;
    for (; steps < 100 && !game.over; steps++) {
        const moves = game.moves();
        game.step(moves[steps % moves.length]);
    }
    return steps;
});
report("verifications", ({ puzzle, moves }) => {
    assert.ok(puzzle.verify(moves.join(" ")).valid);
    return 1;
});
report("verifications, with parsing,", ({ text, moves }) => {
    assert.ok(gadgetry.parse(text).verify(moves.join(" ")).valid);
    return 1;
});
