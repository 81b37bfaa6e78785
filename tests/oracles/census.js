// The census straight from its definition. A piece is [row, column, length, isVertical]; the target
// comes first, and a wall has length 1.
const cellsOf = ([row, column, length, isVertical], width) =>
    Array.from({ length }, (_, i) => row * width + column + i * (isVertical ? width : 1));
const maskOf = (pieces, width) =>
    pieces.flatMap((piece) => cellsOf(piece, width)).reduce((mask, cell) => mask | (1 << cell), 0);

function* neighbours(state, height, width) {
    for (const [i, [row, column, length, isVertical]] of state.entries()) {
        const others = maskOf(state, width) & ~maskOf([state[i]], width);
        for (const step of length > 1 ? [-1, 1] : []) {
            let at = (isVertical ? row : column) + step;
            for (; at >= 0 && at + length <= (isVertical ? height : width); at += step) {
                const moved = [isVertical ? at : row, isVertical ? column : at, length, isVertical];
                if (maskOf([moved], width) & others) break;
                yield state.map((piece, j) => (j === i ? moved : piece));
            }
        }
    }
}

// Every state reachable from the starts, with its distance.
function spread(starts, height, width) {
    const found = new Map(starts.map((state) => [String(state), { state, distance: 0 }]));
    for (const { state, distance } of found.values())
        for (const next of neighbours(state, height, width))
            if (!found.has(String(next)))
                found.set(String(next), { state: next, distance: distance + 1 });
    return [...found.values()];
}

function* solvedStates(height, width, walls, state, cell = 0) {
    if (cell === height * width) return yield state;
    yield* solvedStates(height, width, walls, state, cell + 1);
    const [row, column] = [Math.floor(cell / width), cell % width];
    for (const isVertical of [false, true])
        for (const length of isVertical ? [2, 3] : [1, 2, 3]) {
            const piece = [row, column, length, isVertical];
            const lane = isVertical ? 1 : 0;
            const side = isVertical ? height : width;
            const mates = state.filter((p) => p[3] === isVertical && p[lane] === piece[lane]);
            if (piece[1 - lane] + length > side || (length === 1 && walls === 0)) continue;
            if (mates.reduce((sum, mate) => sum + mate[2], length) === side) continue;
            if (!isVertical && length > 1 && row === state[0][0]) continue;
            if (maskOf([piece], width) & maskOf(state, width)) continue;
            yield* solvedStates(height, width, walls - (length === 1), [...state, piece], cell + 1);
        }
}

// "MOVES STATES" for each row of the census.
export function plainCensus(height, width, walls) {
    const isSolved = (state) => state[0][1] === width - 2;
    const masks = (state) =>
        [false, true].map((way) =>
            maskOf(
                state.filter((piece) => piece[3] === way),
                width,
            ),
        );
    const nameOf = (state) => String(state.map(String).sort());
    const seen = new Set();
    const rows = [];
    const target = [(height - 1) >> 1, width - 2, 2, false];
    for (const start of solvedStates(height, width, walls, [target])) {
        if (seen.has(nameOf(start))) continue;
        const cluster = spread([start], height, width).map(({ state }) => state);
        for (const state of cluster) seen.add(nameOf(state));
        const [{ state, distance }] = spread(cluster.filter(isSolved), height, width).sort(
            (a, b) =>
                b.distance - a.distance ||
                masks(a.state)[0] - masks(b.state)[0] ||
                masks(a.state)[1] - masks(b.state)[1],
        );
        const movesWithout = (i) =>
            spread([state.filter((_, j) => j !== i)], height, width).find((found) =>
                isSolved(found.state),
            ).distance;
        if (state.every((_, i) => i === 0 || movesWithout(i) !== distance))
            rows.push(`${distance} ${cluster.length}`);
    }
    return rows;
}

// Rows in order, with each car but the target named by its first cell.
export function comparableRows(text) {
    const comparable = (row) => {
        const [moves, board, ...counts] = row.trim().split(" ");
        const cells = board
            .replaceAll("o", ".")
            .replace(/[^A.x]/g, (car) => `(${board.indexOf(car)})`);
        return [Number(moves), cells, ...counts].join(" ");
    };
    return text.trim().split("\n").map(comparable).sort();
}
