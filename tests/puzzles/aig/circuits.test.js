// Circuits with memory: their files, and each command against a plain search and against ABC.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { binaryAiger, fewestCycles, isBadRun, scrambledAscii } from "../../oracles/circuits.js";
import { counter, randomCircuit } from "../../support/circuits.js";
import { ask, askEach, file, jsonLines, refused, run } from "../../support/command.js";
import { Random, times } from "../../support/random.js";
import { render, select, texts } from "../../support/svg.js";

const random = new Random(17);
const example = (name) => `examples/circuits/${name}`;
const circuits = times(400, (i) => ({
    ...randomCircuit(random, {
        inputs: random.between(0, 3),
        latches: random.between(i % 20 ? 2 : 0, 8),
        ands: random.between(1, 25) + (i % 50 ? 0 : 150),
        constraints: random.pick([0, 0, 1, 2]),
    }),
    ...(i % 4 === 3 && { cycles: random.between(1, 4) }),
}));
const unbounded = circuits.filter(({ cycles }) => !cycles);

test("solve finds a shortest bad run, or proves that there is none", () => {
    const lengths = askEach(["solve"], circuits).map(([{ status, cycles, solution }], i) => {
        const where = JSON.stringify(circuits[i]);
        assert.equal(cycles, fewestCycles(circuits[i]), where);
        assert.equal(status, cycles ? "solved" : "unsolvable", where);
        assert.ok(
            !cycles || (isBadRun(circuits[i], solution) && solution.inputs.length === cycles),
        );
        return cycles;
    });
    for (const length of [undefined, 1, 2, 3, 4]) assert.ok(lengths.includes(length), `${length}`);
    assert.equal(ask(["solve", file(counter(12))]).cycles, 4096);
});

test("ABC agrees, reading the same binary files", () => {
    const plain = unbounded
        .filter(({ latches, constraints }) => latches.length && !constraints.length)
        .map((it) => ({
            ...it,
            latches: it.latches.map(([own, next, first]) => [own, next, first % 2]),
        }))
        .slice(0, 40);
    const paths = plain.map((circuit, i) => file(binaryAiger(circuit), `abc${i}.aig`));
    ask(["solve", ...paths]).results.forEach(({ cycles }, i) => {
        const script = `read ${paths[i]}; strash; ${cycles ? "bmc3 -F 300" : "pdr"}`;
        const out = execFileSync("berkeley-abc", ["-c", script], { encoding: "utf8" });
        assert.match(
            out,
            cycles ? new RegExp(`asserted in frame ${cycles - 1}\\.`) : /Property proved/,
        );
    });
});

test("ASCII in any order, binary and our own forms are one circuit", () => {
    const some = unbounded.slice(0, 60);
    const answers = (texts) =>
        ask(["solve", ...texts.map((text) => file(text))]).results.map((it) => it.cycles);
    assert.deepEqual(answers(some.map((it) => scrambledAscii(random, it))), some.map(fewestCycles));
    const converted = (text) => run(["convert", file(text)]).out;
    for (const circuit of some.slice(0, 15)) {
        const bytes = Buffer.concat([
            binaryAiger(circuit),
            Buffer.from("c\n"),
            Buffer.alloc(20000),
        ]);
        for (const form of [bytes, gzipSync(bytes)])
            assert.equal(converted(form), converted(circuit));
    }
    const labelled = converted({
        ...counter(2),
        name: "Two",
        cycles: 9,
        symbols: { l1: "high: bit" },
    });
    for (const format of ["aag", "text"])
        assert.equal(converted(run(["convert", file(labelled), "--format", format]).out), labelled);
    assert.equal(ask(["solve", file('aag 1 1 0 1 0\n2\n2\nc\ncnf\n{"a":1}\n')]).cycles, 1);
});

test("a broken circuit is refused with its place and cause", () => {
    for (const [text, pattern] of [
        ["aag 1 1 0 0 0 0 0 1 0\n2\n1\n2\n", /:1:5: .*justice/],
        ["aag 1 1 0 1 0 0 0 0 1\n2\n2\n2\n", /:1:5: .*fairness/],
        ["aag 1 1 0 1\n2\n2\n", /:1:5: the header has 5 to 9/],
        ["aag 3 1 0 1 2\n2\n4\n4 6 2\n6 4 2\n", /:5:1: AND gate 6 depends on itself/],
        ["aag 3 1 0 1 1\n2\n4\n4 6 2\n", /:4:1: literal 6 is of no input/],
        ["aag 1 1 0 1 0\n2\n4\n", /:3:1: literal 4 is past/],
        ["aag 2 2 0 1 0\n2\n2\n2\n", /:3:1: literal 2 is defined twice/],
        ["aag 2 1 0 1 0\n3\n2\n", /:2:1: an input needs an even literal/],
        ["aag 2 1 1 1 0\n2\n4 2 2\n4\n", /:3:1: a latch starts at/],
        ["aag 2 1 0 1 1\n2\n4\n", /:3:2: the file ends where .* an AND gate/],
        ["aag 1 1 0 1 0\n2\n2\n3\n", /:4:1: .*the header counts fewer/],
        ["aag 1 1 0 1 0\n2\n2\nl0 x\n", /:4:1: there is no l0/],
        ["aag 1 1 0 0 0\n2\n", /:1:1: .*no bad-state property and no output/],
        ["aag 99999999999 99999999999 0 1 0\n", /the limit is 10000000/],
        ["aig 2 1 0 1 1\n4\n\x02", /:3:1: AND gate 4, at byte 16, is cut short/],
        ["aig 2 1 0 1 1\n4\n\x02\x07", /:3:1: AND gate 4, at byte 16, reads a literal below 0/],
        ["aig 2 1 0 1 1\n4\n\x00\x02", /AND gate 4 depends on itself/],
        ['{"type":"aig","outputs":[2],\n"ands":[[2,2,1]]}', /:2:9: AND gate 2 depends/],
    ])
        refused(["solve", file(text)], pattern);
});

test("verify agrees with plain simulation on random runs", () => {
    const bits = (size) => times(size, () => random.between(0, 1)).join("");
    const runs = circuits.map(({ inputs, latches }) => ({
        initial: latches
            .map(([, , first]) => (first > 1 || random.chance(0.02) ? bits(1) : first))
            .join(""),
        inputs: times(random.between(0, 8), () => bits(inputs.length)),
    }));
    const answers = jsonLines(runs.map((solution) => ({ solution })));
    const { results } = ask(["verify", file(circuits), file(answers)]);
    assert.deepEqual(
        results.map(({ valid }) => valid),
        runs.map((it, i) => isBadRun(circuits[i], it)),
    );
    const faults = new Set(results.map(({ fault }) => fault));
    assert.deepEqual(faults, new Set([undefined, "incomplete", "illegal_move", "too_many_moves"]));
});

test("verify reads witnesses and what solve prints, and grades the rest", () => {
    const [lock, two] = [example("lock.aag"), file(counter(2))];
    for (const [circuit, answer, ...expected] of [
        [lock, run(["solve", lock]).out, undefined, undefined],
        [two, run(["solve", two]).out, undefined, undefined],
        [lock, "c by hand\n1\nb0\nxx\nx01\nx11\nx10\nxxx\n.\n", undefined, undefined],
        [two, "1\nb0\n00\n\n\n\n\n.\n", undefined, undefined],
        [two, "1\nb0\n00\n\n\n\n.\n", "incomplete", 0.75],
        [lock, "001 011", "incomplete", 0.5],
        [lock, "001 01", "wrong_shape", 0.25],
        [lock, { initial: "11", inputs: ["000"] }, "illegal_move", 0],
        [two, { solution: { inputs: ["", "", "", ""] }, cycles: 3 }, "false_claim", 0.9999],
    ]) {
        const { fault, closeness, err } = ask(["verify", circuit, file(answer)]);
        assert.deepEqual([fault, closeness, err], [...expected, ""], JSON.stringify(answer));
    }
    refused(["verify", lock, file("1\nb0\n00\n001\n")], /:4:4: the witness is cut short/);
    refused(["verify", lock, file("0\nb0\n.\n")], /:1:1: this witness has no run/);
    refused(["verify", lock, file("1\nb1\n00\n.\n")], /:2:1: .* not for b0/);
});

test("hints lead to the bad state in the fewest cycles", () => {
    for (const circuit of circuits.filter((it) => fewestCycles(it) > 1).slice(0, 12)) {
        let [lines, last] = ["", {}];
        while (!last.over) {
            lines += `${ask(["play", file(circuit)], `${lines}hint\n`).results.at(-1).hint.move}\n`;
            last = ask(["play", file(circuit)], lines).results.at(-1);
            assert.equal(last.status, "playing");
        }
        assert.equal(last.position.cycle, fewestCycles(circuit));
    }
});

test("a limit says how far the circuit is known to be safe", () => {
    const { status, lower_bound } = ask(["solve", file(counter(60)), "--time", "0.5"]);
    assert.ok(status === "unknown" && lower_bound > 1);
});

test("a run is drawn as waveforms, with numbers for buses", () => {
    const picture = render(["--solved", example("processor.aag")]);
    assert.deepEqual(texts(picture, "text.broken"), ["overflow"]);
    assert.match(texts(picture).join(" "), /pc 0 1 2 0 1 2 0 pointer 0 3 6/);
    assert.equal(select(picture, "rect.bad-cycle").length, 1);
});

test("the recipe turns the Verilog into circuits that behave as the examples do", () => {
    for (const [name, cycles, design, ...options] of [
        ["counter", 8, "counter"],
        ["lock", 4, "lock"],
        ["processor", 7, "processor"],
        ["processor-fixed", undefined, "processor", "-DFIXED"],
    ]) {
        const made = execFileSync(example("to-aiger"), [example(`${design}.v`), ...options]);
        for (const text of [made, fs.readFileSync(example(`${name}.aag`))]) {
            const result = ask(["solve", file(text)]);
            assert.deepEqual([result.exit, result.cycles], [cycles ? 0 : 1, cycles], name);
        }
    }
});
