// From CNF to every puzzle.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { ask, drive, file, refused, run } from "../support/command.js";
import { models, randomCnf, satisfies } from "../oracles/formulas.js";
import { Random, times } from "../support/random.js";
import {
    assertValid,
    checkPuzzleReduction,
    each,
    reduceAll,
    withoutOrigin,
} from "../oracles/reductions.js";

const EVERY_PUZZLE = [
    ["regex-crossword"],
    ["cards"],
    ["rush-hour"],
    ["rush-hour", "--circuit"],
    ["crozzle"],
];
const CASES = 200;
const cnf = (variables, ...clauses) => ({ type: "cnf", variables, clauses });
const DEGENERATE = [
    cnf(0),
    cnf(2),
    cnf(0, []),
    cnf(1, [1], []),
    cnf(2, [1, 1, 1]),
    cnf(1, [1, -1]),
    cnf(1, [1], [-1]),
];
const formulas = (seed, ...limits) => {
    const random = new Random(seed);
    return [...DEGENERATE, ...times(CASES, () => randomCnf(random, ...limits))];
};
const satisfiable = (list) => list.map((formula) => models(formula).length > 0);
const reduceOne = (source, ...options) => reduceAll([source], ...options, "--no-origin")[0];
const factorial = (n) => (n ? BigInt(n) * factorial(n - 1) : 1n);

test("regex crosswords keep the answer, and have d! solutions a model", () => {
    const sources = formulas(1, 5, 9);
    const reduced = checkPuzzleReduction(sources, satisfiable(sources), ["regex-crossword"]);
    each("count", reduced.map(withoutOrigin)).forEach(({ count }, i) => {
        const { variables, clauses } = sources[i];
        const padded = { clauses, variables: clauses.length ? variables : Math.max(variables, 1) };
        assert.equal(
            count,
            `${factorial(Math.max(clauses.length, 3)) * BigInt(models(padded).length)}`,
        );
    });
    const ordered = reduced.filter(({ height }, i) => height > 4 && satisfiable([sources[i]])[0]);
    assert.ok(
        drive(
            "crossword_driver",
            ordered
                .filter(({ height }) => height < 7)
                .slice(0, 10)
                .map(withoutOrigin),
        ).some(({ pooled }) => pooled === "yes"),
    );
});

test("cards keep the answer, and have two solutions a model", () => {
    const sources = formulas(2, 7);
    const reduced = checkPuzzleReduction(sources, satisfiable(sources), ["cards"]);
    each("count", reduced.map(withoutOrigin)).forEach(({ count }, i) =>
        assert.equal(count, `${2 * models(sources[i]).length}`),
    );
});

test("Rush Hour keeps the answer", () => {
    const sources = formulas(3, 4, 6);
    for (const { board } of checkPuzzleReduction(sources, satisfiable(sources), ["rush-hour"]))
        assert.doesNotMatch(board.join(""), /[^<>^v|T.-]|--/);
});

test("Crozzle keeps the answer, and splits long clauses", () => {
    const sources = formulas(4, 2, 2);
    checkPuzzleReduction(
        sources,
        satisfiable(sources),
        ["crozzle"],
        ["--threads", "1", "--time", "60"],
    );
    const random = new Random(5);
    const wide = times(CASES, () =>
        cnf(
            7,
            ...times(3, () =>
                times(random.between(3, 7), () => random.between(1, 7) * random.pick([1, -1])),
            ),
        ),
    );
    const reduced = reduceAll(wide, "crozzle");
    const grids = each(
        "embed",
        reduced,
        wide.map((formula) => ({ solution: random.pick(models(formula)) })),
    );
    assertValid(reduced, grids);
    assertValid(wide, each("lift", reduced, grids));
});

test("circuits keep the answer", () => {
    const random = new Random(6);
    const expression = (depth) =>
        (random.chance(0.3) ? "!" : "") +
        (depth
            ? `(${expression(depth - 1)} ${random.pick(["&", "&", "|", "xor", "->"])} ${expression(random.between(0, depth - 1))})`
            : random.pick(["a", "a", "b", "b", "c", "true"]));
    const sources = [
        ...DEGENERATE,
        ...times(CASES, () => ({ type: "cnf", expression: expression(random.between(0, 3)) })),
    ];
    const expected = each("count", sources).map(({ count }) => count !== "0");
    checkPuzzleReduction(sources, expected, ["rush-hour", "--circuit"]);
});

test("every model comes back as it went", () => {
    const formula = cnf(4, [1, -2, 3], [-1, 2], [3, -3], [2, 3, 4]);
    const solutions = models(formula).map((solution) => ({ solution }));
    for (const options of EVERY_PUZZLE) {
        const reduced = reduceAll(
            solutions.map(() => formula),
            ...options,
        );
        const lifted = each("lift", reduced, each("embed", reduced, solutions));
        assert.deepEqual(
            lifted.map(({ solution }) => ({ solution })),
            solutions,
        );
    }
});

test("lift takes solutions that embed would not make", () => {
    const formula = cnf(2, [1, 2], [-1, 2], [-1, -2]);
    for (const type of ["regex-crossword", "cards"]) {
        const reduced = file(reduceAll([formula], type)[0]);
        const { results } = ask(["solve", "--all", reduced]);
        assert.equal(results.length, type === "cards" ? 2 : 6);
        for (const { solution } of results)
            assert.deepEqual(ask(["lift", reduced, file({ solution })]).solution, [-1, 2]);
    }
    // The gate closes behind the target, and every variable goes back to false.
    const board = file(reduceAll([formula], "rush-hour")[0]);
    const { solution } = ask(["embed", board, file([-1, 2])]);
    const undone = solution
        .slice(0, -2)
        .reverse()
        .map((move) => move.replace(/[+-]/, (sign) => (sign === "+" ? "-" : "+")));
    const lifted = ask(["lift", board, file({ solution: [...solution, ...undone] })]);
    assert.ok(satisfies(formula.clauses, lifted.solution), lifted.message);
});

test("the constructions are exactly as published", () => {
    assert.deepEqual(reduceOne(cnf(2, [1, 2], [-1, 2], [-1, -2]), "regex-crossword"), {
        type: "regex-crossword",
        height: 4,
        width: 5,
        rows: "100(1(0|1)|(0|1)1)|010(0(0|1)|(0|1)1)|001(0(0|1)|(0|1)0)|1110*",
        columns: "10*10*|0(0*|1*)",
        alphabet: "01",
    });
    assert.equal(reduceOne(cnf(1, [1]), "regex-crossword").rows, "100(1)|010(1)|001(1)|1110*");
    assert.equal(
        reduceOne(cnf(1, [1], [-1]), "regex-crossword").rows,
        "100(1)|010(0)|001(0)|1110*",
    );

    const crozzle = reduceOne(cnf(2, [1, 2]), "crozzle");
    assert.deepEqual([crozzle.height, crozzle.width, crozzle.goal], [5, 7, 94]);
    assert.deepEqual(
        crozzle.words,
        "ADADA ADADE ADEDB ADEDC EDBDB EDBDC EDADADA BDEDADA BDCDEDA CDBDEDA CDCDEDA"
            .split(" ")
            .sort(),
    );
    assert.equal(
        ask(["solve", file({ ...reduceOne(cnf(1, [1], [-1]), "crozzle"), goal: undefined })]).score,
        78,
    );

    const { board } = reduceOne(cnf(2, [1, 2], [-1]), "rush-hour");
    assert.deepEqual(
        [board.length, board[0].length, board.join("").match(/[<^]|TT/g).length],
        [78, 91, 2895],
    );
    assert.match(
        createHash("sha256")
            .update(board.join("\n") + "\n")
            .digest("hex"),
        /^864f6619347d092e/,
    );
});

test("exclusive or, typed, goes through every puzzle", () => {
    const xor = file("A xor B");
    for (const options of EVERY_PUZZLE) {
        const { assignment, type, via } = ask(["solve", xor, "--via", ...options]);
        assert.deepEqual([assignment.A !== assignment.B, type, via], [true, "cnf", options[0]]);
        assert.equal(run(["solve", file("(A xor B) & !A & !B"), "--via", ...options]).status, 1);

        const reduced = file(run(["reduce", xor, "--explain", "--to", ...options]).out);
        const solution = run(["embed", reduced, file("A=false B=true")]).out;
        assert.equal(run(["verify", reduced, "-"], solution).status, 0);
        assert.equal(run(["lift", reduced, "-"], solution).out, "solved\n  A=false\n  B=true\n");
        assert.equal(
            run(["verify", xor, "-"], run(["solve", xor, "--via", ...options]).out).status,
            0,
        );
    }
});

test("auxiliary variables go along, and never show", () => {
    const formula = { type: "cnf", expression: "(a & b & c) | (d xor e xor !a)" };
    for (const type of ["regex-crossword", "cards", "rush-hour", "crozzle"]) {
        const reduced = reduceAll([formula], type);
        const [{ solution }] = each(
            "lift",
            reduced,
            each("embed", reduced, [{ solution: [1, -2, 3, 4, -5] }]),
        );
        assert.deepEqual(solution, [1, -2, 3, 4, -5]);
    }
});

test("explanations name every variable and clause, inside the puzzle's bounds", () => {
    const formula = cnf(3, [1, -2], [2, 3], [-3]);
    for (const type of ["regex-crossword", "cards", "rush-hour", "crozzle"]) {
        const [puzzle] = reduceAll([formula], type, "--explain");
        const [{ text, regions }] = puzzle.explanation;
        const height = puzzle.height ?? puzzle.board?.length ?? 3;
        const width = puzzle.width ?? puzzle.board?.[0].length ?? puzzle.cards.length;
        assert.ok(text.length >= 2);
        assert.deepEqual(
            regions.filter(({ kind }) => kind === "variable").map(({ variable }) => variable),
            [1, 2, 3],
        );
        assert.deepEqual(
            regions.filter(({ kind }) => kind === "clause").map(({ clause }) => clause),
            [0, 1, 2],
        );
        assert.ok(
            regions.every(
                (part) => part.row + part.height <= height && part.column + part.width <= width,
            ),
        );
        assert.equal(ask(["convert", file(puzzle)]).err, "");
    }
});

test("an invalid solution, or a changed puzzle, is refused with the reason", () => {
    const [cards] = reduceAll([cnf(2, [1, 2], [-1])], "cards");
    const wrong = ask(["embed", file(cards), file("1 2")]);
    assert.deepEqual(
        [wrong.exit, wrong.message],
        [1, "this is no solution of the cnf: clause 2, (-1), is false"],
    );
    assert.match(
        ask(["lift", file(cards), file("keep keep keep")]).message,
        /position 2 on the left is a hole/,
    );
    const solution = file("keep flip keep");
    refused(
        ["lift", file({ ...cards, cards: [...cards.cards, "oo/oo"] }), solution],
        /no longer matches its origin: "cards"/,
    );
    refused(
        ["lift", file({ ...cards, type: "card-game" }), solution],
        /no longer matches its origin/,
    );
    refused(["lift", file(withoutOrigin(cards)), solution], /has no origin/);
    for (const origin of [
        1,
        {},
        { steps: [{}] },
        { steps: [{ reduction: "cnf-to-cards", source: { clauses: 1 } }] },
    ])
        refused(["lift", file({ ...cards, origin }), solution], /origin/);
    refused(
        [
            "lift",
            file({ ...cards, origin: { steps: [{ reduction: "new", source: {} }] } }),
            solution,
        ],
        /this Gadgetry lacks/,
    );
    refused(["embed", file(cards)], /needs a SOLUTION/);
});

test("wrong requests, and outputs past the limit", () => {
    const small = file("a | b");
    refused(["reduce", small], /needs --to/);
    refused(["reduce", small, "--to", "cnf"], /already/);
    refused(["reduce", small, "--to", "card-game"], /--type qbf/);
    refused(["reduce", small, "--to", "cards", "--circuit"], /--circuit takes/);
    refused(["reduce", small, "--to", "cnf", "--circuit"], /--circuit takes/);
    refused(["reduce", file("forall a: a"), "--to", "rush-hour", "--circuit"], /--circuit takes/);
    refused(["reduce", small, "--to", "rush-hour", "--uniform"], /--uniform is for/);
    refused(["solve", small, "--via", "cards", "--all"], /--via finds one/);
    const large = file(cnf(20000, ...times(30000, (i) => [(i % 20000) + 1, -1])));
    for (const type of ["regex-crossword", "cards", "rush-hour", "crozzle"])
        refused(["reduce", large, "--to", type], /past the limit/);
    assert.equal(ask(["reduce", "--list"]).results.length, 29);
});

test("a clue never has more groups than JavaScript allows", () => {
    const random = new Random(7);
    const formula = cnf(150, ...times(80, () => times(3, () => random.between(1, 150))));
    const [puzzle] = reduceAll([formula], "regex-crossword");
    const { solution } = ask(["embed", file(puzzle), file(times(150, (i) => i + 1))]);
    const clue = new RegExp(`^(?:${puzzle.rows})$`);
    assert.ok(solution.every((row) => clue.test(row)));
});
