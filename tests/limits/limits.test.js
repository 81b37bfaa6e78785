// Each limit of docs/limits.md: what is just within it is taken where that is cheap to show, and
// what is past it is refused with its place. A small budget of memory shows that the refusal comes
// before the work.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { GADGETRY, SANITIZED, ask, file, refused, run, scratch } from "../support/command.js";

const FRUGAL = SANITIZED ? [] : ["--memory=64"];
const page = fs.readFileSync("docs/limits.md", "utf8");

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i + 1));
const nested = (depth, [open, close], inside) => open.repeat(depth) + inside + close.repeat(depth);
const crossword = (members) => ({ type: "regex-crossword", rows: "a*", columns: "a*", ...members });
const clue = (text) => crossword({ rows: [text], width: 1 });
const board = (size, rest = "") => `rush-hour\nsize: ${size}\ncar: A 1 1 2 h\n${rest}`;
const variables = (count) => `p cnf ${count} 1\n1 0\n`;

// The message must also be on the page, where N stands for any number.
function assertRefusal({ status, err }, message, place = /^\S+:\d+:\d+: /) {
    assert.ok(page.includes(message), `the page lacks: ${message}`);
    const pattern = message.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\bN\b/g, "\\S+");
    assert.match(err, new RegExp(pattern));
    assert.match(err, place);
    assert.equal(status, 2, err);
}

function sparse(size) {
    const path = file("");
    fs.truncateSync(path, size);
    return path;
}

test("files", () => {
    const puzzle = file(variables(1));
    const faults = [
        [sparse(2 ** 30 + 1), "the file is larger than the limit of 1024 MB"],
        [sparse(2 ** 30), "the file is not text: it has a null byte"],
        ["/dev/zero", "the file is not text: it has a null byte"],
        [scratch, "cannot read the file: Is a directory"],
    ];
    for (const [path, message] of faults)
        for (const args of [["solve"], ["verify", puzzle], ["generate", "crozzle"]])
            assertRefusal(run([...args, path, ...FRUGAL]), message);
});

test("input without an end", () => {
    const piped = (script) => {
        const done = spawnSync("sh", ["-c", script, GADGETRY], { encoding: "utf8" });
        return { status: done.status, err: done.stderr };
    };
    assertRefusal(
        piped('yes | "$0" solve -'),
        "the input is longer than the limit of 256 MB for a pipe",
    );
    assertRefusal(
        piped('yes | tr -d "\\n" | "$0" play examples/traffic.txt'),
        "the line is longer than the limit of 1 MB",
    );
});

// The message, the limit, and a puzzle of a given size.
const EDGES = [
    [
        "broken JSON: it is nested deeper than the limit of 2048",
        2048,
        (n) => `{"type":"cnf","clauses":[],"meta":${nested(n - 1, "[]", "")}}`,
    ],
    ["groups are nested more than 250 deep", 250, (n) => clue(nested(n, "()", "a"))],
    ["the clue has more than 32767 groups", 32767, (n) => clue("(a)".repeat(n))],
    ["the formula is nested past the limit of 1000", 1000, (n) => nested(n, "()", "a | b")],
    [
        "the grid has more than the limit of 10000 lines a side",
        10000,
        (n) => crossword({ rows: Array(n).fill("") }),
    ],
    [
        "a grid of N is past the limits of 10000 cells a side and 10000000 in all",
        1000,
        (n) => crossword({ height: n, width: 10000 }),
    ],
    ["a board's height and width must be from 1 to 1000000000", 1e9, (n) => board(`${n}x${n}`)],
    ["a word may have at most 10000 letters", 10000, (n) => `AT\n${"B".repeat(n)}\n`],
    [
        "at most 250 letters can have values",
        250,
        (n) => `crozzle\nvalues: 一-${String.fromCharCode(0x4e00 + n - 27)}=1\nAT\n`,
    ],
    ["points must be a whole number from 0 to 1000000", 1e6, (n) => `points: ${n}\nAT\n`],
    ["groups must be a whole number from 1 to 1000000", 1e6, (n) => `groups: ${n}\nAT\n`],
    ["the limit is 50000000 variables", 5e7, variables],
    ["the limit is 50000000 variables", 5e7, (n) => `p cnf 1 1\n${n} 0\n`],
];

for (const [message, limit, make] of EDGES)
    test(message, () => {
        const convert = (size) => run(["convert", file(make(size)), ...FRUGAL]);
        assert.equal(convert(limit).status, 0);
        assertRefusal(convert(limit + 1), message);
    });

test("nesting far past the limits is no harder to refuse", () => {
    for (const [message, , make] of EDGES.filter(([message]) => /nested/.test(message)))
        assertRefusal(run(["convert", file(make(30000)), ...FRUGAL]), message);
});

test("sizes that take a large file to reach", () => {
    const side = (digits) => run(["convert", file(`height: ${digits}\nAT\n`)]);
    assert.equal(side(10n ** 18n).status, 0);
    assertRefusal(
        side(10n ** 18n + 1n),
        "height must be a whole number from 1 to 1000000000000000000",
    );
    if (!SANITIZED)
        assertRefusal(
            run(["convert", file(`regex-crossword\nrows:\n/${"a".repeat(2 ** 26 + 1)}/`)]),
            "the clue is longer than 64 MB",
        );
});

test("what has no limit costs nothing for being large", () => {
    const repeats = file(clue("(((a?){1000000}){1000000}){99999999999999999999}"));
    assert.deepEqual(ask(["solve", repeats, ...FRUGAL]).solution, ["a"]);
    assert.equal(ask(["verify", repeats, file("a"), ...FRUGAL]).valid, true);
    const vast = file(board("1000000000x1000000000"));
    assert.equal(ask(["verify", vast, file("A+999999998"), ...FRUGAL]).valid, true);
    refused(
        ["solve", "-", ...FRUGAL],
        /:1:1: .* only 1; is the file cut/,
        "p cnf 1 9999999999\n1 0",
    );
    const endless = `"$0" solve --all "$1" | head -n 5000 | grep -c solved`;
    const open = file(crossword({ rows: "", columns: "", height: 1, width: 50 }));
    assert.ok(Number(spawnSync("sh", ["-c", endless, GADGETRY, open]).stdout) > 1000);
});

test("searches", () => {
    assertRefusal(
        run(["solve", file(board("20000x20000", "car: B 1 3 2 v")), ...FRUGAL]),
        "a board can be searched only if it has at most 268435456 cells",
    );
    const words = file("size: 5000x5000\nCAT\nDOG\n");
    assertRefusal(
        run(["solve", words, "--from", file("CAT 1 1 across\nDOG 3000 1 down"), ...FRUGAL]),
        "a partial grid may span 2000 cells, and have 31 groups",
    );
});

test("reductions", () => {
    const large = { height: 3000, width: 3000 };
    const sources = [
        [variables(5e7), "regex-crossword", "rush-hour", "cards", "crozzle"],
        [
            `p cnf 5000 5000\n${times(5000, (i) => `a ${i} 0\n`).join("")}${"1 2 0\n".repeat(5000)}`,
            "regex-game",
            "rush-hour",
        ],
        [crossword(large), "cnf"],
        [
            crossword({
                type: "regex-game",
                rows: "(a|bc)*d*",
                columns: "(e|fg)*",
                height: 1300,
                width: 1300,
            }),
            "qbf",
        ],
        [board("6x6", "car: B 1 3 2 v\nmax-moves: 1000000000"), "cnf"],
        ["size: 100000x100000\ngroups: 2\ngoal: 20\nCAT\nDOG\n", "cnf"],
    ];
    for (const [source, ...targets] of sources)
        for (const target of targets) {
            const done = run(["reduce", file(source), "--to", target, ...FRUGAL]);
            assertRefusal(done, "this would have about N");
            assert.match(done.err, /past the limit of \d+/);
        }
});

test("pictures and strategies", () => {
    const picture = "the picture would have N shapes, and the limit is 2000000";
    assertRefusal(
        run(["render", file(crossword({ height: 1500, width: 1500 })), ...FRUGAL]),
        picture,
    );
    const apart = file("CAT 1 1 across\nDOG 90000 90000 down");
    const words = file("size: 100000x100000\ngroups: 2\nCAT\nDOG\n");
    assertRefusal(run(["render", words, apart, ...FRUGAL]), picture);

    // Each way to choose leaves other clauses open, though the last move always wins.
    const clauses = times(30, (i) => `${i} 31 0\n`).join("");
    const game = file(`p cnf 31 30\na ${times(30, String).join(" ")} 0\ne 31 0\n${clauses}`);
    assert.equal(ask(["solve", game]).winner, 1);
    if (!SANITIZED)
        assertRefusal(
            run(["solve", game, "--strategy"]),
            "the strategy would have more than the limit of 1000000 moves",
        );
});

test("embedded solutions", { skip: SANITIZED }, () => {
    const embedded = (count) => {
        const universal = `a ${times(count, String).join(" ")} 0\ne ${count + 1} 0`;
        const source = file(`p cnf ${count + 1} 1\n${universal}\n${count + 1} 0\n`);
        return run(["embed", file(run(["reduce", source, "--to=rush-hour"]).out), "--memory=200"]);
    };
    assertRefusal(embedded(11), "the solution would have more than the limit of 100000000 moves");
    assertRefusal(
        embedded(13),
        "this would have about N changes of value, past the limit of 1000000",
    );
});

test("generating", () => {
    const sides = { "regex-crossword": 100, "regex-game": 30, "rush-hour": 1000, cards: 5000 };
    const usage = (args, message) =>
        assertRefusal(run([...args, ...FRUGAL]), message, /^gadgetry: /);
    for (const [type, side] of Object.entries(sides))
        usage(["generate", type, `--size=${side + 1}`], `takes a --size of up to ${side} a side`);
    usage(["generate", "cnf", "--variables=1000001"], "needs a whole number from 1 to 1000000");
    usage(["generate", "cnf", "--clauses=5000001"], "needs a whole number from 0 to 5000000");
    usage(["census", "--size=9"], "a census needs --size, with sides from 3 to 8");
});

test("each of many faults in a file has its own place", () => {
    const [count, puzzle] = [300, '{"type":"cnf","name":"é","clauses":0}'];
    const column = puzzle.indexOf("0") + 1;
    const places = (text) => ask(["convert", file(text)]).results.map((r) => [r.line, r.column]);
    assert.deepEqual(
        places(`${puzzle}\n`.repeat(count)),
        times(count, (i) => [i, column]),
    );
    assert.deepEqual(
        places(puzzle.repeat(count)),
        times(count, (i) => [1, (i - 1) * puzzle.length + column]),
    );
});

test("--size is held to the limit of the puzzle's own type", () => {
    const size = `--size=1x${2n * 10n ** 18n}`;
    refused(["solve", file("crozzle\nZOO\nZIP\n"), size], /Crozzle's --size may be up to/);
    refused(
        ["solve", file({ type: "regex-crossword", rows: "A*", columns: "A*" }), size],
        /past the limits of/,
    );
    refused(["generate", "rush-hour", size], /rush-hour takes a --size of up to/);
    refused(["generate", "cards", size], /cards takes a --size of up to/);
    refused(["census", size], /census/);
});
