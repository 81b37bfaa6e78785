// The library words its messages for a command line. Here they are put right for a page, which has
// no options, and in which most inputs are not files.

/** The names of inputs that are no files: text that the user can see, and any other. */
export const TYPED = "<typed>";
export const UNSEEN = "<unseen>";

const PLACE = /^(?:<(typed|unseen)>(?::(\d+))?(?::(\d+))?|gadgetry): (?:warning: )?/;
const OPTION = /(?<=^|[ (])--([a-z]{2}[a-z-]*)/g;
// Advice comes last, or in brackets.
const ADVICE = / \([^()]*?--[a-z]{2}[^()]*\)|(?:;|, or) (?:(?!; |, or ).)*(?<= )--[a-z]{2}[^;]*/g;

/** @param {string} line */
function plainLine(line) {
    const [place = "", kind, row, column] = PLACE.exec(line) ?? [];
    const words = line
        .slice(place.length)
        .replace(ADVICE, "")
        .replace(OPTION, (_, name) => name.replaceAll("-", " "));
    if (kind === "typed" && row)
        return `Line ${row}${column ? `, column ${column}` : ""}: ${words}`;
    return place ? words.replace(/^[a-z]/, (first) => first.toUpperCase()) : words;
}

/** @param {string} messages */
export const plainly = (messages) => messages.trim().split("\n").map(plainLine).join("\n");

/** The reason for a failure, without the warnings that came before it. @param {string} messages */
export const reasonIn = (messages) => plainly(messages.replace(/^.*: warning: .*\n(?=.)/gm, ""));
