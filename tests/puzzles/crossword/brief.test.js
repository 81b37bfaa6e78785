// Themes, hidden answers and kept clues, and the help that a setter or a solver then gets.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
    bruteForce,
    cluesOf,
    crossword,
    geometry,
    randomCrossword,
} from "../../oracles/crosswords.js";
import { ask, askEach, file, refused, run } from "../../support/command.js";
import { Random, times } from "../../support/random.js";
import { render, select } from "../../support/svg.js";

const THEME = ["MAPLE", "CEDAR", "ELM", "BIRCH", "ROWAN", "HAZEL", "YEW", "LARCH"];
const cluesIn = (puzzle) => geometry(puzzle).lines.flatMap((line) => cluesOf(puzzle, line));
const share = (list, passes) => list.filter(passes).length / list.length;
const no = (options, cause) => refused(["generate", "regex-crossword", ...options], cause);

// Puzzles that are checked to be unique and to need no search, each with its solution.
function generate(count, ...options) {
    const { results, exit, err } = ask([
        "generate",
        "regex-crossword",
        "--count",
        `${count}`,
        ...options,
    ]);
    assert.deepEqual([exit, results.length], [0, count], err);
    return askEach(["analyze"], results).map(([{ unique, deductions, solution }], i) => {
        assert.ok(unique && deductions.search === 0);
        return { puzzle: results[i], solution };
    });
}

test("clues are short, and many have one idea or a word of the theme", () => {
    const clues = generate(
        4,
        "--hexagon",
        "--size",
        "4",
        "--theme",
        file(THEME.join("\n")),
    ).flatMap(({ puzzle }) => cluesIn(puzzle));
    assert.ok(clues.join("").length < 13 * clues.length);
    assert.ok(share(clues, (clue) => THEME.some((word) => clue.includes(word))) > 0.25);
    assert.ok(share(clues, (clue) => /^(\[[^\]]*\]|\([^()]*\))[*+]$/.test(clue)) > 0.25);
});

test("a theme reads the same however it is typed", () => {
    const made = (text) => run(["generate", "regex-crossword", "--theme", file(text)]).out;
    const clean = made("CAFE\nTEA\nICECREAM\n");
    for (const text of [
        "\ufeffcafé\r\n\r\nTea\r\nice-cream",
        "Things to order\ncafe\u0301\ntea # hot\nicecream\n",
        '["cafe", "tea", "icecream"]',
        Buffer.from("\ufeff1. cafe; 2. tea; 3. icecream", "utf16le"),
    ])
        assert.equal(made(text), clean);
    const greek = generate(1, "--theme-words", "γατα ταγμα", "--alphabet", "ΑΓΤΜΟΝΕ")[0];
    assert.match(cluesIn(greek.puzzle).join(), /ΓΑΤΑ|ΤΑΓΜΑ/);
});

test("a hidden text is in the marked cells, and no clue shows a run of it or of a message", () => {
    for (const [option, text, ...options] of [
        ["--hide", "OPEN SESAME"],
        ["--hide", "cedar", "--hexagon", "--theme-words", THEME.join()],
        ["--message", "GOOD MORNING", "--theme-words", "GOOD MORN RING DOG"],
    ])
        for (const { puzzle, solution } of generate(6, option, text, ...options)) {
            const shown = cluesIn(puzzle)
                .join("|")
                .replaceAll("\\s", " ")
                .replace(/[()[\]^*+?]/g, "");
            for (let i = 0; i + 3 <= text.length; i++)
                assert.ok(!shown.includes(text.slice(i, i + 3)), shown);
            if (option !== "--hide") continue;
            const cells = [...solution.join("")];
            assert.equal(puzzle.marked.map((cell) => cells[cell]).join(""), text);
            assert.match(
                cells.filter((_, cell) => !puzzle.marked.includes(cell)).join(""),
                /^([A-Z]+|[a-z]+)$/,
            );
            const saved = file(run(["convert", file(puzzle), "--format", "text"]).out);
            assert.equal(ask(["solve", saved]).hidden_message, text);
            assert.equal(select(render([saved]), ".mark").length, text.length);
        }
    for (const [marked, cause] of [
        [[0, 0], /marked twice/],
        [[2], /cell 2 is marked/],
    ])
        refused(["solve", file(crossword({ rows: [".."], columns: ["", ""], marked }))], cause);
});

test("kept clues stay, and the rest are written", () => {
    const random = new Random(1);
    for (const { puzzle } of [
        ...generate(6, "--size", "4"),
        ...generate(3, "--hexagon", "--size", "3"),
    ]) {
        const draft = { ...structuredClone(puzzle), name: "Mine" };
        const { lines } = geometry(puzzle);
        const open = random.shuffled(lines).slice(0, random.between(1, lines.length));
        for (const { family, index } of open) draft[family][index] = "";
        const made = generate(1, "--from", file(draft))[0].puzzle;
        for (const { family, index } of open) {
            assert.ok(made[family][index]);
            made[family][index] = "";
        }
        assert.deepEqual(made, draft);
    }
    const shared = file(crossword({ height: 3, width: 4, rows: "(ab|c|1!)+", columns: "" }));
    const [{ puzzle, solution }] = generate(1, "--from", shared, "--hide", "c!");
    assert.equal(puzzle.rows, "(ab|c|1!)+");
    assert.equal(puzzle.marked.map((cell) => solution.join("")[cell]).join(""), "c!");
});

test("a brief that cannot be met is refused, with the reason", () => {
    const from = (rows, columns) => ["--from", file(crossword({ rows, columns }))];
    no(["--theme", file("oak\nдуб\n")], /:2:1: the word "дуб" is in another alphabet/);
    no(["--theme-words", "oak elm", "--alphabet", "012"], /no word .* alphabet can spell/);
    no(["--theme", file("# none\n")], /the theme has no word/);
    no(["--hide", "TOO LONG!", "--size", "3"], /too long to hide/);
    no(["--hide", "A", "--message", "B"], /cannot be used together/);
    no(["--hide", "ABC", "--alphabet", "AB"], /every character of the hidden text/);
    no(from(["A+", ""], ["", "B."]), /the kept clues clash: row 1 \/A\+\/, column 2 \/B\.\//);
    no([...from(["A+", ""], ["", ""]), "--message", "ABCD"], /do not allow the message: row 1/);
    no([...from(["A+", "B+"], ["", ""]), "--hide", "C"], /allow the hidden text/);
    no(from(["..", ""], ["..", ""]), /such as row 1, column 1/);
    no(["--from", "examples/traffic.txt"], /of type rush-hour/);
    no(["examples/square.txt"], /takes no file/);
});

const random = new Random(2);
const PUZZLES = times(300, () => randomCrossword(random));
const SOLUTIONS = PUZZLES.map(bruteForce);

function withClue(puzzle, { line, index, clue }, replacement) {
    const { lines, lengths } = geometry(puzzle);
    const changed = { ...puzzle, height: lengths.length, width: Math.max(...lengths) };
    for (const { family } of lines) changed[family] = [];
    for (const it of lines) {
        const clues = [...cluesOf(puzzle, it)];
        if (it.family.replace("_", "-").replace(/s$/, "") === line && it.index === index)
            clues[Math.max(clues.indexOf(clue), 0)] = replacement;
        changed[it.family][it.index] = clues;
    }
    return changed;
}

test("a repair leaves one of the solutions, and is missing only if no line can tell one apart", () => {
    const sizes = new Set();
    askEach(["analyze"], PUZZLES).forEach(([{ repair }], i) => {
        const [puzzle, grids] = [PUZZLES[i], SOLUTIONS[i]];
        assert.equal(repair === undefined, grids.length < 2);
        if (grids.length < 2 || grids.length > 40) return;
        const tellsOneApart = ({ cells }) => {
            const texts = grids.map((grid) => cells.map(([r, c]) => [...grid[r]][c]).join(""));
            return texts.some((text) => texts.indexOf(text) === texts.lastIndexOf(text));
        };
        assert.equal(
            repair !== null,
            geometry(puzzle).lines.some(tellsOneApart),
            JSON.stringify(puzzle),
        );
        sizes.add(repair?.size);
        if (!repair) return;
        assert.deepEqual(bruteForce(withClue(puzzle, repair, repair.new_clue)), [repair.solution]);
        assert.ok(grids.map(String).includes(String(repair.solution)));
    });
    assert.ok(sizes.has(1) && sizes.has(undefined) && sizes.size > 2);
    const decoy = crossword({ rows: ["[CAB]+", "(XY|ZW)"], columns: ["[AB]X", "C[YQ]"] });
    const { repair } = ask(["analyze", file(decoy)]);
    assert.deepEqual([repair.size, repair.new_clue.length], [1, repair.clue.length - 1]);
});

test("a walkthrough fills just the cells that all solutions share, each from its own clues", () => {
    askEach(["hint", "--walkthrough"], PUZZLES).forEach((steps, i) => {
        const grids = SOLUTIONS[i].map((grid) => grid.map((row) => [...row]));
        assert.deepEqual(
            steps.map(({ step }) => step),
            times(steps.length, (n) => n + 1),
        );
        if (!grids.length)
            return assert.deepEqual(
                steps.map(({ status }) => status),
                ["unsolvable"],
            );
        const shared = grids[0].flatMap((row, r) =>
            row.flatMap((letter, c) =>
                grids.every((grid) => grid[r][c] === letter) ? [`${r} ${c} ${letter}`] : [],
            ),
        );
        const filled = steps.filter(({ character }) => character);
        assert.deepEqual(
            filled.map(({ row, column, character }) => `${row} ${column} ${character}`).sort(),
            shared.sort(),
        );
        assert.deepEqual(steps.at(-1).solution, grids.length === 1 ? SOLUTIONS[i][0] : undefined);
    });
    const steps = ask(["hint", "examples/hexagon.txt", "--walkthrough"]).results;
    assert.ok(steps.every(({ clues, reasoning }) => clues.length && reasoning !== "search"));
});

test("after a wrong letter, a hint names it and the clues that clash", () => {
    for (const { puzzle, solution } of generate(12, "--size", "4", "--difficulty", "hard")) {
        const [row, column] = [random.between(0, 3), random.between(0, 3)];
        const grid = solution.map((line) =>
            [...line].map((letter) => (random.between(0, 3) ? null : letter)),
        );
        const character = random.pick(
            [...solution.join("")].filter((it) => it !== solution[row][column]),
        );
        grid[row][column] = character;
        const hint = ask(["hint", file(puzzle), file(grid)]);
        assert.deepEqual([hint.status, hint.wrong], ["unsolvable", [{ row, column, character }]]);
        assert.ok(
            hint.clues.length &&
                hint.message.startsWith(
                    `${character} in row ${row + 1}, column ${column + 1} is wrong`,
                ),
        );
    }
    const either = file(crossword({ rows: ["AB|CD"], columns: ["", ""] }));
    const { wrong, clashing } = ask(["hint", either, file([["A", "D"]])]);
    assert.deepEqual([wrong, clashing.map(({ character }) => character)], [undefined, ["A", "D"]]);
});
