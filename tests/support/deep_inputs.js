// Inputs at the limits of nesting and length, each with a command and a member of its result.
import { times } from "./random.js";

const nested = (depth, wrap, core) => times(depth, (i) => i).reduce(wrap, core);
const formula = nested(1000, (inner, i) => `a${i % 9} <-> b -> c | d xor e & !(${inner})`, "z");
const line = (rows, columns, width) => ({
    type: "regex-crossword",
    height: 1,
    width,
    rows,
    columns,
});
const clue = (open, close) => ({
    type: "regex-crossword",
    rows: [nested(250, (inner) => open + inner + close, "A") + ".?"],
    columns: ["A"],
});
const game = (height, width, rows) => ({
    type: "regex-game",
    height,
    width,
    rows,
    columns: "A*",
    alphabet: "AB",
});
const meta = `{"type":"cards","cards":["#/#"],"meta":${nested(2040, (inner, i) => (i % 2 ? `[${inner}]` : `{"a":${inner}}`), "0.5")}}`;
const prefix = times(4000, (i) => ["e", i + 1]);

export const DEEP_INPUTS = [
    ["solve", formula, { status: "solved" }],
    ["solve", `forall a0 exists z: ${formula}`, { status: "solved" }],
    ["solve", nested(1000, (inner) => `(${inner})`, "a"), { solution: [1] }],
    [
        "count",
        { type: "cnf", clauses: [times(3000, (i) => i + 1)] },
        { count: `${2n ** 3000n - 1n}` },
    ],
    ["solve", { type: "qbf", prefix, clauses: [[4000]] }, { winner: 1 }],
    ["reduce --to cnf", meta, { type: "cnf" }],
    ["solve", clue("(", "|B)+"), { solution: ["A"] }],
    ["solve", clue("(?=", ")"), { solution: ["A"] }],
    ["count", line([["[AB]*A", "A[AB]*"]], "[AB]", 10000), { count: `${2n ** 9998n}` }],
    ["count", line("(?=A{9999}).*B", "", 10000), { count: "1" }],
    ["count --limit 5", { ...line("A*B*", "AA|BB", 3000), height: 2 }, { count: "5" }],
    ["solve --strategy", game(1, 10000, "(?!.*B)[AB]*"), { status: "solved" }],
    ["solve", game(900, 900, "A*"), { winner: 2 }],
    [
        "count",
        { type: "crozzle", height: 1, width: 10000, words: ["AB".repeat(5000)] },
        { count: "1" },
    ],
].map(([command, puzzle, expected]) => ({
    command,
    text: typeof puzzle === "string" ? puzzle : JSON.stringify(puzzle),
    expected,
}));
