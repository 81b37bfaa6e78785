// Sequential circuits, plainly: their files, and a search of all their states.
import { times } from "../support/random.js";

// One cycle: whether it keeps the constraints, whether it is bad, and the next state.
export function step(circuit, state, inputs) {
    const values = [false, ...[...inputs, ...state].map((bit) => bit === "1")];
    const holds = (literal) => values[literal >> 1] !== Boolean(literal & 1);
    for (const [, a, b] of circuit.ands) values.push(holds(a) && holds(b));
    return {
        allowed: circuit.constraints.every(holds),
        bad: holds(circuit.bad[0]),
        next: circuit.latches.map(([, next]) => Number(holds(next))).join(""),
    };
}

const vectors = (size) => times(2 ** size, (i) => (2 ** size + i).toString(2).slice(1));
const mayStart = (circuit, state) =>
    circuit.latches.every(([, , first], i) => first > 1 || first === Number(state[i]));

// The cycles of a shortest bad run, or undefined.
export function fewestCycles(circuit) {
    let layer = vectors(circuit.latches.length).filter((state) => mayStart(circuit, state));
    const seen = new Set(layer);
    for (let cycles = 1; layer.length && cycles <= (circuit.cycles ?? Infinity); cycles++) {
        const steps = layer
            .flatMap((state) =>
                vectors(circuit.inputs.length).map((bits) => step(circuit, state, bits)),
            )
            .filter(({ allowed }) => allowed);
        if (steps.some(({ bad }) => bad)) return cycles;
        layer = steps.map(({ next }) => next).filter((next) => !seen.has(next) && seen.add(next));
    }
    return undefined;
}

export function isBadRun(circuit, { initial, inputs }) {
    let state = initial;
    for (const bits of inputs.slice(0, circuit.cycles)) {
        const { allowed, bad, next } = step(circuit, state, bits);
        if (!allowed || bad) return allowed && mayStart(circuit, initial);
        state = next;
    }
    return false;
}

const header = ({ inputs, latches, ands, constraints }, variables) =>
    [variables, inputs.length, latches.length, 0, ands.length, 1, constraints.length].join(" ");

// With its variables numbered at random, and its gates in any order.
export function scrambledAscii(random, circuit) {
    const count = circuit.inputs.length + circuit.latches.length + circuit.ands.length;
    const numbers = [0, ...random.shuffled(times(2 * count, (i) => i + 1))];
    const line = (entry) =>
        [entry]
            .flat()
            .map((it) => 2 * numbers[it >> 1] + (it & 1))
            .join(" ");
    const { inputs, latches, bad, constraints, ands } = circuit;
    const entries = [...inputs, ...latches, ...bad, ...constraints, ...random.shuffled(ands)];
    return `aag ${header(circuit, 2 * count)}\n${entries.map(line).join("\n")}\n`;
}

export function binaryAiger(circuit) {
    const { inputs, latches, bad, constraints, ands } = circuit;
    const septets = (number) =>
        number < 128 ? [number] : [128 | (number & 127), ...septets(number >> 7)];
    const lines = [
        `aig ${header(circuit, inputs.length + latches.length + ands.length)}`,
        ...latches.map(([, next, first]) => `${next} ${first}`),
        ...bad,
        ...constraints,
    ];
    const gates = ands.flatMap(([own, a, b]) =>
        [own - Math.max(a, b), Math.abs(a - b)].flatMap(septets),
    );
    return Buffer.concat([Buffer.from(`${lines.join("\n")}\n`), Buffer.from(gates)]);
}
