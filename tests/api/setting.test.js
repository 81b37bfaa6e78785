// Decks, walkthroughs and rankings, of any type that has them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { layersFrom } from "../oracles/rush.js";
import { ask, askEach, file, refused, run } from "../support/command.js";

const generate = (line) => ask(["generate", ...line.split(" ")]).results;
const movesOf = (boards) => askEach(["solve"], boards).map(([{ moves }]) => moves);

test("boards for the toy keep to its pieces", () => {
    const fits = ({ board }) => {
        const cells = board.join("").replaceAll(".", "");
        const lengths = [...new Set(cells)].map((car) => cells.split(car).length - 1);
        return (
            lengths.filter((n) => n === 2).length <= 12 &&
            lengths.filter((n) => n === 3).length <= 4
        );
    };
    for (const request of ["--moves 14 --count 24", "--answer no --difficulty easy --count 12"]) {
        assert.ok(!generate(`rush-hour ${request}`).every(fits));
        assert.ok(generate(`rush-hour ${request} --toy`).every(fits));
    }
});

test("a deck rises evenly, whatever the threads", () => {
    const request = "rush-hour --deck --count 6 --max-moves 15 --walls 1";
    const deck = generate(`${request} --threads 1`);
    assert.deepEqual(movesOf(deck), [5, 7, 9, 11, 13, 15]);
    assert.deepEqual(generate(`${request} --threads 3`), deck);
    assert.deepEqual(
        askEach(["analyze"], generate("regex-crossword --deck --count 6")).map(
            ([{ level }]) => level,
        ),
        ["easy", "easy", "medium", "medium", "hard", "hard"],
    );
    refused(["generate", "rush-hour", "--deck"], /--deck needs --count/);
});

test("no two boards of a deck are from one cluster, where distinct ones are", () => {
    const nameless = (rows) => {
        const cars = [...new Set(rows.replace(/[./]/g, ""))];
        return rows.replace(/[^./]/g, (car) => String.fromCharCode(65 + cars.indexOf(car)));
    };
    const clusters = (boards) =>
        new Set(
            boards.map(
                ({ board }) =>
                    layersFrom([board])
                        .flatMap((layer) => [...layer.keys()].map(nameless))
                        .sort()[0],
            ),
        ).size;
    const request = "rush-hour --max-moves 4 --count 30";
    assert.ok(clusters(generate(`${request} --distinct`)) < 30);
    const deck = generate(`${request} --deck --threads 1`);
    assert.equal(clusters(deck), 30);
    assert.deepEqual(generate(`${request} --deck --threads 2`), deck);
});

test("the steps of a walkthrough, played in order, reach the end", () => {
    const names =
        "traffic.txt teaching/crossing.txt circuits/lock.aag clauses.txt card-game.txt quantified.txt";
    for (const name of names.split(" ")) {
        const steps = ask(["hint", `examples/${name}`, "--walkthrough"]).results;
        assert.equal(steps[0].move, ask(["hint", `examples/${name}`]).move);
        assert.ok(steps.length > 1 && steps.every(({ step }, i) => step === i + 1), name);
        const { results, err } = ask(
            ["play", `examples/${name}`, ...(steps[0].winner ? ["--as", "both"] : [])],
            steps.map(({ move }) => move).join("\n"),
        );
        assert.deepEqual(
            results.map(({ over }) => over),
            [...steps.map(() => false), true],
            name + err,
        );
    }
    const words = file("CAT\nTEA\nACE\nEEL\n");
    const steps = ask(["hint", words, "--walkthrough"]).results;
    const total = steps.reduce((sum, { gain }) => sum + gain, 0);
    assert.deepEqual(
        [total, total],
        [ask(["solve", words]).score, ask(["verify", words, file(steps.at(-1).solution)]).score],
    );
});

test("entries to a Crozzle are ranked", () => {
    const words = file("ZOO\nZIP\nPIT\n");
    const entries = ["ZOO", "ZOO\nI..\nP..", "ZAP", "ZIP\nO..\nO.."].map((grid) => file(grid));
    const { results } = ask(["verify", words, ...entries]);
    assert.deepEqual(
        results.map(({ ranking }) => ranking?.length),
        [undefined, undefined, undefined, 3],
    );
    assert.deepEqual(
        results[3].ranking.map(({ rank, score, answer_file }) => [
            rank,
            score,
            entries.indexOf(answer_file),
        ]),
        [
            [1, 84, 1],
            [1, 84, 3],
            [3, 10, 0],
        ],
    );
    assert.match(
        run(["verify", words, ...entries]).out,
        /Ranking:\n +1\. +84 .*\n +1\. +84 .*\n +3\. +10 .*\n +not valid .*\n+$/,
    );
    assert.equal(ask(["verify", words, entries[0]]).ranking, undefined);
});
