// Crozzle's rules on a picture, and every grid of a tiny board.
import { times } from "../support/random.js";

export const crozzle = (words, members = {}) => ({ type: "crozzle", words, ...members });

const usualValue = (letter) =>
    letter === "Z" ? 64 : 2 << Math.floor((letter.charCodeAt(0) - 65) / 6);

// The score of these rows, or null if they break a rule. The goal is not looked at.
export function scoreOf(puzzle, rows) {
    const columns = times(rows[0].length, (c) => rows.map((row) => row[c]).join(""));
    const runs = [...rows, ...columns].flatMap((line) => line.match(/[^.]{2,}/g) ?? []);
    if (!runs.length || new Set(runs).size < runs.length) return null;
    if (!runs.every((run) => puzzle.words.includes(run))) return null;
    if (rows.length > (puzzle.height ?? 10) || columns.length > (puzzle.width ?? 15)) return null;

    const has = (r, c) => (rows[r]?.[c] ?? ".") !== ".";
    const seen = new Set();
    const flood = (r, c) => {
        if (!has(r, c) || seen.has(`${r},${c}`)) return 0;
        seen.add(`${r},${c}`);
        return 1 + flood(r + 1, c) + flood(r - 1, c) + flood(r, c + 1) + flood(r, c - 1);
    };
    const cells = rows
        .flatMap((row, r) => [...row].map((letter, c) => [r, c, letter]))
        .filter(([r, c]) => has(r, c));
    const groups = cells.map(([r, c]) => flood(r, c)).filter(Boolean);
    if (groups.includes(1) || groups.length > (puzzle.groups ?? 1)) return null;
    return cells
        .filter(([r, c]) => (has(r + 1, c) || has(r - 1, c)) && (has(r, c + 1) || has(r, c - 1)))
        .reduce(
            (sum, [, , letter]) => sum + (puzzle.values?.[letter] ?? usualValue(letter)),
            runs.length * (puzzle.points ?? 10),
        );
}

// The score of each layout: each legal grid that touches the top and the left edge.
export function allScores(puzzle) {
    const letters = [".", ...new Set(puzzle.words.join(""))];
    let rows = [""];
    for (let i = 0; i < puzzle.width; i++)
        rows = rows.flatMap((row) => letters.map((letter) => row + letter));
    const wordsOnly = (line) =>
        (line.match(/[^.]{2,}/g) ?? []).every((run) => puzzle.words.includes(run));
    const mayGoOn = (column) => {
        const last = column.match(/[^.]*$/)[0];
        return (
            wordsOnly(column.slice(0, column.length - last.length)) &&
            (last.length < 2 || puzzle.words.some((word) => word.startsWith(last)))
        );
    };
    rows = rows.filter(wordsOnly);
    let grids = rows.filter((row) => /[^.]/.test(row)).map((row) => [row]);
    for (let r = 1; r < puzzle.height; r++)
        grids = grids.flatMap((grid) => {
            const columns = times(puzzle.width, (c) => grid.map((row) => row[c]).join(""));
            const next = columns.map((column) => letters.filter((each) => mayGoOn(column + each)));
            return rows
                .filter((row) => next.every((allowed, c) => allowed.includes(row[c])))
                .map((row) => [...grid, row]);
        });
    return grids
        .filter((grid) => grid.some((row) => row[0] !== "."))
        .map((grid) => scoreOf(puzzle, grid))
        .filter((score) => score !== null);
}

export function randomWords(random, count, letters, [least, most]) {
    const words = times(count, () =>
        times(random.between(least, most), () => random.pick(letters)).join(""),
    );
    return [...new Set(words)];
}
