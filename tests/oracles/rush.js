// Rush Hour by plain search on pictures, and random boards to try it on.
import { times } from "../support/random.js";

export const rush = (board, members = {}) => ({ type: "rush-hour", board, ...members });

function carsOf(rows) {
    const cars = new Map();
    rows.forEach((row, r) =>
        [...row].forEach((name, c) => {
            if (!".ox".includes(name)) cars.set(name, [...(cars.get(name) ?? []), [r, c]]);
        }),
    );
    return cars;
}

export function isSolved(rows, exit = "right") {
    const edge = {
        right: ([, c]) => c === rows[0].length - 1,
        left: ([, c]) => c === 0,
        top: ([r]) => r === 0,
        bottom: ([r]) => r === rows.length - 1,
    };
    return carsOf(rows).get("A").some(edge[exit]);
}

// Each legal move, as [its text, the rows after it].
export function movesFrom(rows, longest = Infinity) {
    const moves = [];
    for (const [name, cells] of carsOf(rows)) {
        const [down, right] = cells[0][0] === cells[1][0] ? [0, 1] : [1, 0];
        for (const sign of [1, -1]) {
            for (let far = sign; Math.abs(far) <= longest; far += sign) {
                const moved = cells.map(([r, c]) => [r + down * far, c + right * far]);
                if (!moved.every(([r, c]) => [".", name].includes(rows[r]?.[c]))) break;
                const after = rows.map((row) => row.replaceAll(name, "."));
                for (const [r, c] of moved)
                    after[r] = after[r].slice(0, c) + name + after[r].slice(c + 1);
                moves.push([`${name}${far > 0 ? "+" : ""}${far}`, after]);
            }
        }
    }
    return moves;
}

// Layers of states by distance from the starts, each state with its number of shortest paths.
// Null if there are more than `most` states.
export function layersFrom(starts, longest, most = Infinity) {
    const layers = [new Map(starts.map((rows) => [rows.join("/"), 1n]))];
    const seen = new Set(layers[0].keys());
    for (;;) {
        const next = new Map();
        for (const [state, paths] of layers.at(-1)) {
            for (const [, rows] of movesFrom(state.split("/"), longest)) {
                const key = rows.join("/");
                if (!seen.has(key)) next.set(key, (next.get(key) ?? 0n) + paths);
            }
        }
        if (next.size === 0) return layers;
        for (const key of next.keys()) seen.add(key);
        if (seen.size > most) return null;
        layers.push(next);
    }
}

export const stateCount = (rows) => layersFrom([rows]).reduce((sum, { size }) => sum + size, 0);

// The cost of a shortest solution (-1 if there is none) and how many there are.
export function shortest(layers, exit) {
    const solved = layers.map((layer) =>
        [...layer].filter(([key]) => isSolved(key.split("/"), exit)),
    );
    const cost = solved.findIndex((states) => states.length > 0);
    return { cost, ways: (solved[cost] ?? []).reduce((sum, [, paths]) => sum + paths, 0n), solved };
}

export function randomBoard(random, [least, most] = [3, 6]) {
    const [height, width] = times(2, () => random.between(least, most));
    const exit = random.pick(["right", "left", "top", "bottom"]);
    const grid = times(height, () => Array(width).fill("."));
    const place = (name, vertical, length) => {
        const [r, c] = [random.between(0, height - 1), random.between(0, width - 1)];
        const cells = times(length, (i) => (vertical ? [r + i, c] : [r, c + i]));
        const fits = cells.every(([row, column]) => grid[row]?.[column] === ".");
        for (const [row, column] of fits ? cells : []) grid[row][column] = name;
        return fits;
    };
    while (!place("A", exit === "top" || exit === "bottom", random.pick([2, 2, 2, 3])));
    for (let walls = random.pick([0, 0, 1, 2]); walls > 0; walls--) place("x", false, 1);
    const names = [..."BCDEFGHIJKLMNOPQRSTUVWXYZ"];
    for (let tries = height * width; tries > 0 && names.length > 0; tries--)
        if (place(names[0], random.chance(0.5), random.pick([2, 2, 2, 3, 3, 4]))) names.shift();
    return rush(
        grid.map((row) => row.join("")),
        { exit },
    );
}
