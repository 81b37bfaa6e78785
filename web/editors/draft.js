// A puzzle's JSON in the form that is easiest to edit, in which a board is a size and lists of pieces.
import { Fault } from "../engine/engine.js";

export const FAMILIES = ["rows", "columns", "down_left", "up_right", "down_right", "up_left"];

/** @param {Draft} draft */
export const isHexagon = (draft) => "rows" in draft && !("columns" in draft);

/**
 * A tile's scene has a frame around the tile, and this has none. Its inputs are moved onto the rim.
 * @type {(puzzle: Puzzle, scene: Scene) => Scene}
 */
export function unframed({ type, board }, scene) {
    if (type !== "tile") return scene;
    const margin = (scene.height - /** @type {string[]} */ (board).length) / 2;
    const [height, width] = [scene.height - 2 * margin, scene.width - 2 * margin];
    /** @type {(place: number, size: number) => number} */
    const within = (place, size) => Math.max(0, Math.min(place - margin, size - 1));
    return {
        ...scene,
        height,
        width,
        cars: scene.cars.map(([name, row, column, length, vertical]) => [
            name,
            row - margin,
            column - margin,
            length,
            vertical,
            false,
        ]),
        walls: scene.walls
            .map(([row, column]) => /** @type {Cell} */ ([row - margin, column - margin]))
            .filter(
                ([row, column]) => Math.min(row, column) >= 0 && row < height && column < width,
            ),
        regions: scene.regions.map((region) => ({
            ...region,
            row: within(region.row, height),
            column: within(region.column, width),
        })),
    };
}

/** @type {(puzzle: Puzzle, scene: Scene) => Draft} */
export function draftOf(puzzle, scene) {
    const { height, width, walls } = scene;
    const cars = scene.cars.map(([name, row, column, length, vertical]) => {
        return { name, row, column, length, direction: vertical ? "vertical" : "horizontal" };
    });
    const { type, name, meta, max_moves } = puzzle;
    const rest = type === "tile" ? puzzle : { type, name, meta, max_moves, exit: scene.exit };
    return { ...rest, height, width, cars, walls, target: scene.cars[scene.target]?.[0] };
}

/** @type {(car: Piece) => Cell[]} */
export const cellsOf = ({ row, column, length, direction }) =>
    Array.from({ length }, (_, i) =>
        direction === "vertical" ? [row + i, column] : [row, column + i],
    );

/** A tile's file has only a picture, here of arrows. @param {Draft} draft */
function pictureOf({ height = 0, width = 0, cars = [], walls = [], target }) {
    const rows = Array.from({ length: height }, () => Array(width).fill("."));
    for (const [row, column] of walls) rows[row][column] = "x";
    for (const car of cars) {
        const signs = car.name === target ? "TTT" : car.direction === "vertical" ? "^|v" : "<->";
        cellsOf(car).forEach(([row, column], i) => {
            const found = rows[row]?.[column];
            if (found !== ".")
                throw new Fault(
                    found ? "Two pieces would share a cell." : "A car would stick out.",
                );
            rows[row][column] = signs[i === 0 ? 0 : i + 1 < car.length ? 1 : 2];
        });
    }
    return rows.map((cells) => cells.join(""));
}

/** @param {Draft} draft */
export function puzzleOf(draft) {
    if (draft.type !== "tile" || !draft.cars) return draft;
    const unlisted = ["height", "width", "cars", "walls", "target"].map((name) => [
        name,
        undefined,
    ]);
    return { ...draft, ...Object.fromEntries(unlisted), board: pictureOf(draft) };
}

/**
 * A hexagon's `height` is that of its side here.
 * @param {Draft} draft
 * @param {"height" | "width"} side
 */
export function sizeOf(draft, side) {
    const clues = draft[side === "height" ? "rows" : "columns"];
    const lines = Array.isArray(clues) ? clues.length : draft[side];
    return lines && isHexagon(draft) ? (lines + 1) / 2 : lines;
}

/**
 * Lines come and go at the end. Marked cells keep their places, if the grid still has them all.
 * @param {Draft} draft
 * @param {"height" | "width"} side
 * @param {number} size
 */
export function resize(draft, side, size) {
    if (size === sizeOf(draft, side)) return;
    const width = sizeOf(draft, "width") ?? 1;
    const marks = Array.isArray(draft.marked) && !isHexagon(draft) ? draft.marked : [];
    const lines = isHexagon(draft) ? 2 * size - 1 : size;
    draft[side] = lines;
    for (const family of isHexagon(draft) ? FAMILIES : [side === "height" ? "rows" : "columns"]) {
        const clues = draft[family];
        if (!Array.isArray(clues)) continue;
        draft[family] = Array.from({ length: lines }, (_, i) => clues[i] ?? "");
        delete draft[side];
    }
    const [rows = 0, columns = 0] = [sizeOf(draft, "height"), sizeOf(draft, "width")];
    /** @param {Cell} cell */
    const isInside = ([row, column]) => row < rows && column < columns;
    const cells = marks.map(
        (mark) => /** @type {Cell} */ ([Math.floor(mark / width), mark % width]),
    );
    const keepsMarks = cells.length > 0 && cells.every(isInside);
    draft.marked = keepsMarks ? cells.map(([row, column]) => row * columns + column) : undefined;
    delete draft.solution_map;
    draft.walls &&= draft.walls.filter(isInside);
}
