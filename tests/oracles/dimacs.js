// Formulas for outside solvers, written without our own encoders.
import { times } from "../support/random.js";

/** @param {{variables: number, prefix?: (string | number)[][], clauses: number[][]}} formula */
export function dimacs({ variables, prefix = [], clauses }) {
    const lines = [...prefix, ...clauses].map((line) => [...line, 0].join(" ") + "\n");
    return `p cnf ${variables} ${clauses.length}\n${lines.join("")}`;
}

/**
 * Variable i + 1 says that card i is kept.
 * @param {string[]} cards
 */
export function cardClauses(cards) {
    const columns = cards.map((card) => card.split("/"));
    return times(2 * columns[0][0].length, (hole) =>
        columns.flatMap((card, i) =>
            [i + 1, -i - 1].filter((_, flipped) => card[(hole % 2) ^ flipped][hole >> 1] === "#"),
        ),
    );
}

/**
 * One more pigeon than holes, which is false and takes a SAT solver exponential time.
 * @param {number} holes
 */
export function pigeons(holes) {
    /** @type {(pigeon: number, hole: number) => number} */
    const place = (pigeon, hole) => pigeon * holes + hole + 1;
    const somewhere = times(holes + 1, (pigeon) => times(holes, (hole) => place(pigeon, hole)));
    const apart = times(holes + 1, (a) =>
        times(a, (b) => times(holes, (hole) => [-place(a, hole), -place(b, hole)])),
    );
    return { type: "cnf", clauses: [...somewhere, ...apart.flat(2)] };
}
