// Reductions between the games, and from a quantified formula to Rush Hour.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { ask, file, refused, run } from "../support/command.js";
import { minimax, outsideSolver, randomCards, randomQbf } from "../oracles/formulas.js";
import { checkVerdict, gameOf, randomRegexGame, withHistory } from "../oracles/games.js";
import { Random, times } from "../support/random.js";
import { assertValid, each, reduceAll, withoutOrigin } from "../oracles/reductions.js";

const CASES = 200;
const qbf = (quantifiers, ...clauses) => ({
    type: "qbf",
    variables: quantifiers.length,
    prefix: [...quantifiers].map((mark, i) => [mark, i + 1]),
    clauses,
});
const EXERCISE = qbf("eae", [1, 2, 1], [2, 3, 3], [-2, -3, -3]);
const DEGENERATE = [
    qbf(""),
    qbf("", []),
    qbf("a"),
    qbf("a", [1, -1]),
    qbf("ae", [2], []),
    qbf("ea", [2]),
    qbf("e", [1]),
    EXERCISE,
];
const winnerOf = (puzzle) => minimax(gameOf(puzzle), puzzle.history ?? []);
const reduceOne = (source, ...options) => reduceAll([source], ...options, "--no-origin")[0];

function formulas(seed, ...limits) {
    const random = new Random(seed);
    return [
        ...DEGENERATE,
        ...times(CASES, () => withHistory(random, randomQbf(random, ...limits))),
    ];
}

// The winner is kept, and moves and strategies travel both ways.
function checkGameReduction(sources, ...options) {
    const winners = sources.map(winnerOf);
    assert.equal(new Set(winners).size, 2);
    const reduced = reduceAll(sources, ...options);
    const bare = reduced.map(withoutOrigin);
    for (const whole of [[], ["--strategy"]]) {
        const results = each("solve", bare, null, ...whole);
        assert.deepEqual(
            results.map(({ winner }) => winner),
            winners,
        );
        each("lift", reduced, results).forEach((result, i) => checkVerdict(sources[i], result));
        const embedded = each("embed", reduced, each("solve", sources, null, ...whole));
        assert.equal(
            embedded.every(({ strategy }) => strategy),
            whole.length > 0,
        );
        assertValid(bare, embedded);
    }
    each("solve", sources, null, "--via", ...options).forEach((result, i) =>
        checkVerdict(sources[i], result),
    );
}

test("qbf to the card game", () => checkGameReduction(formulas(1, 6), "card-game"));
test("qbf to the regex game", () => checkGameReduction(formulas(2, 5, 4), "regex-game"));
test("qbf to the regex game with one clue a player", () =>
    checkGameReduction(formulas(3, 3, 3), "regex-game", "--uniform"));

test("qbf to the regex game over two symbols", () =>
    checkGameReduction(formulas(8, 4, 3), "regex-game", "--two-symbols"));
test("qbf to the regex game with one regex", () =>
    checkGameReduction(formulas(9, 4, 3), "regex-game", "--one-regex"));

function binaryGames(random) {
    const clue = (length) =>
        random.chance(0.2)
            ? random.pick(["", "0*", "[01]*1+", ".?(?:1|0{2,})*", "[^0]*|x", "(\\d0)*?"])
            : times(random.between(1, 2 ** length), () =>
                  times(length, () => random.pick(["0", "1", "(0|1)"])).join(""),
              ).join("|");
    const games = times(CASES, () => {
        const [height, width] = times(2, () => random.between(1, 3));
        return {
            rows: times(height, () => clue(width)),
            columns: times(width, () => clue(height)),
        };
    });
    games.push(
        { rows: ["0*", "0*", "1*"], columns: ["0*", "0*", "0*"] },
        { rows: ["0"], columns: ["1"] },
    );
    return games.map((game) => ({ type: "regex-game", alphabet: "01", ...game }));
}

test("any game over 0 and 1 gets one clue a player, with no third symbol", () => {
    const random = new Random(10);
    const games = binaryGames(random).map((game) => withHistory(random, game));
    checkGameReduction(games, "regex-game", "--two-symbols");
});

test("any game over 0 and 1 gets one clue a player", () => {
    checkGameReduction(binaryGames(new Random(4)), "regex-game", "--uniform");

    const game = { type: "regex-game", alphabet: "01", rows: ["0"], columns: ["0"] };
    for (const [change, pattern] of [
        [{ alphabet: "012" }, /alphabet is 01/],
        [{ rows: ["0|2"] }, /row 1 mentions 2/],
        [{ rows: [["0", "."]] }, /row 1 has several clues/],
        [{ history: ["0"] }, /no history/],
        ...["^0", "\\b0", "(?=0).", "(0)\\1|0"].map((bad) => [
            { columns: [bad] },
            /column 1 has an anchor/,
        ]),
    ])
        refused(
            ["reduce", file({ ...game, ...change }), "--to", "regex-game", "--uniform"],
            pattern,
        );
});

function checkExport(games) {
    for (const game of games.slice(0, CASES / 2))
        assert.equal(
            outsideSolver("depqbf", run(["reduce", file(game), "--to", "qbf"]).out).holds,
            winnerOf(game) === 1,
            JSON.stringify(game),
        );
}

test("the card game to qbf, and on to the regex game", () => {
    const random = new Random(5);
    const games = times(CASES, () => ({ type: "card-game", cards: randomCards(random, 6) }));
    checkExport(games);
    checkGameReduction(
        games.map((game) => withHistory(random, game)),
        "qbf",
    );
    checkGameReduction(
        games.slice(0, 30).map((game) => withHistory(random, game)),
        "regex-game",
    );
});

test("the regex game to qbf", () => {
    const random = new Random(6);
    const games = times(2 * CASES, () => randomRegexGame(random));
    checkExport(games);
    assert.deepEqual(
        each("solve", reduceAll(games, "qbf", "--no-origin")).map(({ winner }) => winner),
        games.map(winnerOf),
    );
    const small = games.filter(
        ({ height, width, alphabet }) => height * width * alphabet.length <= 12,
    );
    checkGameReduction(
        small.map((game) => withHistory(random, game)),
        "qbf",
    );
});

test("qbf to Rush Hour", () => {
    const sources = formulas(7, 4, 4);
    const winners = sources.map(winnerOf);
    const reduced = reduceAll(sources, "rush-hour");
    const results = each("solve", reduced.map(withoutOrigin), null, "--any");
    const embedded = each("embed", reduced);
    for (const list of [results, embedded]) {
        assert.deepEqual(
            list.map(({ status }) => (status === "solved" ? 1 : 2)),
            winners,
        );
        const won = (items) => items.filter((_, i) => winners[i] === 1);
        assertValid(won(reduced), won(list));
        each("lift", won(reduced), won(list), "--strategy").forEach((result, i) =>
            checkVerdict(won(sources)[i], result),
        );
    }
    each("solve", sources.slice(0, 60), null, "--via", "rush-hour", "--strategy").forEach(
        (result, i) => checkVerdict(sources[i], result),
    );
});

test("typed formulas, with auxiliary variables, go through the games", () => {
    const games = [
        "forall a b exists c forall d exists e (a & b & c) | (d xor e xor !a)",
        "exists a forall b c exists d forall e (a & b & c) | (d xor e xor !a)",
    ].map((expression) => ({ type: "qbf", expression }));
    for (const type of ["card-game", "regex-game"]) {
        const results = each("solve", games, null, "--via", type, "--strategy");
        assert.deepEqual(
            results.map(({ winner }) => winner),
            [1, 2],
        );
        assertValid(games, results);
        const reduced = reduceAll(games, type);
        assertValid(reduced, each("embed", reduced, results));
    }
    const board = reduceAll(games.slice(0, 1), "rush-hour");
    assertValid(games.slice(0, 1), each("lift", board, each("embed", board), "--strategy"));
});

test("the constructions are exactly as published", () => {
    const B = "(0|1)";
    const three = [`${B}*`, `${B}*`, `${B}*1${B}*`];
    const longer = (zeros, clauses) => [
        ...times(2, () => `${B}*${zeros}`),
        ...times(clauses, () => `${B}*1${B}*${zeros}`),
    ];
    for (const [formula, rows, columns] of [
        [qbf("eae", [2]), three, ["000|011|100|111", `${B}00|${B}10`]],
        [qbf("eae", [2, -2]), three, ["001|011|101|111", `${B}00|${B}10`]],
        [
            qbf("eae", [2, 3], [-2, -3]),
            longer("0", 2),
            ["0001|0110|1001|1110", `${B}001|${B}110`, "0*"],
        ],
        [
            qbf("eae", [1, 2], [-1, -2]),
            longer("0", 2),
            ["0001|0111|1011|1110", `${B}000|${B}100`, "0*"],
        ],
        [EXERCISE, longer("00", 3), ["00001|01110|10101|11110", `${B}0001|${B}1010`, "0*", "0*"]],
    ])
        assert.deepEqual(reduceOne(formula, "regex-game"), {
            type: "regex-game",
            rows,
            columns,
            alphabet: "01",
        });

    const bomb = "(0|1|100|00*10)2*";
    for (const [formula, side, rows, columns] of [
        [
            qbf("e", [1]),
            5,
            "210*|11110|01101|010(((0|1)*)0)|001(((0|1)*1(0|1)*)0)",
            `210*|11110|01101|010(00|11)|001(1*)|${bomb}`,
        ],
        [
            qbf("eae", [2]),
            7,
            "210*|1110100|0111010|0011001|0100(((0|1)*)0)|0010(((0|1)*)0)|0001(((0|1)*1(0|1)*)0)",
            `210*|1110100|0111010|0011001|0100(000|011|100|111)|0010((0|1)00|(0|1)10)|0001(1*)|${bomb}`,
        ],
        [
            qbf("eae", [2, 3], [-2, -3]),
            9,
            "210*|111001000|011100100|001110010|000110001|01000(((0|1)*0)0)|00100(((0|1)*0)0)|00010(((0|1)*1(0|1)*0)0)|00001(((0|1)*1(0|1)*0)0)",
            `210*|111001000|011100100|001110010|000110001|01000(0001|0110|1001|1110)|00100((0|1)001|(0|1)110)|00010(0*)|00001(1*)|${bomb}`,
        ],
    ])
        assert.deepEqual(reduceOne(formula, "regex-game", "--uniform"), {
            type: "regex-game",
            height: side,
            width: side,
            rows,
            columns,
            alphabet: "012",
        });

    const stack = reduceOne(EXERCISE, "card-game");
    assert.deepEqual(stack.cards, ["ooo/###", "ooo/ooo", "#oo/ooo", "##o/oo#", "o#o/oo#"]);
    assert.deepEqual(reduceOne(stack, "qbf").clauses, [
        [-1, 3, 4],
        [1, -3, -4],
        [-1, 4, 5],
        [1, -4, -5],
        [-1, -4, -5],
        [1, 4, 5],
    ]);
    assert.equal(
        ask(["count", file(reduceOne({ type: "cnf", clauses: EXERCISE.clauses }, "cards"))]).count,
        "6",
    );

    const slots = {
        type: "qbf",
        prefix: [
            ["a", 2, 5],
            ["e", 1, 3],
        ],
        clauses: [[4]],
    };
    const { regions } = reduceAll([slots], "regex-game", "--explain")[0].explanation[0];
    assert.deepEqual(
        regions.slice(0, 7).map(({ variable }) => variable ?? 0),
        [4, 2, 0, 5, 1, 0, 3],
    );

    const pairs = (count) =>
        qbf(
            "ae".repeat(count),
            ...times(count, (i) => [
                [2 * i + 1, -2 * i - 2],
                [-2 * i - 1, 2 * i + 2],
            ]).flat(),
        );
    const { board } = reduceOne(pairs(1), "rush-hour");
    assert.match(
        createHash("sha256")
            .update(board.join("\n") + "\n")
            .digest("hex"),
        /^8d8bc33ed29d2642/,
    );
    const lengths = each("embed", reduceAll([1, 2, 3, 4].map(pairs), "rush-hour")).map(
        ({ solution }) => solution.length,
    );
    assert.deepEqual(lengths, [1105, 10391, 59395, 279367]);
});

test("the exercise's formula goes through cards, every regex game and Rush Hour", () => {
    for (const options of [
        ["card-game"],
        ["regex-game"],
        ["regex-game", "--uniform"],
        ["regex-game", "--two-symbols"],
        ["regex-game", "--one-regex"],
        ["rush-hour"],
    ]) {
        const { out } = run([
            "solve",
            "examples/quantified.txt",
            "--strategy",
            "--via",
            ...options,
        ]);
        assert.match(
            run(["verify", "examples/quantified.txt", "-"], out).out,
            /player 1 \(exists\) wins against every reply/,
        );
    }
});

test("playing through a reduction says what the moves mean", () => {
    const meanings = (formula, lines, ...options) =>
        ask(["play", formula, "--via", ...options], lines.join("\n") + "\n").results.map(
            ({ meaning }) => meaning.replace("For the formula that means", ""),
        );
    assert.deepEqual(
        meanings(
            "examples/quantified.txt",
            ["flip", "keep", "flip", "keep"],
            "card-game",
            "--as",
            "both",
        ),
        [" nothing yet.", " nothing yet.", " nothing yet.", ": x1=true.", ": x1=true x2=false."],
    );
    assert.equal(
        meanings("examples/quantified.txt", ["1000"], "regex-game", "--as", "both")[1],
        ": x1=true.",
    );
    assert.equal(
        meanings("examples/quantified.txt", [], "rush-hour")[0],
        ": x1=false x2=false x3=false.",
    );
    const xor = file("a xor b");
    assert.equal(meanings(xor, ["flip keep"], "cards")[1], ": a=false.");
    assert.equal(meanings(xor, ["2 5 1"], "regex-crossword")[1], ": b=true.");
    assert.equal(meanings(xor, ["EDBDCDC 1 1 down"], "crozzle")[1], ": a=true.");
    const saved = file("");
    run(["play", xor, "--via", "cards", "-o", saved], "keep keep\n");
    assert.match(run(["play", saved]).out, /means: a=true\./);
});
