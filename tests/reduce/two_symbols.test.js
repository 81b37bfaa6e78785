// The constructions of docs/proofs/two-symbols.md. games.test.js sends strategies through them.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { minimax, randomQbf } from "../oracles/formulas.js";
import { gameOf } from "../oracles/games.js";
import { checkPuzzleReduction, each, reduceAll } from "../oracles/reductions.js";
import { allTexts, randomPattern } from "../oracles/regexes.js";
import { ask, file, refused, run } from "../support/command.js";
import { Random, times } from "../support/random.js";

const HEAD = 5;
const game = (rows, columns) => ({ type: "regex-game", alphabet: "01", rows, columns });
const reduceOne = (source, option) => reduceAll([source], "regex-game", option, "--no-origin")[0];
const TINY = ["0", "1", "11"].flatMap((row) =>
    ["0", "1", "11"].map((column) => game([row], [column])),
);
const BUILT = reduceOne(TINY[1], "--two-symbols");

// Each player's heads as the command wrote them, with those of the opening first.
const HEADS = [BUILT.rows, BUILT.columns].map((clue) =>
    clue
        .split("|")
        .slice(0, -1)
        .map((line) => line.slice(0, HEAD)),
);
const written = (lines) =>
    lines
        .filter((_, turn) => (lines.length - turn) % 2)
        .map((line) => line[lines.length >> 1])
        .join("");
const legal = (heads, lines) =>
    [...new Set(heads[lines.length % 2])].filter((head) => head.startsWith(written(lines)));

// Every line of play from here in which the other player leaves the deviator stuck as soon as he
// can; or null if he cannot within the opening.
function refute(heads, deviator, lines) {
    if (lines.length === 2 * HEAD) return null;
    const ends = legal(heads, lines).map((head) => refute(heads, deviator, [...lines, head]));
    if (lines.length % 2 === deviator)
        return ends.includes(null) ? null : ends.length ? ends.flat() : [lines];
    return ends.filter(Boolean).sort((a, b) => a.flat().length - b.flat().length)[0] ?? null;
}

// The refutations of all the deviations from the opening; or null if it is not safe.
function refutations(heads) {
    const intended = times(2 * HEAD, (turn) => heads[turn % 2][turn >> 1]);
    const found = intended.flatMap((head, turn) => {
        const choices = legal(heads, intended.slice(0, turn));
        if (!choices.includes(head)) return [null];
        return choices
            .filter((other) => other !== head)
            .flatMap(
                (other) =>
                    refute(heads, turn % 2, [...intended.slice(0, turn), other])?.map((lines) => ({
                        turn,
                        lines,
                    })) ?? [null],
            );
    });
    const distinct = heads.map((list) => new Set(list).size);
    return found.includes(null) || `${distinct}` !== "8,7" ? null : found;
}

test("every deviation from the opening loses, as the proof's table says", () => {
    const rows = refutations(HEADS).map(
        ({ turn, lines }) =>
            `| ${turn % 2 ? "column" : "row"} ${(turn >> 1) + 1} | \`${lines.slice(turn).join(" ")}\` |`,
    );
    const page = fs.readFileSync("docs/proofs/two-symbols.md", "utf8");
    assert.deepEqual(page.match(/^\| (row|column) \d \| `.*/gm), rows);
});

test("each of those lines can be played in a real game, and leaves the deviator with no move", () => {
    for (const source of TINY) {
        const reduced = reduceOne(source, "--two-symbols");
        const rules = gameOf(reduced);
        const ended = refutations(HEADS).map(({ turn, lines }) => {
            const history = [];
            for (const [at, head] of lines.entries())
                history.push(
                    rules.moves(history).find((move) => move.startsWith(head.slice((at + 1) >> 1))),
                );
            assert.ok(!history.includes(undefined));
            assert.deepEqual([history.length % 2, rules.moves(history)], [turn % 2, []]);
            return { ...reduced, history: history.slice(0, turn + 1) };
        });
        assert.deepEqual(
            each("solve", ended).map(({ winner }) => winner),
            ended.map(({ history }) => 1 + (history.length % 2)),
        );
    }
});

// The construction for a game of one cell, from any opening block and heads.
function build(bits, { rows, columns }) {
    const [block, [first, other, simulated, counting, last]] = [0, 25].map((from) =>
        bits.slice(from, from + 25).match(/.{5}/g),
    );
    const opening = [
        block.map((row, i) => row + counting[i].repeat(2) + last[i]),
        times(
            HEAD,
            (i) => block.map((row) => row[i]).join("") + first[i] + other[i] + simulated[i],
        ),
    ];
    const clues = [
        [...opening[0], `${first}100`, `${other}111`, `${simulated}01(${rows})`, `${simulated}000`],
        [...opening[1], `${counting}110`, `${counting}011`, `${last}01(${columns})`, `${last}000`],
    ];
    return {
        heads: clues.map((lines) => lines.map((line) => line.slice(0, HEAD))),
        puzzle: { ...BUILT, rows: clues[0].join("|"), columns: clues[1].join("|") },
    };
}

test("the check of the opening notices any changed bit that lets the wrong player win", () => {
    const bits = [...HEADS[0], HEADS[1][5], HEADS[1][7]].join("");
    assert.deepEqual(build(bits, TINY[1]).puzzle, BUILT);
    const winners = TINY.map((source) => minimax(gameOf(source), []));
    let breaking = 0;
    for (let at = 0; at < bits.length; at++) {
        const changed = bits.slice(0, at) + (1 - bits[at]) + bits.slice(at + 1);
        const results = each(
            "solve",
            TINY.map((source) => build(changed, source).puzzle),
        );
        if (results.every(({ winner }, i) => winner === winners[i])) continue;
        breaking++;
        assert.equal(refutations(build(changed, TINY[0]).heads), null, `bit ${at}`);
    }
    assert.ok(breaking > bits.length / 2, `${breaking}`);
});

test("the clues have only the paper's signs, and allow the same words as before", () => {
    const random = new Random(2);
    const clues = [
        ..."0+1? [^0]{2,3}. (0?){9}1 (01){3,} 2|1* []* [] (?:0|1{0}){1,4} .{1000000000} (.{0,99999}){7}".split(
            " ",
        ),
        ...times(300, () => randomPattern(random, ["0", "1", ".", "[^0]", "2"], 3)),
    ].filter((clue) => clue && !/(?<!\[)\^|\$|\\|\(\?[^:]/.test(clue));
    assert.ok(clues.length > 100);
    const sources = clues.map((clue) =>
        game(
            [clue],
            times(4, () => ""),
        ),
    );
    reduceAll(sources, "regex-game", "--two-symbols").forEach(({ rows, columns }, i) => {
        assert.match(rows + columns, /^[01|()*]+$/);
        const [before, after] = [clues[i], rows].map((clue) => new RegExp(`^(?:${clue})$`));
        for (const word of allTexts(["0", "1"], 4))
            assert.equal(
                after.test(`01000001${word}`),
                before.test(word),
                `${clues[i]} on ${word}`,
            );
    });
});

test("one regex has no star, and serves both players", () => {
    const random = new Random(3);
    const formulas = times(300, () => randomQbf(random, 7, 8));
    const reduced = reduceAll(formulas, "regex-game", "--one-regex", "--no-origin");
    for (const { height, width, rows, columns, alphabet } of reduced) {
        assert.match(rows, /^[01|()]+$/);
        assert.deepEqual([columns, height, alphabet], [rows, width + 1, "01"]);
    }
    assert.deepEqual(
        each("solve", reduced).map(({ winner }) => winner),
        formulas.map((formula) => minimax(gameOf(formula), [])),
    );
    assert.deepEqual(
        reduceAll(formulas, "regex-game", "--one-regex", "--two-symbols", "--no-origin"),
        reduced,
    );
});

test("Colin wins every square game in which the rows and the columns have the same clues", () => {
    const random = new Random(4);
    const games = times(200, () => {
        const side = random.between(1, 4);
        const clues = times(
            side,
            () =>
                allTexts(["0", "1"], side)
                    .filter(() => random.chance(0.6))
                    .join("|") || "2",
        );
        return game(clues, clues);
    });
    assert.ok(each("solve", games).every(({ winner }) => winner === 2));
});

test("a crossword with one regex has d! solutions for each model", () => {
    const random = new Random(5);
    const formulas = times(200, () => {
        const variables = random.between(0, 4);
        const literal = () => random.between(1, variables) * random.pick([1, -1]);
        const clause = () => times(variables && random.between(1, 3), literal);
        return { type: "cnf", variables, clauses: times(random.between(1, 5), clause) };
    });
    const models = formulas.map(
        ({ variables, clauses }) =>
            allTexts(["0", "1"], variables).filter((values) =>
                clauses.every((clause) =>
                    clause.some(
                        (literal) => values[Math.abs(literal) - 1] === (literal > 0 ? "1" : "0"),
                    ),
                ),
            ).length,
    );
    const reduced = checkPuzzleReduction(
        formulas,
        models.map(Boolean),
        ["regex-crossword", "--one-regex"],
        [],
    );
    each("count", reduced).forEach(({ count }, i) => {
        const { height, width, rows, columns } = reduced[i];
        assert.ok(rows === columns && height !== width && /^[01|()]+$/.test(rows));
        assert.equal(Number(count), models[i] * [6, 24, 120][height - 4]);
    });
});

test("play and pictures follow the formula through the opening", () => {
    for (const option of ["--two-symbols", "--one-regex"]) {
        const reduced = file(
            run(["reduce", "examples/quantified.txt", "--to", "regex-game", option]).out,
        );
        const picture = run(["render", reduced, "--solved"]).out;
        for (const stage of ["the opening", "the counting rounds", "the simulated game"])
            assert.ok(picture.includes(`>${stage}</text>`), stage);
        assert.equal(picture.match(/class="letter"/g).length, 13 * 12);

        const { history } = reduceAll(
            [{ ...ask(["convert", "examples/quantified.txt"]).results[0], history: [1, -2] }],
            "regex-game",
            option,
        )[0];
        const { results } = ask(
            ["play", "examples/quantified.txt", "--via", "regex-game", option, "--as", "both"],
            history.join("\n") + "\n",
        );
        assert.deepEqual(
            results
                .slice(-3)
                .map(({ meaning }) => meaning.replace("For the formula that means", "")),
            [" nothing yet.", ": x1=true.", ": x1=true x2=false."],
        );
    }
});

test("what the variants cannot take is refused", () => {
    const to = ["--to", "regex-game"];
    for (const [source, options, pattern] of [
        [
            { ...TINY[0], alphabet: "012" },
            [...to, "--two-symbols"],
            /--two-symbols needs a game whose alphabet is 01/,
        ],
        [game(["0$"], ["0"]), [...to, "--two-symbols"], /row 1 has an anchor/],
        [
            game(["(".repeat(40) + "0" + "+)".repeat(40)], ["0"]),
            [...to, "--two-symbols"],
            /past the limit/,
        ],
        [
            TINY[0],
            [...to, "--one-regex"],
            /--one-regex is for qbf to regex-game, and cnf to regex-crossword/,
        ],
        [TINY[0], [...to, "--uniform", "--two-symbols"], /cannot be used together/],
        ["a & b", ["--to", "cards", "--one-regex"], /--one-regex is for/],
    ])
        refused(["reduce", file(source), ...options], pattern);
    refused(["solve", "examples/quantified.txt", "--one-regex"], /need --via/);
});
