// Real boards by other people, with their recorded answers.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { ask, sharedData } from "../../support/command.js";

const folder = sharedData("rush");
const lines = (name) => fs.readFileSync(`${folder}/${name}`, "utf8").trim().split("\n");

// The same picture, with cars lettered in reading order.
function lettered(board) {
    const names = [...new Set(board.replace(/[.ox]/g, ""))];
    return [...board.replaceAll("o", ".")].map((cell) =>
        names.includes(cell) ? names.indexOf(cell) : cell,
    );
}

test("Fogleman's rows give their moves, states, distances and hardest state", () => {
    for (const name of fs.readdirSync(folder).filter((file) => /1000|census/.test(file))) {
        const solved = ask(["solve", `${folder}/${name}`]).results;
        const analysed = ask(["analyze", `${folder}/${name}`]).results;
        lines(name).forEach((line, i) => {
            const [moves, board, states, distances] = line.trim().split(" ");
            const result = analysed[i];
            assert.deepEqual(
                [solved[i].moves, result.moves, result.states, result.minimal],
                [+moves, +moves, +states, true],
                line,
            );
            assert.deepEqual(lettered(result.hardest.join("")), lettered(board), line);
            if (distances) assert.equal(result.distances.join(), distances, line);
        });
    }
});

test("the other formats give their fewest moves", () => {
    for (const line of lines("answers.tsv").slice(1)) {
        const [name, expected] = line.trim().split("\t");
        const { results } = ask(["solve", `${folder}/${name}`]);
        const found = results.map(({ status, moves, optimal }) =>
            optimal ? moves : status.replace("error", "invalid"),
        );
        assert.equal(found.join(" "), expected, name);
    }
});

test("Amsterdam's solution is read", () => {
    const [board, solution] = ["Rushhour6x6_1.csv", "solution_1.csv"].map(
        (name) => `${folder}/amsterdam/${name}`,
    );
    assert.equal(ask(["verify", board, solution]).valid, true);
});
