// Formulas and cards, for one player.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, askEach, file, jsonLines, refused, run } from "../../support/command.js";
import {
    assignments,
    models,
    randomCards,
    randomCnf,
    satisfies,
    stacks,
} from "../../oracles/formulas.js";
import { Random, times } from "../../support/random.js";

const sorted = (solutions) => solutions.map(String).sort();

function checkAgainst(puzzles, expected) {
    const all = askEach(["solve", "--all"], puzzles);
    const counts = askEach(["count"], puzzles);
    const limited = askEach(["count", "--limit", "3"], puzzles);
    askEach(["solve", "--unique"], puzzles).forEach(([result], i) => {
        const { length } = expected[i];
        const where = JSON.stringify(puzzles[i]);
        assert.equal(result.status, length ? "solved" : "unsolvable", where);
        assert.equal(result.unique, length ? length === 1 : undefined, where);
        assert.equal(counts[i][0].count, `${length}`, where);
        assert.equal(limited[i][0].count, `${Math.min(length, 3)}`, where);
        if (length)
            assert.deepEqual(sorted(all[i].map((one) => one.solution)), sorted(expected[i]));
    });
}

test("CNF agrees with the truth table", () => {
    const random = new Random(1);
    const formulas = times(500, () => randomCnf(random, 8));
    checkAgainst(formulas, formulas.map(models));
});

test("cards agree with trying every stack", () => {
    const random = new Random(2);
    const puzzles = times(400, () => ({ type: "cards", cards: randomCards(random, 7) }));
    checkAgainst(
        puzzles,
        puzzles.map(({ cards }) => stacks(cards)),
    );
});

test("counting large formulas agrees with listing", () => {
    const random = new Random(3);
    const formulas = times(30, () => ({
        type: "cnf",
        variables: 40,
        clauses: times(random.between(150, 175), () =>
            times(3, () => random.between(1, 40) * random.pick([1, -1])),
        ),
    }));
    const listed = askEach(["solve", "--all"], formulas);
    askEach(["count"], formulas).forEach(([{ count }], i) =>
        assert.equal(count, `${listed[i].filter((result) => result.solution).length}`),
    );
});

test("counts may be huge", () => {
    const chain = times(999, (i) => [i + 1, i + 2]);
    let [count, before] = [2n, 1n];
    for (let i = 1; i < 1000; i++) [count, before] = [count + before, count];
    assert.equal(
        ask(["count", file({ type: "cnf", variables: 1100, clauses: chain })]).count,
        `${count << 100n}`,
    );
});

const OPERATORS = [
    [["&", "&&", "∧", "AND", "/\\"], (a, b) => a && b],
    [["|", "||", "∨", "or", "+"], (a, b) => a || b],
    [["xor", "⊕"], (a, b) => a !== b],
    [["->", "=>", "→", "implies"], (a, b) => !a || b],
    [["<-"], (a, b) => a || !b],
    [["<->", "↔", "iff"], (a, b) => a === b],
    [["nand"], (a, b) => !(a && b)],
];

function randomExpression(random, depth) {
    if (random.chance(0.03))
        return random.pick([
            ["true", () => true],
            ["0", () => false],
        ]);
    if (depth === 0) {
        const name = random.pick(["a", "B", "rain", "x_1", "ü", "p₂"]);
        return [name, (values) => values[name]];
    }
    const [left, first] = randomExpression(random, random.between(0, depth - 1));
    if (random.chance(0.2))
        return [`${random.pick(["!", "~", "¬", "NOT "])}${left}`, (values) => !first(values)];
    const [right, second] = randomExpression(random, depth - 1);
    const [signs, apply] = random.pick(OPERATORS);
    return [
        `(${left} ${random.pick(signs)} ${right})`,
        (values) => apply(first(values), second(values)),
    ];
}

test("typed formulas mean what they say, and auxiliary variables never show", () => {
    const random = new Random(4);
    const cases = times(400, () => randomExpression(random, random.between(1, 7)));
    const puzzles = cases.map(([expression]) => ({ type: "cnf", expression }));
    const counts = askEach(["count"], puzzles);
    const all = askEach(["solve", "--all"], puzzles);
    const games = [];
    cases.forEach(([text, holds], i) => {
        const names = [...new Set(text.match(/\b(a|B|rain|x_1)\b|ü|p₂/g))];
        const valuesOf = (literals) =>
            Object.fromEntries(names.map((name, at) => [name, literals[at] > 0]));
        const expected = assignments(names.length).filter((literals) => holds(valuesOf(literals)));
        assert.equal(counts[i][0].count, `${expected.length}`, text);
        const found = all[i].filter((result) => result.solution);
        assert.deepEqual(sorted(found.map((result) => result.solution)), sorted(expected), text);
        for (const result of found)
            assert.deepEqual(result.assignment ?? {}, valuesOf(result.solution));

        const universal = names.map(() => random.chance(0.4));
        const isTrue = (literals) =>
            literals.length === names.length
                ? holds(valuesOf(literals))
                : [1, -1][universal[literals.length] ? "every" : "some"]((sign) =>
                      isTrue([...literals, sign]),
                  );
        const prefix = names
            .map((name, at) => `${universal[at] ? "forall" : "∃"} ${name} `)
            .join("");
        games.push({ type: "qbf", expression: prefix + text, meta: isTrue([]) ? 1 : 2 });
    });
    askEach(["solve", "--strategy"], games).forEach(([{ winner }], i) =>
        assert.equal(winner, games[i].meta, games[i].expression),
    );
});

test("operators bind as in a textbook", () => {
    for (const [loose, bracketed] of [
        ["a | b & !c", "a | (b & (!c))"],
        ["a -> b -> c", "a -> (b -> c)"],
        ["a <-> b -> c | d xor e", "a <-> (b -> (c | (d xor e)))"],
        ["a <-> b <-> c", "(a <-> b) <-> c"],
        ["a v b'", "a | !b"],
    ])
        assert.equal(ask(["count", file(`(${loose}) xor (${bracketed})`)]).count, "0", loose);
});

test("files are recognised, and read as people write them", () => {
    for (const [text, type, answer, name] of [
        ["(a & !b) | (!a & b)", "cnf", "2"],
        ["Homework 3\n\nA xor B\n", "cnf", "2"],
        ["Exercise 2:\n(a | b) &\n(c | d)  # two clauses\n", "cnf", "9"],
        ["cnf\nname: One\na", "cnf", "1"],
        ["a", "cnf", "1", "one.cnf"],
        ["c x\np  cnf 3  2 \n 1 -2\n 0\n2 3 0\n%\n0\n\n", "cnf", "4"],
        ["A title\nP CNF 2 1\r\n1 2", "cnf", "3"],
        ["#oo/ooo, o##/###\n# a comment\n", "cards", "2"],
        ["My cards\nXO / OO\nOX / XX\n", "cards", "2"],
        ["p cnf 2 2\na 1 0\ne 2 0\n1 -2 0\n-1 2 0\n", "qbf", 1],
        ["p cnf 1 1\n1 0\n", "qbf", 1, "plain.qdimacs"],
        ["exists x1 forall x2 x1 <-> x2", "qbf", 2],
        ["forall x, y exists z. z <-> x & y", "qbf", 1],
        ["(∀x)(∃y)(x ⊕ y)", "qbf", 1],
        ["∀x (∃y (x ⊕ y))", "qbf", 1],
        ["forall x\nx | y", "qbf", 1],
    ]) {
        const result = ask([type === "qbf" ? "solve" : "count", file(text, name)]);
        assert.deepEqual([result.type, result.count ?? result.winner], [type, answer], text);
    }
    assert.deepEqual(ask(["solve", file("x2 & !x1")]).solution, [-1, 2]);
    assert.equal(ask(["count", file("CAT\nAND\nDOG\nTOAD\n")]).type, "crozzle");
    assert.equal(ask(["count", file("<->.\nTT..\n")]).type, "rush-hour");
});

test("bad formulas and cards name the place and the cause", () => {
    for (const [text, pattern] of [
        ["(a & b", /:1:1: this bracket is never closed/],
        ["a & b)", /:1:6: this bracket was never opened/],
        ["a &\n| b", /:2:1: expected a variable or a bracket, not "\|"/],
        ["a & b |", /:1:8: the formula ends/],
        ["(a ^ b) & c", /:1:4: \^ means AND to some/],
        ["a & b\nc | d", /:2:1: expected an operator/],
        ["∃x ∀x x", /:1:5: the variable x is quantified twice/],
        ["a & forall b (a | b)", /:1:5: quantifiers must all come first/],
        ["(exists a a) & b", /:1:2: a quantifier must govern/],
        ["a & " + "(".repeat(2000), /nested past the limit/],
        ["p cnf 2 1\n1 x 0\n", /:2:3: expected a literal/],
        ["p cnf 2 3\n1 0\n", /:1:1: the header states 3 clauses, but there is only 1/],
        ["p cnf 2\n", /:1:1: the header must be/],
        ["p cnf 2 1\ne 1 0\na 2 1 0\n1 0\n", /:3:5: the variable 1 is quantified twice/],
        ["p cnf 99999999999 0\n", /:1:7: the limit is/],
        ['{"type":"cnf","variables":1,"clauses":[[2]]}', /:1:41: there is no variable 2/],
        ['{"type":"qbf","prefix":[["a",1],["e",1]],"clauses":[]}', /:1:38: .* quantified twice/],
        ['{"type":"cnf","expression":"a & & b"}', /:1:33: expected a variable/],
        ["cards\n#o/oo\n#oo/ooo\n", /:3:1: cards must have equal height, but card 2 has 3/],
        ["cards\n#o/o\n", /:2:1: card 1 has columns of unequal height/],
        ["cards\n#o/oo\n#q/oo\n", /:3:2: card 2: a position is # for solid/],
        ["cards\n#o/oo\n#ooo\n", /:3:1: card 2: write its left column/],
    ])
        refused(["solve", file(text)], pattern);
    refused(["solve", "-", "--type", "cnf"], /its type is qbf/, "p cnf 1 1\na 1 0\n1 0\n");
});

test("verify takes what solve and other solvers print, and names the fault", () => {
    for (const puzzle of [
        "examples/formula.txt",
        "examples/cards.txt",
        file("p cnf 3 2\n1 2 0\n-1 0\n"),
    ])
        for (const options of [[], ["--json"], ["--all"], ["--all", "--unique", "--json"]])
            assert.equal(
                run(["verify", puzzle, "-"], run(["solve", puzzle, ...options]).out).status,
                0,
            );
    const cnf = file("p cnf 3 2\n1 2 0\n-1 0\n");
    const typed = file("c & !v");
    const cards = file("#o/oo #o/oo o#/o#");
    for (const [puzzle, solution, message] of [
        [cnf, "c by a solver\ns SATISFIABLE\nv -1 2\nv 3 0\n"],
        [cnf, "SAT\n-1 2 0"],
        [cnf, "[false, true, true]"],
        [cnf, "1 2 3", "clause 2, (-1), is false"],
        [cnf, "-1 3", "variable 2 has no value"],
        [cnf, "-1 2 1", "variable 1 is given both values"],
        [cnf, "-1 2 4", 'there is no variable "4"'],
        [typed, "c = 1\nv = FALSE"],
        [typed, "c !v"],
        [typed, { solution: { c: true, v: false } }],
        [typed, "c=true v=true", "clause 2, (!v), is false"],
        [cards, "K, F, K"],
        [cards, "keep keep keep", "position 1 on the right is a hole on every card"],
        [cards, "keep flip", "card 3 is neither kept nor flipped"],
        [cards, "keep flip keep keep", "there are only 3 cards"],
    ]) {
        const result = ask(["verify", puzzle, file(solution)]);
        assert.deepEqual([result.valid, result.message], [!message, message], `${solution}`);
    }
    refused(["verify", cards, file("keep flop keep")], /:1:6: expected keep or flip/);
    refused(["verify", cnf, file("s UNSATISFIABLE")], /has no solution/);
});

test("hints are forced when they say so, and lead to a solution", () => {
    const random = new Random(5);
    const formulas = times(300, () => randomCnf(random, 6, 9));
    const partials = formulas.map(({ variables }) =>
        times(variables, (i) => (random.chance(0.3) ? (i + 1) * random.pick([1, -1]) : null)),
    );
    const operand = file(jsonLines(partials.map((solution) => ({ solution }))));
    ask(["hint", file(jsonLines(formulas)), operand]).results.forEach((hint, i) => {
        const given = partials[i].filter(Boolean);
        const left = models(formulas[i]).filter((model) =>
            satisfies(
                given.map((literal) => [literal]),
                model,
            ),
        );
        assert.equal(hint.status, left.length ? "solved" : "unsolvable");
        if (!left.length || given.length === formulas[i].variables) return;
        const isForced = (literal) =>
            !given.includes(literal) && left.every((model) => model.includes(literal));
        assert.ok(left.some((model) => model.includes(hint.move)));
        assert.equal(hint.forced, left[0].some(isForced));
        assert.equal(hint.forced, isForced(hint.move));
    });
    assert.match(
        run(["hint", file("#o/oo #o/oo o#/o#"), file("keep ? ?")]).out,
        /^card 2 must be flipped: nothing else is left for position 1 on the right/,
    );
});

test("every format keeps the puzzle", () => {
    const qbf = {
        type: "qbf",
        name: "Q",
        variables: 3,
        prefix: [
            ["a", 1],
            ["e", 2],
        ],
        clauses: [[1, -2, 3], []],
        history: [3, -1],
        meta: [1],
    };
    for (const [puzzle, formats] of [
        [qbf, ["json", "text", "qdimacs"]],
        [{ type: "cnf", variables: 3, clauses: [[1, 1, -1]] }, ["json", "text", "dimacs"]],
        [{ type: "qbf", expression: "forall a: a | b", history: [2] }, ["json", "text"]],
        [{ type: "card-game", cards: ["#o/oo", "##/o#"], history: ["flip"] }, ["json", "text"]],
        [
            { type: "regex-game", rows: [".."], columns: [".", "."], history: [' "', ""] },
            ["json", "text"],
        ],
    ])
        for (const format of formats) {
            const written = run(["convert", file(puzzle), "--format", format]).out;
            assert.deepEqual(JSON.parse(run(["convert", "-"], written).out), puzzle, written);
        }
    const wide = file("(a & b & c) | (d xor e xor f)");
    assert.equal(ask(["count", "-"], run(["convert", wide, "--format", "dimacs"]).out).count, "36");
});
