// The JSON that the library speaks, as far as the page reads it. docs/ describes each member.

declare module "*.txt" {
    const text: string;
    export default text;
}

declare module "*.aag" {
    const text: string;
    export default text;
}

/** An option that takes no value is true; one that is false or undefined is left out. */
type Options = Record<string, string | number | boolean | undefined>;
type Input = { name: string; data: string | Uint8Array };
type Result = { status: number; output: string; messages: string };
type Job = { command: string; options: Options; inputs: Input[] };

/** With `session` the job is one of "play", and stays open for more lines. */
type Order = { id: number; job: Job; session?: string; line?: string; restarts?: boolean };
type Delivery = { results: Result[]; error: string };
type Reply = { id: number; delivery?: Delivery; progress?: string; crash?: string };

type Tone = "plain" | "good" | "bad";
type Cell = [row: number, column: number];
type State = "satisfied" | "possible" | "broken";
type Line = { line: string; index: number };
type Clue = Line & { clue: string };
type Repair = Clue & { new_clue: string };
type Placement = { word: string; row: number; column: number; direction: "across" | "down" };
type Port = { side: string; kind: string; row: number; column: number; open: boolean };
type Clues = string | (string | string[])[];

interface Puzzle {
    type: string;
    name?: string;
    words?: string[];
    goal?: number;
    origin?: { steps?: unknown[] };
    [member: string]: unknown;
}

type Piece = { name: string; row: number; column: number; length: number; direction: string };

/** A puzzle that is being edited. */
interface Draft extends Puzzle {
    height?: number;
    width?: number;
    cars?: Piece[];
    walls?: Cell[];
    target?: string;
}

interface Answer {
    status: string;
    message?: string;
    hidden_message?: string;
    solution: (string | number)[];
    placements: Placement[];
    score: number;
    moves: number;
    optimal: boolean;
    winner: number;
    count: string;
    exact: boolean;
    svg: string;
}

interface Analysis extends Answer {
    unique?: boolean;
    level?: string;
    difficulty?: number;
    open_cells?: Cell[];
    conflict?: Clue[];
    unneeded?: (Clue | string)[];
    repair?: Repair | null;
    minimal?: boolean;
    states?: number;
    holds?: boolean;
    breach?: string;
    counterexample?: string[];
    views?: string[][];
}

interface Hint {
    message?: string;
    solvable?: boolean;
    winner?: number;
    move?: string | number;
    row?: number;
    column?: number;
    card?: number;
    add?: Placement[];
    shift?: Cell;
    reachable?: number;
    remaining?: number;
    clues?: Clue[];
    wrong?: { row: number; column: number }[];
    clashing?: { row: number; column: number }[];
}

/** A formula's variables and clauses. `prefix` is in the order of play, and negative for ∀. */
interface Values {
    position: (number | null)[];
    names: string[];
    prefix?: number[];
    clauses: { clause: string; state: State }[];
}

interface Position {
    status: string;
    message?: string;
    replies?: { player: number; turn: string; move: string | number }[];
    over: boolean;
    moves: (string | number)[];
    position: unknown;
    svg: string;
    meaning?: string;
    hint?: Hint;
    source?: Values;
    player?: number;
    winner?: number;
    turn?: string;
    next_line?: Line;
    lines: (Line & { cells: Cell[] })[];
    clues: (Line & { state: State })[];
    names: string[];
    clauses: { clause: string; state: State }[];
    shifts: [car: string, shift: number][];
    slides: [car: string, least: number, most: number][];
    ports?: Port[];
    score: number;
    groups: number;
}

type Area = { row: number; column: number; height: number; width: number };
type Region = Area & { kind: string; label: string; variable?: number; clause?: number };
type Car = [
    name: string,
    row: number,
    column: number,
    length: number,
    vertical: boolean,
    frozen: boolean,
];

interface Scene {
    height: number;
    width: number;
    exit: string;
    /** -1 in a tile that has none. */
    target: number;
    cars: Car[];
    walls: Cell[];
    regions: Region[];
}

/** The part of a formula whose gadgets are lit. Variables count from 1, and clauses from 0. */
type Part = { kind: "variable" | "clause"; number: number };

/** What a board's job may do at the table. */
interface Hand {
    /** Resolves to whether the library took the line. If `isQuiet`, a refusal is not shown. */
    take(line: string, isQuiet?: boolean): Promise<boolean>;
    /** Keeps moves that are not legal yet. */
    pencil(moves: string): void;
}

/** What a board may ask of the table that it lies on. */
interface Host {
    puzzle: Puzzle;
    isGame: boolean;
    /** Runs the task once all earlier ones are shown, unless the board has gone by then. */
    act(task: (hand: Hand) => Promise<unknown>): Promise<unknown>;
    send(line: string): Promise<boolean>;
    /** A question about the puzzle's start, which does not hold up the play. */
    judge(command: string, options: Options): Promise<Answer>;
}

/** What a board is drawn on. */
interface Surface {
    viewport: import("./parts/viewport.js").Viewport;
    light(part: Part | null): void;
    /** Marks the gadget of a clause that is false. */
    block(clause: number | null): void;
}

/** Shows one type of puzzle, and turns gestures into lines for the library. */
interface Board {
    surface: Surface;
    controls: HTMLElement;
    instructions: string;
    show(position: Position, pencil?: string): void;
    /** The lines that enter a solution, and how to put several in one. */
    linesFor(answer: Answer): string[];
    joiner?: string;
    point(hint: Hint): void;
}

/** What an editor may ask of the workbench. */
interface Editing {
    /** Makes the change on a copy of the latest draft, once all earlier ones are shown. */
    edit(change: (draft: Draft) => unknown, typed?: HTMLInputElement): Promise<unknown>;
    reflect(field: HTMLInputElement, text: string): void;
}

/** A tab's document: all that the user has done there, valid or not. No member is empty. */
type Work = Record<string, string>;
type Placed = { tab: string; work: Work };

/** A tab. It gives its desk the function that shows the work. */
interface View {
    element: HTMLElement;
    /** Throws a `Fault` if work from outside should not take the place of what is there. */
    check?(work: Work): Promise<void>;
    /** Where a puzzle that the user opened goes, given as one line of JSON. */
    workFor(engine: import("./engine/engine.js").Engine, json: string): Promise<Placed>;
    /** The puzzle, with nothing that gives it away. */
    alone(): Placed | null;
    file(): [name: string, text: string];
}

/** What a view may ask of the page. */
interface Shell {
    send(placed: Placed): Promise<void>;
}
