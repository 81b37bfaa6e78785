// Random regexes, and Node's own RegExp as the judge of them.
import { times } from "../support/random.js";

export const wholeLine = (clue) => new RegExp(`^(?:${clue})$`);

export function isValid(pattern) {
    try {
        return Boolean(new RegExp(pattern));
    } catch {
        return false;
    }
}

const QUANTIFIERS = "* * + ? ? {2} {0} {1,} {0,2} {1,3} {2,}".split(" ");
const OPENERS = "( ( ( ( (?: (?: (?= (?= (?! (?<= (?<! (?<name>".split(" ");

// A well-formed pattern, whose leaves come from `atoms`. It is short, because Node's matcher
// takes exponential time on long ones.
export function randomPattern(random, atoms, depth = 3) {
    for (;;) {
        const pattern = anyPattern(random, atoms, depth);
        if (pattern.length <= 48) return pattern;
    }
}

function anyPattern(random, atoms, depth) {
    let groups = 0;
    const names = [];
    const quantifier = () =>
        random.chance(0.4) ? random.pick(QUANTIFIERS) + (random.chance(0.3) ? "?" : "") : "";
    const term = (level) => {
        if (random.chance(0.07)) return random.pick(["^", "$", "\\b", "\\B"]);
        if (random.chance(0.17)) return "\0" + quantifier();
        if (level === depth && random.chance(0.03))
            return `(${random.pick(atoms)}?)${random.pick(["{9}", "{8,40}?"])}`;
        if (level === 0 || random.chance(0.55)) return random.pick(atoms) + quantifier();
        let opener = random.pick(OPENERS);
        if (opener === "(" || opener === "(?<name>") groups++;
        if (opener === "(?<name>") {
            names.push(`n${names.length}`);
            opener = `(?<${names.at(-1)}>`;
        }
        return `${opener}${choice(level - 1)})${/^\(\?<[=!]/.test(opener) ? "" : quantifier()}`;
    };
    const sequence = (level) =>
        times(random.pick([0, 1, 1, 2, 2, 2, 3, 4]), () => term(level)).join("");
    const choice = (level) =>
        times(random.pick([1, 1, 1, 2, 2, 3]), () => sequence(level)).join("|");
    return choice(depth).replaceAll("\0", () => {
        if (groups === 0) return random.pick(atoms);
        if (names.length > 0 && random.chance(0.3)) return `\\k<${random.pick(names)}>`;
        return `(?:\\${random.between(1, groups)})`;
    });
}

// Every string of this length over the characters.
export function allTexts(characters, length) {
    if (length === 0) return [""];
    return allTexts(characters, length - 1).flatMap((start) => characters.map((c) => start + c));
}
