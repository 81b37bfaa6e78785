// Only compiled. Each expected error shows that a declaration is more than `any`.
import * as gadgetry from "gadgetry";

const puzzle: gadgetry.Puzzle = gadgetry.parse("a or b", { file: "mine" });
const result: gadgetry.Result = puzzle.solve({ unique: true, time: 5, size: [4, 5] });
const verdict: gadgetry.Verdict = puzzle.verify(result.solution);
const game: gadgetry.Game = puzzle.reduce("rush-hour").play();
game.step(game.moves()[0]);

export const texts: string[] = [
    gadgetry.version,
    puzzle.id,
    puzzle.render(result),
    ...game.history,
];
export const numbers: number[] = [verdict.closeness, game.winner ?? 0];
export const made: gadgetry.Puzzle[] = [...gadgetry.generate("cnf", { exclude: [puzzle] })];
export const printed: string = new gadgetry.Job("census", { size: [3, 3] }).run()[0].output;
export const line = (error: unknown) => error instanceof gadgetry.InputError && error.line;

// @ts-expect-error A fault may be null.
export const fault: string = verdict.fault;
// @ts-expect-error Time is a number.
puzzle.solve({ time: "long" });
// @ts-expect-error A number is no puzzle.
gadgetry.parse(5);
// @ts-expect-error A puzzle never changes.
puzzle.type = "cnf";
// @ts-expect-error An iterator gives puzzles.
export const ids: string[] = [...gadgetry.loadAll("many.txt")];
