// Formats, solutions as people write them, and messages about broken input.
import assert from "node:assert/strict";
import test from "node:test";

import { ask, askEach, file, jsonLines, parseLines, refused, run } from "../../support/command.js";
import { crossword, randomCrossword } from "../../oracles/crosswords.js";
import { Random, times } from "../../support/random.js";

const TEXT = `regex-crossword
name: Café
rows:
  /é ?B/ /.{3}/   # two clues
  /[/#]+x/
columns:
  /.#/
  / \\//
  //
`;
const SOLUTION = ["é B", "#/x"];
const puzzle = file(TEXT);

test("the text form, however it was saved", () => {
    const variants = [
        TEXT,
        "\ufeff" + TEXT,
        TEXT.replaceAll("\n", "\r\n"),
        TEXT.replaceAll("\n", "\r"),
        TEXT.replaceAll("\n", " \t\n\n"),
        TEXT.trimEnd(),
        "```\n" + TEXT + "```\n",
        "```json\n" + run(["convert", puzzle]).out + "```\n",
        "My puzzle, week 3\n\n" + TEXT,
        TEXT.replace("regex-crossword", "Regex Crossword").replace("rows:", "ROWS"),
        Buffer.from(TEXT, "latin1"),
        Buffer.from(TEXT, "utf16le"),
        Buffer.from("\ufeff" + TEXT, "utf16le"),
        Buffer.from("\ufeff" + TEXT, "utf16le").swap16(),
    ];
    for (const variant of variants) {
        const { name, solution, unique } = ask(["solve", "--unique", file(variant)]);
        assert.deepEqual([name, solution, unique], ["Café", SOLUTION, true], `${variant}`);
    }
});

test("conversion keeps the solutions", () => {
    const random = new Random(5);
    const puzzles = times(300, () => randomCrossword(random));
    const counts = askEach(["count"], puzzles).map(([result]) => result.count);
    const text = run(["convert", "-", "--format", "text"], jsonLines(puzzles)).out;
    const json = run(["convert", "-", "--format", "json"], text).out;
    assert.deepEqual(
        askEach(["count"], parseLines(json)).map(([result]) => result.count),
        counts,
    );

    for (const format of ["site", "jimbly", "trux"]) {
        const held = puzzles.slice(0, format === "jimbly" ? 300 : 40).filter((one, i) => {
            if (format === "jimbly" && !one.up_right) return false;
            const single = format === "jimbly" ? withOneClueALine(one) : one;
            const written = run(["convert", file(single), "--format", format]);
            if (written.status !== 0)
                return assert.match(written.err, /format (holds|cannot hold)/);
            const expected = single === one ? counts[i] : ask(["count", file(single)]).count;
            assert.equal(
                ask(["count", "-", "--alphabet", one.alphabet], written.out).count,
                expected,
            );
            return true;
        });
        assert.ok(held.length > 1, format);
    }
});

function withOneClueALine(one) {
    const first = (lines) => (Array.isArray(lines) ? lines.map((clues) => clues[0] ?? "") : lines);
    return Object.fromEntries(Object.entries(one).map(([key, value]) => [key, first(value)]));
}

test("conversion keeps the name, meta and awkward characters", () => {
    const awkward = crossword({
        name: ' "x"\n',
        rows: ["a/\n", "\\\t[/]\\\\"],
        columns: ["", "", ""],
        alphabet: " a/\n\t\\",
        meta: { by: [1, null] },
    });
    const text = run(["convert", file(awkward), "--format", "text"]).out;
    const back = JSON.parse(run(["convert", "-"], text).out);
    assert.deepEqual({ ...back, rows: awkward.rows }, awkward);
    assert.deepEqual(ask(["solve", file(back)]).solution, ["a/\n", "\t/\\"]);
});

test("hexagons in each outside format", () => {
    const lines = { rows: ["AB", "CDE", "FG"], x: ["AC", "BDF", "EG"], z: ["CF", "ADG", "BE"] };
    const reversed = (clues) => clues.map((clue) => [...clue].reverse().join(""));
    const trux = [...lines.rows, ...reversed(lines.z), ...[...lines.x].reverse()];
    const forms = [
        {
            hexagonal: true,
            patternsY: lines.rows,
            patternsX: lines.x,
            patternsZ: reversed(lines.z),
        },
        { size: 3, y: lines.rows, x: reversed(lines.x), z: lines.z },
        `shape = hexagonal\nnum_regexes_per_line = 1\n'${trux.join("'\n'")}'\n`,
    ];
    for (const form of forms)
        assert.equal(run(["solve", file(form)]).out, "solved\n   A B\n  C D E\n   F G\n");
    const scrambled = { ...forms[0], solutionMap: [6, 0, 1, 2, 3, 4, 5] };
    const pack = file([{ name: "pack", puzzles: [forms[0], scrambled] }]);
    assert.equal(ask(["solve", pack, "--index", "1"]).hidden_message, "BCDEFGA");
});

test("the default alphabet has what the clues write, and no more", () => {
    const count = (clue) => ask(["count", file(crossword({ rows: [clue], columns: [""] }))]).count;
    const clues = [".", "\\s", "[^]|\\t", "[à-ÿ]", "\\u00e9|\\xe8", "😀|\\uD83D\\uDE0E"];
    assert.deepEqual(clues.map(count), ["95", "1", "96", "2", "2", "2"]);
});

test("whatever solve prints is a solution", () => {
    const random = new Random(6);
    const characters = [...' ␣·#{["\\u\t\n\u00a0\u0301.語😀A,'];
    const escape = (c) =>
        c.replace(/[^]/g, (u) => `\\u${u.charCodeAt(0).toString(16).padStart(4, "0")}`);
    for (let round = 0; round < 40; round++) {
        const width = random.between(1, 6);
        const rows = times(random.between(1, 3), () => times(width, () => random.pick(characters)));
        const clues = rows.map((row) => row.map(escape).join(""));
        const one = file(crossword({ name: "a", rows: clues, columns: "", width }));
        for (const form of [[], ["--json"]])
            assert.equal(
                run(["verify", one, "-"], run(["solve", one, ...form]).out).out,
                "a: valid\n",
            );
    }
    const several = file(crossword({ rows: ["A|B", "C|D"], columns: [".."] }));
    for (const form of [[], ["--json"]]) {
        const printed = run(["solve", several, "--all", ...form]).out;
        assert.equal(ask(["verify", several, "-"], printed).valid, true);
        const spoilt = printed.replace(/D(?![^]*D)/, "E");
        const { exit, results } = ask(["verify", several, "-"], spoilt);
        assert.equal(exit, 1);
        assert.match(
            results.find(({ valid }) => !valid).message,
            form.length ? /^row 2/ : /^in solution \d, row 2/,
        );
    }
});

test("solutions as people type them", () => {
    const typed = [
        "é B\n#/x",
        "  é B  \r\n\r\n  #/x  \r\n",
        "é␣B\n#/x\n",
        "é ␣ B\n# / x\n",
        "My answer\né B\n#/x\n",
        JSON.stringify(SOLUTION),
        JSON.stringify({ solution: SOLUTION.map((row) => [...row]) }, null, 2),
    ];
    for (const text of typed) assert.equal(ask(["verify", puzzle, "-"], text).valid, true, text);
    const spaces = file(crossword({ rows: ["  ", "A "], columns: ["", ""] }));
    assert.equal(ask(["verify", spaces, "-"], "  \nA \n").valid, true);
});

test("an invalid solution is told its first fault", () => {
    const faults = [
        [["é B"], "the grid has 1 row, and needs 2"],
        [["é B", "#/"], "row 2 has 2 cells, and needs 3"],
        [["é B", "#/ñ"], "row 2, column 3 holds ñ, which is not in the alphabet"],
        [["é C", "#/x"], 'row 1 reads "é␣C", which does not match /é ?B/'],
        [["é B", "//x"], 'column 1 reads "é/", which does not match /.#/'],
        [["é B", ["#", null, "x"]], "row 2, column 2 is empty"],
    ];
    for (const [solution, expected] of faults) {
        const { status, valid, message, exit } = ask(["verify", puzzle, file({ solution })]);
        assert.deepEqual([status, valid, message, exit], ["invalid", false, expected, 1]);
    }
    assert.equal(ask(["verify", puzzle, "-"], "é B\n#/x\n#/x\n").exit, 1);
    refused(["verify", puzzle, "-"], /-:1:11: this result has no solution/, '{"status":"unknown"}');
});

test("partial grids as text", () => {
    assert.equal(ask(["hint", puzzle, "-"], "é B\n._x\n").character, "#");
    const broken = ask(["hint", puzzle, "-"], "A..\n...\n");
    assert.deepEqual([broken.exit, broken.clues], [1, [{ line: "row", index: 0, clue: "é ?B" }]]);
    const dotted = file(crossword({ rows: ["\\.A"], columns: ["", ""] }));
    refused(["hint", dotted, "-"], /-:1:1: this \. could be an empty cell/, "..");
    assert.equal(ask(["hint", dotted, "-"], "._").character, "A");
});

test("broken input names its place and cause", () => {
    const json = (members) => JSON.stringify(crossword(members), null, 1);
    const text = (body) => `regex-crossword\n${body}`;
    const trux = "shape = rectangular\nnum_rows = 1\nnum_cols = 1\nnum_regexes_per_row = 1\n";
    const cases = [
        [text("rows:\n /A/\n /é(B/"), /^-:4:4: row 2, at character 2 of the clue .*never closed/],
        [text("every row: /A**/"), /^-:2:15: every row, at character 3 .*nothing to repeat/],
        [text("rows:\n /[A/"), /^-:3:3: .*this \[ is never closed/],
        [text("rows:\n A+"), /^-:3:2: write a clue between slashes/],
        [text("rows:\n /A/i"), /^-:3:5: .*no flags/],
        [text("rows:\n /A/"), /^-:1:1: there are no column clues/],
        [text("columns:\n //\nup-left:"), /^-:4:1: .*not both/],
        [text("version: 2"), /^-:2:10: .*version 2/],
        [
            json({ rows: ["A"], columns: ['\\d"[z-a]'] }),
            /^-:7:10: column 1, at character 5 .*order/,
        ],
        [json({ rows: [3], columns: ["A"] }), /^-:4:3: a clue must be a string/],
        [json({ Rows: ["A"] }), /must be spelled "rows"/],
        [json({ rows: ["A"], columns: ["A"], height: 2 }), /the height is 2, but/],
        [json({ rows: ["A"], columns: ["A"], alphabet: "" }), /the alphabet is empty/],
        [json({ rows: "A", columns: "A" }), /has no size/],
        [json({ rows: ["", ""], down_left: ["", ""], up_left: ["", ""] }), /odd number of rows/],
        [json({ rows: "A", columns: "A", height: 1e9, width: 1 }), /from 1 to 10000/],
        [json({ rows: "A", columns: "A", height: 1e4, width: 1e4 }), /past the limits/],
        [json({ rows: ["(".repeat(1e5)], columns: [""] }), /nested more than 250|more than 32767/],
        [json({ rows: ["(?:".repeat(1e5)], columns: [""] }), /nested more than 250/],
        ['{"type":"regex-crossword",\n"rows":["\\d"]}', /^-:2:\d+: broken JSON.*backslash twice/],
        ["[".repeat(1e5), /broken JSON/],
        [trux + "'A'", /num_regexes_per_col is missing/],
        [trux + "num_regexes_per_col = 1\n'A'", /^-:6:1: .*call for 2 clues/],
        [trux + "num_regexes_per_col = 1\n'A'\n'B)'", /^-:7:3: column 1, .*closes nothing/],
    ];
    for (const [input, pattern] of cases) refused(["solve", "-"], pattern, input);
});
