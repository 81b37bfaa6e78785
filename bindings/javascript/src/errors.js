// What the package throws, besides TypeError and RangeError for wrong arguments.

/** A puzzle or a solution is wrong, or unfit for the call. */
export class InputError extends Error {
    name = "InputError";

    /** @param {string} message */
    constructor(message, file = "", line = 0, column = 0) {
        const place = [file, line, column].filter(Boolean).join(":");
        super(place ? `${place}: ${message}` : message);
        /** The name of the input. */
        this.file = file;
        /** From 1, or null if the fault has no place. */
        this.line = line || null;
        /** From 1, in characters; or null. */
        this.column = column || null;
    }
}

/** The rules forbid the move, or there is none to take back. The game is as it was. */
export class IllegalMove extends Error {
    name = "IllegalMove";
}

/** Time or memory ran out, or `stop` said to stop, in a call that has no result to say so in. */
export class LimitError extends Error {
    name = "LimitError";
}

/** The engine failed in this call. Later calls work, and no puzzle or game is lost. */
export class EngineError extends Error {
    name = "EngineError";
}
