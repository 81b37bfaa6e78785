// Tiles, searched with sets of cells and no shortcut.
import { drive } from "../support/command.js";
import { times } from "../support/random.js";

export function carsOf(rows) {
    return rows.flatMap((text, row) =>
        [...text].flatMap((mark, column) => {
            const down = mark === "^";
            const next = down ? rows[row + 1][column] : text[column + 1];
            if (!down && mark !== "<" && mark + next !== "TT") return [];
            return [{ row, column, down, length: "|-".includes(next) ? 3 : 2 }];
        }),
    );
}

export const cellOf = ({ row, column, down }, offset) =>
    down ? `${row + offset},${column}` : `${row},${column + offset}`;

// Each built-in drawing in each orientation.
export function tilesOf(walls) {
    const requests = times(20 * 8, (i) => ({ walls, drawing: i >> 3, orientation: i % 8 }));
    return drive("tile_driver", requests)
        .map((tile, i) => ({ ...tile, ...requests[i] }))
        .filter(({ name, orientation }) => name && (name !== "GOAL" || orientation === 0));
}

const STEPS = { N: [-1, 0], S: [1, 0], W: [0, -1], E: [0, 1] };

export function withoutCar(tile, car) {
    const cells = new Set(times(car.length, (at) => cellOf(car, at)));
    const board = tile.board.map((text, row) =>
        text.replace(/./g, (mark, column) => (cells.has(`${[row, column]}`) ? "." : mark)),
    );
    return { ...tile, board };
}

// Enough of a typed formula for the tests' claims: !, &, | and one -> in each pair of brackets.
function claimHolds(claim = "true", view) {
    const code = claim
        .replace(/([^()]+)->([^()]+)/g, "!($1)|($2)")
        .replace(/[NSWE]/g, (side) => view.includes(side));
    return Boolean(new Function(`return ${code}`)());
}

function geometryOf({ board, inputs = [], outputs = [], rim, exit }) {
    const [height, width] = [board.length, board[0].length];
    const cellAt = (port, beyond) => {
        const [down, across] = STEPS[port[0]];
        const along = (size, step) =>
            (size >> 1) + (step ? step * ((size >> 1) + beyond) : Number(port.slice(1)));
        return `${[along(height, down), along(width, across)]}`;
    };
    const beyond = rim === "shared" ? 0 : 1;
    const ports = [
        ...inputs.map((port) => ({ port, isInput: true, cell: cellAt(port, beyond) })),
        ...outputs.map((port) => ({ port, isInput: false, cell: cellAt(port, 0) })),
    ];
    const floor = times(height * width, (i) => [Math.floor(i / width), i % width]).filter(
        ([row, column]) => board[row][column] !== "x",
    );
    const room = new Set([
        ...floor.map(String),
        ...(beyond ? inputs.map((port) => cellAt(port, 1)) : []),
    ]);
    const sealed = floor
        .filter(([row, column]) => row % (height - 1) === 0 || column % (width - 1) === 0)
        .map(String)
        .filter(
            (cell) =>
                cell !== (exit && cellAt(exit, 0)) && !ports.some((port) => port.cell === cell),
        )
        .concat(ports.map(({ port, isInput }) => cellAt(port, isInput ? beyond - 1 : -1)))
        .filter((cell) => room.has(cell));
    return { ports, room, sealed };
}

// Every state, in order of distance in moves. Null if there are more than `most`.
export function statesOf(tile, most = Infinity) {
    const cars = carsOf(tile.board);
    const { ports, room, sealed } = geometryOf(tile);
    const states = new Map();
    const visit = (shifts, distance) => {
        const key = shifts.join();
        return states.get(key) ?? states.set(key, { shifts, distance }).get(key);
    };
    visit(
        cars.map(() => 0),
        0,
    );
    for (const state of states.values()) {
        if (states.size > most) return null;
        const covered = new Set();
        for (const [i, car] of cars.entries())
            for (let at = 0; at < car.length; at++) covered.add(cellOf(car, state.shifts[i] + at));
        const isFree = (cell) => room.has(cell) && !covered.has(cell);
        state.view = ports
            .filter(({ isInput, cell }) => isFree(cell) !== isInput)
            .map(({ port }) => port[0])
            .join("");
        state.leaks = sealed.some(isFree);
        state.isFalse = !claimHolds(tile.claim, state.view);
        state.steps = [];
        for (const [i, car] of cars.entries())
            for (const way of [-1, 1])
                for (
                    let shift = state.shifts[i] + way;
                    isFree(cellOf(car, shift + (way < 0 ? 0 : car.length - 1)));
                    shift += way
                ) {
                    const next = visit(state.shifts.with(i, shift), state.distance + 1);
                    if (shift === state.shifts[i] + way) state.steps.push(next);
                }
    }
    return [...states.values()];
}

// Whether every state can get to every view, while the ports on which the two agree stay as they are.
export function isLive(states) {
    const views = [...new Set(states.map(({ view }) => view))];
    const reaches = (start, goal) => {
        const held = [..."NSWE"].filter(
            (side) => start.view.includes(side) === goal.includes(side),
        );
        const part = new Set([start]);
        for (const { view, steps } of part) {
            if (view === goal) return true;
            for (const next of steps)
                if (held.every((side) => next.view.includes(side) === goal.includes(side)))
                    part.add(next);
        }
        return false;
    };
    return states.every((state) => views.every((goal) => reaches(state, goal)));
}
