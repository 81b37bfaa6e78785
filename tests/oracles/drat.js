// A checker of proofs, which shares nothing with the solver. It accepts a clause only if unit
// propagation refutes its negation (RUP), which is the part of DRAT that CaDiCaL writes. Deleting a
// clause never helps a proof, so deletions are passed over.
export const clausesOf = (text) =>
    text
        .split("\n")
        .filter((line) => /^-?\d/.test(line))
        .map((line) => line.trim().split(" ").slice(0, -1).map(Number));

export function refutes(formula, proof) {
    const having = new Map();
    const signs = [];
    const isTrue = (literal) => signs[Math.abs(literal)] === Math.sign(literal);

    // Makes the literals true, with all that follows, and lists them in `added`. False on a conflict.
    function propagate(literals, added) {
        const queue = [...literals];
        for (const literal of queue) {
            if (isTrue(-literal)) return false;
            if (isTrue(literal)) continue;
            signs[Math.abs(literal)] = Math.sign(literal);
            added.push(literal);
            for (const clause of having.get(-literal) ?? []) {
                if (clause.some(isTrue)) continue;
                const open = clause.filter((other) => !isTrue(-other));
                if (open.length === 0) return false;
                if (open.length === 1) queue.push(open[0]);
            }
        }
        return true;
    }

    // False once the clauses contradict each other by propagation alone.
    function add(literals) {
        const clause = [...new Set(literals)];
        for (const literal of clause)
            (having.get(literal) ?? having.set(literal, []).get(literal)).push(clause);
        const open = clause.filter((literal) => !isTrue(-literal));
        return open.length > 1 || (open.length === 1 && propagate(open, []));
    }

    function follows(clause) {
        const assumed = [];
        const isConsistent = propagate(
            clause.map((literal) => -literal),
            assumed,
        );
        for (const literal of assumed) signs[Math.abs(literal)] = 0;
        return !isConsistent;
    }

    if (!clausesOf(formula).every(add)) return true;
    for (const clause of clausesOf(proof)) {
        if (!follows(clause)) return false;
        if (!add(clause)) return true;
    }
    return false;
}
