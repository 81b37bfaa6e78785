// Sequential circuits for tests and benchmarks.
import { times } from "./random.js";

/**
 * Its variables are in the order of binary AIGER.
 * @param {import("./random.js").Random} random
 * @param {{inputs: number, latches: number, ands: number, constraints?: number, free?: number}} shape
 */
export function randomCircuit(random, { inputs, latches, ands, constraints = 0, free = 0.15 }) {
    /** @param {number} variables */
    const literal = (variables) =>
        random.between(!variables || random.chance(0.03) ? 0 : 2, 2 * variables + 1);
    /** @param {number} i */
    const own = (i) => 2 * (inputs + 1 + i);
    const gates = times(ands, (i) => [
        own(latches + i),
        ...times(2, () => literal(inputs + latches + i)),
    ]);
    const any = () => literal(inputs + latches + ands);
    // A pattern of the latches is far from the start more often than a random gate is.
    let bad = any();
    for (let i = 0; i < latches; i++) {
        if (i && random.chance(0.3)) continue;
        gates.push([own(latches + gates.length), i ? bad : 1, own(i) + random.between(0, 1)]);
        bad = gates[gates.length - 1][0];
    }
    return {
        type: "aig",
        inputs: times(inputs, (i) => 2 * (i + 1)),
        latches: times(latches, (i) => [
            own(i),
            any(),
            random.chance(free) ? own(i) : random.pick([0, 0, 1]),
        ]),
        bad: [bad],
        constraints: times(constraints, () => any() | 1),
        ands: gates,
    };
}

/** It is bad once all its bits are 1. @param {number} bits */
export function counter(bits) {
    /** @type {number[][]} */
    const ands = [];
    /** @type {(a: number, b: number) => number} */
    const and = (a, b) => 2 * (bits + ands.push([2 * (bits + ands.length + 1), a, b]));
    let carry = 1;
    const latches = times(bits, (i) => {
        const [own, before] = [2 * (i + 1), carry];
        carry = and(own, before);
        return [own, and(carry ^ 1, and(own ^ 1, before ^ 1) ^ 1), 0];
    });
    return { type: "aig", inputs: [], latches, bad: [carry], constraints: [], ands };
}
