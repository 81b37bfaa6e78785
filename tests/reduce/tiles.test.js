// Every state of every Rush Hour tile, in every orientation, against its contract.
import assert from "node:assert/strict";
import { test } from "node:test";
import { carsOf, cellOf, tilesOf } from "../oracles/tiles.js";
import { times } from "../support/random.js";

const VALUE = 16;
const STEPS = { 1: [-1, 0], 2: [1, 0], 4: [0, -1], 8: [0, 1] };
const STATES = {
    FILL: 1,
    WIRE: 6,
    TURN: 6,
    END: 3,
    ONE: 2,
    VAR: 5,
    LATCH: 90,
    FAN: 25,
    BOTH: 55,
    EITHER: 102,
    CROSS: 216,
    GOAL: 17,
};

// For each output, what it needs in order to be open.
const source = (inputs, value) => [value, !value];
const NEEDS = {
    WIRE: ([a]) => [a],
    TURN: ([a]) => [a],
    ONE: () => [true],
    VAR: source,
    LATCH: source,
    FAN: ([a]) => [a, a],
    BOTH: ([a, b]) => [a && b],
    EITHER: ([a, b]) => [a || b],
    CROSS: ([a, b]) => [a, b],
};

// The first fault, or the number of states.
function check(tile) {
    const [inputs, outputs] = [tile.inputs, tile.outputs].map((sides) => sides.filter(Boolean));
    const cars = carsOf(tile.rows);
    const size = tile.rows.length;
    const middle = (size - 1) / 2;
    const port = (side, beyond = 0) => {
        const twist = tile.twists[inputs.includes(side) ? 0 : 1];
        const [down, across] = STEPS[side];
        const reach = middle + beyond;
        return `${[middle + down * reach + across * twist, middle + across * reach - down * twist]}`;
    };
    // With walls, neighbours share their rims, so an input's car steps into its own.
    const entry = (side) => port(side, tile.twists[0] ? 0 : 1);
    const cells = times(size * size, (i) => [Math.floor(i / size), i % size]);
    const isWall = ([row, column]) => tile.rows[row][column] === "x";
    const room = new Set([
        ...cells.filter((cell) => !isWall(cell)).map(String),
        ...inputs.map(entry),
    ]);
    const exit = `${[tile.rows.findIndex((row) => row.includes("TT")), size - 1]}`;
    const holes = [...outputs.map((side) => port(side)), exit];
    // A tile with no cars needs no seal: those that have cars bring their own walls.
    const sealed = cells
        .filter(
            (cell) => cars.length && !isWall(cell) && (cell.includes(0) || cell.includes(size - 1)),
        )
        .map(String)
        .filter((cell) => !holes.includes(cell))
        .concat(outputs.map((side) => port(side, -1)));
    const [holder, threshold] = tile.value;

    const flags = [...inputs, ...outputs, ...(threshold ? [VALUE] : [])];
    const isAllowed = (view) =>
        outputs.every(
            (side, i) =>
                !(view & side) ||
                NEEDS[tile.name](
                    inputs.map((input) => view & input),
                    view & VALUE,
                )[i],
        );
    const mayChange = (view, flag) =>
        isAllowed(view ^ flag) && (flag !== VALUE || inputs.every((side) => view & side));

    const states = new Map();
    const visit = (shifts) =>
        states.get(`${shifts}`) ?? states.set(`${shifts}`, { shifts }).get(`${shifts}`);
    visit(cars.map(() => 0));
    for (const state of states.values()) {
        const covered = new Set(
            cars.flatMap((car, i) => times(car.length, (at) => cellOf(car, state.shifts[i] + at))),
        );
        if (!sealed.every((cell) => covered.has(cell))) return "leak";
        const open = [
            ...inputs.filter((side) => covered.has(entry(side))),
            ...outputs.filter((side) => !covered.has(port(side))),
        ];
        state.view = open.reduce(
            (a, b) => a + b,
            threshold && Math.abs(state.shifts[holder]) >= threshold ? VALUE : 0,
        );
        if (!isAllowed(state.view)) return "unsafe state";
        state.next = cars.flatMap((car, i) =>
            [-1, 1]
                .filter((step) => {
                    const ahead = cellOf(car, state.shifts[i] + (step < 0 ? -1 : car.length));
                    return room.has(ahead) && !covered.has(ahead);
                })
                .map((step) =>
                    visit(state.shifts.map((shift, other) => shift + (other === i ? step : 0))),
                ),
        );
    }
    if (states.values().next().value.view) return "starts open";
    for (const { view, next } of states.values())
        if (
            next.some(
                (other) =>
                    other.view !== view &&
                    !(flags.includes(other.view ^ view) && mayChange(view, other.view ^ view)),
            )
        )
            return "unsafe move";
    for (const state of states.values()) {
        const part = new Set([state]);
        let changes = 0;
        for (const { next } of part)
            for (const other of next)
                if (other.view === state.view) part.add(other);
                else changes |= other.view ^ state.view;
        // An EITHER with all its ports open leans on one input.
        const leans = tile.name === "EITHER" && flags.every((flag) => state.view & flag);
        const stuck = flags.filter((flag) => mayChange(state.view, flag) && !(changes & flag));
        if (stuck.length > leans || stuck.some((flag) => !inputs.includes(flag))) return "stuck";
    }
    return states.size;
}

const tiles = tilesOf(false);

test("each tile is sealed, safe and live", () => {
    for (const tile of tiles) assert.equal(check(tile), STATES[tile.name], tile.rows.join("\n"));
});

test("so is each tile with walls", () => {
    const compact = tilesOf(true);
    assert.deepEqual([...new Set(compact.map(({ name }) => name))], Object.keys(STATES));
    for (const tile of compact) assert.equal(typeof check(tile), "number", tile.rows.join("\n"));
    const cross = compact.find(({ name }) => name === "CROSS");
    const rows = cross.rows.map((row) => row.replace("xx<>", "xx.."));
    assert.equal(typeof check({ ...cross, rows }), "string");
});

test("the check notices a missing car", () => {
    const [wire, both] = ["WIRE", "BOTH"].map((name) => tiles.find((tile) => tile.name === name));
    const without = (tile, row, text, gap) => ({
        ...tile,
        rows: tile.rows.map((line, i) => (i === row ? line.replace(text, gap) : line)),
    });
    assert.equal(typeof check(without(wire, 6, "<-><->", "<->...")), "string");
    assert.equal(typeof check(without(both, 10, "<->", "...")), "string");
});
