// Every state of every Rush Hour tile, in every orientation, against its contract.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drive } from "../support/command.js";
import { times } from "../support/random.js";

const SIDE = 13;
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

const port = (side, beyond = 0) => `${STEPS[side].map((step) => 6 + (6 + beyond) * step)}`;

function carsOf(rows) {
    return rows.flatMap((text, row) =>
        [...text].flatMap((mark, column) => {
            const down = mark === "^";
            const next = down ? rows[row + 1][column] : text[column + 1];
            if (!down && mark !== "<" && mark + next !== "TT") return [];
            return [{ row, column, down, length: "|-".includes(next) ? 3 : 2 }];
        }),
    );
}

const cellOf = ({ row, column, down }, offset) =>
    `${down ? [row + offset, column] : [row, column + offset]}`;

// The first fault, or the number of states.
function check(tile, orientation) {
    const [inputs, outputs] = [tile.inputs, tile.outputs].map((sides) => sides.filter(Boolean));
    const cars = carsOf(tile.rows);
    const cells = times(SIDE * SIDE, (i) => [Math.floor(i / SIDE), i % SIDE]);
    const room = new Set([...cells.map(String), ...inputs.map((side) => port(side, 1))]);
    const holes = [...outputs, ...(tile.name === "GOAL" ? [8] : [])].map((side) => port(side));
    const sealed = cells
        .filter((cell) => cell.includes(0) || cell.includes(SIDE - 1))
        .map(String)
        .filter((cell) => !holes.includes(cell))
        .concat(outputs.map((side) => port(side, -1)));
    let place = tile.value.slice(0, 2);
    if (orientation & 4) place.reverse();
    place = place.map((at, axis) => (orientation & (axis ? 1 : 2) ? SIDE - 1 - at : at));
    const holder = cars.findIndex((car) =>
        times(car.length, (i) => cellOf(car, i)).includes(`${place}`),
    );

    const flags = [...inputs, ...outputs, ...(tile.value[2] ? [VALUE] : [])];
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
            ...inputs.filter((side) => covered.has(port(side, 1))),
            ...outputs.filter((side) => !covered.has(port(side))),
        ];
        state.view = open.reduce(
            (a, b) => a + b,
            tile.value[2] && Math.abs(state.shifts[holder]) >= tile.value[2] ? VALUE : 0,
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

const requests = times(12, (kind) =>
    times(kind === 11 ? 1 : 8, (orientation) => ({ kind, orientation })),
).flat();
const tiles = drive("tile_driver", requests);

test("each tile is sealed, safe and live", () => {
    tiles.forEach((tile, i) =>
        assert.equal(
            check(tile, requests[i].orientation),
            STATES[tile.name],
            `${tile.name} ${i % 8}`,
        ),
    );
});

test("the check notices a missing car", () => {
    const [wire, both] = ["WIRE", "BOTH"].map((name) => tiles.find((tile) => tile.name === name));
    const without = (tile, row, text, gap) => ({
        ...tile,
        rows: tile.rows.map((line, i) => (i === row ? line.replace(text, gap) : line)),
    });
    assert.equal(typeof check(without(wire, 6, "<-><->", "<->..."), 0), "string");
    assert.equal(typeof check(without(both, 10, "<->", "..."), 0), "string");
});
