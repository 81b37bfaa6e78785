// A plain crossword solver on Node's RegExp, and random puzzles to try it on.
import { times } from "../support/random.js";
import { allTexts, randomPattern, wholeLine } from "./regexes.js";

export const crossword = (members) => ({ type: "regex-crossword", ...members });

const FAMILIES = ["rows", "columns", "down_left", "up_right", "down_right", "up_left"];

// The rows' lengths, and each line as its family, index and cells [row, place] in reading order.
export function geometry(puzzle) {
    const slanting = puzzle.down_left ?? puzzle.up_right;
    const height = puzzle.height ?? puzzle.rows.length;
    const width = puzzle.width ?? (puzzle.columns ?? slanting).length;
    const middle = (height - 1) / 2;
    const lengths = times(height, (row) => width - (slanting ? Math.abs(row - middle) : 0));
    const cells = lengths.flatMap((length, row) => times(length, (place) => [row, place]));
    const lineOf = (family, [row, place]) => {
        if (family === "rows") return row;
        if (family === "columns") return place;
        const leftward = family === "down_left" || family === "up_right";
        return place + Math.max(0, leftward ? row - middle : middle - row);
    };
    const lines = FAMILIES.filter((family) => family in puzzle).flatMap((family) =>
        times(family === "rows" ? height : width, (index) => {
            const own = cells.filter((cell) => lineOf(family, cell) === index);
            return { family, index, cells: family.startsWith("up") ? own.reverse() : own };
        }),
    );
    return { lengths, lines };
}

export function cluesOf(puzzle, { family, index }) {
    const clues = puzzle[family];
    return [typeof clues === "string" ? clues : clues[index]].flat().filter(Boolean);
}

// Every solution, as an array of rows.
export function bruteForce(puzzle) {
    const { lengths, lines } = geometry(puzzle);
    const checks = lines.map((line) => ({
        ...line,
        regexes: cluesOf(puzzle, line).map(wholeLine),
        lastRow: Math.max(...line.cells.map(([row]) => row)),
    }));
    let grids = [[]];
    lengths.forEach((length, row) => {
        const due = checks.filter((line) => line.lastRow === row);
        const texts = allTexts([...puzzle.alphabet], length).map((text) => [...text]);
        grids = grids
            .flatMap((grid) => texts.map((text) => [...grid, text]))
            .filter((grid) =>
                due.every(({ cells, regexes }) => {
                    const text = cells.map(([r, place]) => grid[r][place]).join("");
                    return regexes.every((regex) => regex.test(text));
                }),
            );
    });
    return grids.map((grid) => grid.map((row) => row.join("")));
}

const SHAPES = [
    [1, 1, "ABC-"],
    [1, 4, "ABC-"],
    [2, 2, "ABC-"],
    [2, 2, "A😀😎é"],
    [2, 3, "AB-"],
    [3, 2, "ABC"],
    [3, 3, "AB"],
    [2, 5, "AB"],
    [4, 2, "A-"],
    [3, 3, "AB", "hexagon"],
    [3, 2, "AB-", "hexagon"],
];

const TIDY_CLUES = [
    "A*B*",
    "B*AB*",
    ".*A.*",
    "[^A]*|A*",
    "(.)\\1*",
    "(?!.*(.).*\\1).*",
    "B*(AB*AB*)*",
];

// Most clues match a planted grid, since random ones alone would leave few puzzles solvable.
export function randomCrossword(random) {
    const [height, width, alphabet, hexagon] = random.pick(SHAPES);
    const letters = [...alphabet];
    const families = hexagon
        ? ["rows", random.pick(["down_left", "up_right"]), random.pick(["down_right", "up_left"])]
        : ["rows", "columns"];
    const puzzle = crossword({ height, width, alphabet });
    for (const family of families) puzzle[family] = [];
    const { lengths, lines } = geometry(puzzle);
    const planted = lengths.map((length) => times(length, () => random.pick(letters)));
    const atoms = [letters[0], letters[1], ".", ".", ".", `[^${letters[0]}]`, "\\w", "[A-B]"];
    const clueFor = (text) => {
        for (;;) {
            const clue = random.chance(0.1)
                ? random.pick(TIDY_CLUES)
                : randomPattern(random, atoms, 2);
            if (wholeLine(clue).test(text) || random.chance(0.003)) return clue;
        }
    };
    for (const { family, cells } of lines) {
        const text = cells.map(([row, place]) => planted[row][place]).join("");
        puzzle[family].push(times(random.pick([0, 1, 1, 1, 1, 2]), () => clueFor(text)));
    }
    if (!hexagon && random.chance(0.3)) {
        puzzle.rows = random.chance(0.5) ? random.pick(TIDY_CLUES) : (puzzle.rows[0][0] ?? "");
        puzzle.columns = times(width, () => random.pick(TIDY_CLUES));
    }
    return puzzle;
}

// Fenner and Padé's crossword for a formula: it has (clauses)! solutions for each model.
export function crosswordOfFormula(variables, clauses, [zero, one] = "01", order = (list) => list) {
    const count = clauses.length;
    const any = `(${zero}|${one})`;
    const literal = (l) =>
        any.repeat(Math.abs(l) - 1) + (l > 0 ? one : zero) + any.repeat(variables - Math.abs(l));
    const alternatives = clauses.map(
        (clause, i) =>
            `${zero.repeat(i)}${one}${zero.repeat(count - 1 - i)}(${clause.map(literal).join("|")})`,
    );
    return crossword({
        height: count + 1,
        width: count + variables,
        rows: order([...alternatives, `${one.repeat(count)}${zero}*`]).join("|"),
        columns: order([`${one}${zero}*${one}${zero}*`, `${zero}(${zero}*|${one}*)`]).join("|"),
    });
}
