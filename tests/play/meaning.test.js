// What play and embed say of a compiled puzzle's source, and of the computer's moves.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, file, run } from "../support/command.js";
import { Random, times } from "../support/random.js";

const play = (puzzle, lines, ...options) =>
    ask(["play", puzzle, ...options], lines.map((line) => `${line}\n`).join("")).results;
const reduced = (source, target) =>
    file(run(["reduce", file(source), "--json", "--to", ...target.split(" ")]).out);

const LINES = {
    cards: ({ solution }) => [solution.join(" ")],
    "regex-crossword": ({ solution }) => solution.map((row, i) => `row ${i + 1} ${row}`),
    crozzle: ({ placements }) => [
        placements.map((p) => `${p.word} ${p.row + 1} ${p.column + 1} ${p.direction}`).join("; "),
    ],
    "rush-hour": ({ solution }) => [solution.join(" ")],
};
const TARGETS = [
    ...Object.keys(LINES),
    "regex-crossword --one-regex",
    "rush-hour --circuit",
    "rush-hour --compact",
    "rush-hour --compact --circuit",
];

test("any values can be laid on a puzzle, which then means them, and is solved only by a model", () => {
    const random = new Random(22);
    const outcomes = new Set();
    for (const target of TARGETS)
        for (let round = 0; round < 6; round++) {
            const signed = (variable) => (random.chance(0.5) ? variable : -variable);
            const clauses = [
                [1, 2, 3, 4],
                ...times(3, () => random.shuffled([1, 2, 3, 4]).slice(random.between(1, 3))),
            ].map((clause) => clause.map(signed));
            const values = [1, 2, 3, 4].map(signed);
            const states = clauses.map((clause) =>
                clause.some((literal) => values.includes(literal)) ? "satisfied" : "broken",
            );
            const isModel = !states.includes("broken");
            const puzzle = reduced({ type: "cnf", variables: 4, clauses }, target);
            const answer = ask(["embed", puzzle, file(values)]);
            assert.deepEqual([answer.exit, "attempt" in answer], isModel ? [0, false] : [1, true]);
            const { source, over } = play(puzzle, LINES[answer.type](answer.attempt ?? answer)).at(
                -1,
            );
            assert.deepEqual(
                [source.position, source.clauses.map(({ state }) => state), over],
                [values, states, isModel],
                `${target} ${JSON.stringify(clauses)}`,
            );
            outcomes.add(`${target} ${isModel}`);
        }
    assert.ok(outcomes.size > 1.7 * TARGETS.length);
});

test("gate by gate, a clause's region is the gate or the variable that decides it", () => {
    const formula = "cnf\n(a | b) & (a xor c) & !b\n";
    const { regions } = ask(["render", "--scene", reduced(formula, "rush-hour --circuit")]);
    const ownerOf = ({ column, width }) =>
        regions.findLast((each) => /gate|variable/.test(each.kind) && each.column < column + width)
            .label;
    const owners = regions.filter(({ kind }) => kind === "clause").map(ownerOf);
    assert.match(owners.join("\n"), /^.* an OR\n.* an XOR\n.* an XOR\nb: .*$/);
    const packed = ask(["render", "--scene", reduced(formula, "rush-hour --circuit --compact")]);
    assert.deepEqual(
        packed.regions.flatMap(({ clause }) => clause ?? []),
        [0, 1, 2, 3],
    );
});

test("in a reduced game the computer keeps to the construction, even when it has lost", () => {
    const formula = "exists a forall b exists c\n(a | b) & (b | c) & (!b | !c)\n";
    for (const target of [
        "card-game",
        "regex-game",
        "regex-game --two-symbols",
        "regex-game --one-regex",
    ]) {
        const [{ source, winner, replies, moves }] = play(
            reduced(formula, target),
            [],
            "--as",
            "neither",
        );
        assert.deepEqual([winner, source.prefix], [1, [1, -2, 3]]);
        assert.deepEqual(
            source.clauses.map(({ state }) => state),
            Array(3).fill("satisfied"),
            target,
        );
        assert.deepEqual(
            replies.map(({ player, move }) => [player, move]),
            moves.map((move, i) => [1 + (i % 2), move]),
        );
    }
});

test("a regex game names the next line, also where its player is stuck, and pictures name clues", () => {
    const game = file({ type: "regex-game", rows: ["AB", "CD"], columns: ["AC", "X."] });
    const positions = play(game, ["AB", "C", "D"], "--as", "both", "--picture");
    assert.deepEqual(
        positions.map(({ next_line: { line, index }, over }) => `${line} ${index} ${over}`),
        ["row 0 false", "column 0 false", "row 1 false", "column 1 true"],
    );
    assert.match(positions[3].svg, /class="clue broken" data-line="column 2"/);
    const full = file({ type: "regex-game", rows: ["A"], columns: ["A"] });
    assert.equal(play(full, ["A", '""'], "--as", "both").at(-1).next_line, undefined);
});
