// Formulas as textbooks, LaTeX and other solvers write them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";

import { ask, askEach, file, refused, run } from "../../support/command.js";
import { minimax, models, qbfGame, randomCnf, randomQbf } from "../../oracles/formulas.js";
import { Random, times } from "../../support/random.js";

const dimacs = (text) => run(["convert", "-", "--format", "dimacs"], text);

test("each notation gives the clauses of the plain one", () => {
    for (const [typed, plain] of [
        ["x\u0304 ∨ \u0233 ∨ A\u0305", "!x | !y | !A"],
        ["x\u0304\u0304 ∧ \u01d6", "x & !ü"],
        ["x\u03041 ∧ x\u03051\u0305 ∧ \u0233_2", "!x1 & !x1 & !y_2"],
        ["\\bar x \\lor \\bar{y}_1 \\lor \\overline{z}_{12}", "!x | !y_1 | !z_12"],
        ["\\overline{a \\land \\overline{b}} \\land x_{i,j}", "!(a & !b) & x_i_j"],
        ["$$\\left[a \\Rightarrow b\\right] \\, \\wedge \\top$$", "(a -> b) & 1"],
        ["\\(\\forall x \\ldotp \\exists y \\ldotp x \\equiv y\\)", "forall x exists y: x <-> y"],
        ["(a+b)'(c+d)\n(e) + f", "!(a|b) & (c|d) & e | f"],
        ["(a)(b)", "a & b"],
        ["a & b = c", "a & b <-> c"],
        ["a # a note\n& b", "a & b"],
    ]) {
        const format = plain.startsWith("forall") ? "qdimacs" : "dimacs";
        const [got, wanted] = [typed, plain].map((text) =>
            run(["convert", "-", "--format", format], text),
        );
        assert.deepEqual(got, wanted, typed);
        assert.equal(got.status, 0);
    }
    assert.deepEqual(ask(["solve", "-"], "māori & !tōkyō").assignment, {
        māori: true,
        tōkyō: false,
    });
});

test("what may have been meant otherwise gets a message", () => {
    for (const [typed, message] of [
        ["AvB", /1:1: warning: "AvB" is taken as the name of one variable/],
        ["r & (p1vp2vp3)", /1:6: warning: "p1vp2vp3"/],
        ["(Pv~Q) & R & S", /if the v here means OR/],
        ["ab\u0304 + \u0101b", /a bar means NOT only on a name of one letter/],
        ["F = (a | b) & !a", /= is taken as equivalence/],
        ["a ^ b", /1:3: \^ means AND to some/],
        ["p cnf 1 1\nc p weight 1 0.3 0\n1 0", /2:5: warning: weights are passed over/],
    ])
        assert.match(dimacs(typed).err, message, typed);
});

test("a quantifier's list ends at its 0, wherever the lines break", () => {
    const random = new Random(1);
    for (const formula of times(40, () => randomQbf(random, 6)).filter(
        ({ prefix }) => prefix.length,
    )) {
        const words = [
            ...formula.prefix.map((bound) => [...bound, 0]),
            ...formula.clauses.map((clause) => [...clause, 0]),
        ];
        const body = words.flat().map((word) => word + random.pick([" ", "\n", "\nc note\n"]));
        const text = `p cnf ${formula.variables} ${formula.clauses.length}\n${body.join("")}`;
        const { out, err } = run(["convert", file(text, "formula.cnf")]);
        assert.deepEqual([JSON.parse(out), err], [formula, ""], text);
    }
    const bare = ask(["solve", "-"], "p cnf 2 2\na 1\ne 2\n1 2 0\n-1 -2 0\n");
    assert.deepEqual([bare.winner, /list has no 0/.test(bare.err)], [1, true]);
});

test("a projected count agrees with brute force", () => {
    const random = new Random(2);
    const formulas = times(300, () => {
        const formula = randomCnf(random, 10, 14);
        const all = times(formula.variables, (i) => i + 1);
        return { ...formula, projection: all.filter(() => random.chance(0.5)) };
    });
    askEach(["count"], formulas).forEach(([{ count }], i) => {
        const { projection } = formulas[i];
        const seen = models(formulas[i]).map(
            (model) => `${projection.map((variable) => model[variable - 1])}`,
        );
        assert.equal(count, `${new Set(seen).size}`, JSON.stringify(formulas[i]));
    });
});

test("a projection's lines may stand anywhere, and survive convert", () => {
    const chain = times(59, (i) => `${i + 1} ${i + 2} 0\n`).join("");
    const text = `c ind 1 0\np cnf 60 59\nc independent support\n${chain}c p show 2 60 0\nc ind 1 0`;
    for (const input of [text, dimacs(text).out, run(["convert", "-"], text).out]) {
        const { count, projected } = ask(["count", "-"], input);
        assert.deepEqual([count, projected], ["6", 3]);
    }
});

function randomCircuit(random, name) {
    const prefix = times(random.between(1, 5), (i) => [random.pick(["exists", "forall"]), i + 1]);
    const gates = times(random.between(1, 7), (i) => {
        const kind = random.pick(["and", "or", "xor", "ite"]);
        const literal = () => random.between(1, prefix.length + i) * random.pick([1, -1]);
        return { kind, inputs: times({ xor: 2, ite: 3 }[kind] ?? random.between(0, 3), literal) };
    });
    const holds = (values) => {
        if (values.length < prefix.length)
            return [false, true][prefix[values.length][0] === "exists" ? "some" : "every"](
                (value) => holds([...values, value]),
            );
        for (const { kind, inputs } of gates) {
            const [a, b, c] = inputs.map(
                (literal) => values[Math.abs(literal) - 1] === literal > 0,
            );
            const all = [a, b, c].slice(0, inputs.length);
            values.push(
                { and: all.every(Boolean), or: all.some(Boolean), xor: a !== b, ite: a ? b : c }[
                    kind
                ],
            );
        }
        return !values.at(-1);
    };
    const written = (literal) => (literal < 0 ? "-" : "") + name(Math.abs(literal));
    const lines = [
        ...prefix.map(([quantifier, variable]) => `${quantifier}(${name(variable)})`),
        `output(-${name(prefix.length + gates.length)})`,
        ...gates.map(
            ({ kind, inputs }, i) =>
                `${name(prefix.length + i + 1)} = ${kind}(${inputs.map(written).join(", ")})`,
        ),
    ];
    return { text: `#QCIR-G14\n${lines.join("\n")}\n`, winner: holds([]) ? 1 : 2 };
}

test("QCIR agrees with evaluating the circuit", () => {
    const random = new Random(3);
    const circuits = times(150, (i) =>
        randomCircuit(random, (number) => (i % 2 ? `g_${number}` : `${3 * number}`)),
    );
    const { results } = ask(["solve", ...circuits.map(({ text }) => file(text))]);
    assert.deepEqual(
        results.map(({ winner }) => winner),
        circuits.map(({ winner }) => winner),
    );
    for (const { text, winner } of circuits.slice(0, 10))
        assert.equal(
            ask(["solve", "-"], run(["convert", "-", "--format", "qcir"], text).out).winner,
            winner,
        );
    for (const [text, cause] of [
        ["exists(1)\noutput(2)\n2 = and(1, 3)\n3 = or()", /3:12: "3" is neither/],
        ["exists(1)\noutput(2)\n2 = forall(3; 1)", /3:5: only prenex QCIR/],
        ["exists(1)\noutput(2)\n2 = xor(1)", /xor takes 2 inputs/],
        ["exists(a, a)\noutput(a)", /a is declared twice/],
        ["#QCIR-G14\nexists(1)", /needs a line output/],
    ])
        refused(["solve", "-"], cause, text);
});

test("verify takes a QBF solver's answer, and checks its literals", () => {
    const random = new Random(4);
    let checked = 0;
    for (const formula of times(60, () => randomQbf(random, 5, 6))) {
        const path = file(run(["convert", file(formula), "--format", "qdimacs"]).out);
        const answer = spawnSync("depqbf", ["--qdo", path], { encoding: "utf8" }).stdout;
        if (!answer) continue; // DepQBF crashes if no clause is left
        checked++;
        const { status, winner } = ask(["verify", path, "-"], answer);
        assert.deepEqual(
            [status, winner],
            ["valid", minimax(qbfGame(formula), [])],
            JSON.stringify(formula) + answer,
        );
        assert.equal(run(["verify", path, "-"], `s cnf ${winner - 1} 1 1`).status, 1);
    }
    assert.ok(checked >= 20);
    const game = file("p cnf 3 2\ne 1 2 0\na 3 0\n2 3 0\n-1 -2 0\n");
    for (const [literals, status] of [
        ["V 2 0\nV -1 0", 0],
        ["V 1 0", 1],
        ["V 2 0\nV -2 0", 1],
        ["V 9 0", 1],
    ])
        assert.equal(run(["verify", game, "-"], `c done\ns cnf 1 3 2\n${literals}`).status, status);
    refused(["verify", game, "-"], /the solver did not decide/, "s cnf -1 3 2");
});
