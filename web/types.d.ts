// The JSON that the library speaks, as far as the page reads it. docs/ describes each member.

declare module "*.txt" {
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
type Delivery = { results: Result[]; error: string; saved?: string };
type Reply = { id: number; delivery?: Delivery; progress?: string; crash?: string };

type Cell = [row: number, column: number];
type State = "satisfied" | "possible" | "broken";
type Line = { line: string; index: number };
type Clue = Line & { clue: string };
type Placement = { word: string; row: number; column: number; direction: "across" | "down" };
type Port = { side: string; kind: string; row: number; column: number; open: boolean };
type Clues = string | (string | string[])[];

interface Puzzle {
    type: string;
    name?: string;
    words?: string[];
    goal?: number;
    [member: string]: unknown;
}

interface Answer {
    status: string;
    message?: string;
    solvable: boolean;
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
}

interface Position {
    status: string;
    message?: string;
    notes?: string[];
    over: boolean;
    moves: (string | number)[];
    position: unknown;
    svg: string;
    meaning?: string;
    hint?: Hint;
    answer?: Answer;
    player?: number;
    winner?: number;
    turn?: string;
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

/** What a board may ask of the table that it lies on. */
interface Host {
    puzzle: Puzzle;
    isGame: boolean;
    /** Resolves to whether the library took the line. */
    send(line: string): Promise<boolean>;
}

/** Shows one type of puzzle, and turns gestures into lines for the library. */
interface Board {
    viewport: import("./parts/viewport.js").Viewport;
    controls: HTMLElement;
    instructions: string;
    show(position: Position): void;
    /** The lines that enter a solution from the start, and how to put several in one. */
    linesFor(answer: Answer): string[];
    joiner?: string;
    point(hint: Hint): void;
    light(part: Part | null): void;
}

/** What is needed to set a view up again, after a reload or from a shared address. */
type Work = Record<string, string>;

interface View {
    element: HTMLElement;
    /** Without work, it shows an example. If it fails, the view is as it was. */
    restore(work: Work | null): Promise<void>;
    /** Takes a puzzle that the user opened, as one line of JSON. */
    accept(text: string): Promise<void>;
    work(): Work;
    file(): Promise<{ name: string; text: string }>;
}

/** What a view may ask of the page. */
interface Shell {
    changed(): void;
    play(text: string): void;
}
