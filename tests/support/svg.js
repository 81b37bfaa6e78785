// A strict reader for the part of XML that the pictures use.
import assert from "node:assert/strict";
import { run } from "./command.js";

const ENTITIES = { lt: "<", gt: ">", amp: "&", quot: '"' };
const ELEMENTS = "svg title style g rect circle path text tspan animateTransform".split(" ");

function decoded(text) {
    assert.doesNotMatch(text, /&(?!(lt|gt|amp|quot);)/);
    return text.replace(/&(\w+);/g, (_, name) => ENTITIES[name]);
}

// An element has its attributes as members, and `tag`, `parent`, `children` and `text`.
export function parseSvg(source) {
    assert.doesNotMatch(source, /[^\n\x20-\x7e\xa0-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u);
    const token = /<(\w+)((?: [\w:-]+="[^"<]*")*)(\/?)>|<\/(\w+)>|([^<>]+)/y;
    const document = { children: [], text: "" };
    let open = document;
    while (token.lastIndex < source.length) {
        const at = token.lastIndex;
        const [whole, tag, attributes, isEmpty, closed, text] = token.exec(source) ?? [];
        assert.ok(whole, `malformed at ${source.slice(at, at + 80)}`);
        if (text) {
            open.text += decoded(text);
        } else if (closed) {
            assert.equal(closed, open.tag);
            if (closed === "tspan") open.parent.text += open.text;
            open = open.parent;
        } else {
            assert.ok(ELEMENTS.includes(tag), tag);
            const element = { tag, parent: open, children: [], text: "" };
            for (const [, name, value] of attributes.matchAll(/ ([\w:-]+)="([^"]*)"/g)) {
                assert.ok(!(name in element), `${name} twice`);
                element[name] = /^-?\d+$/.test(value) ? Number(value) : decoded(value);
            }
            open.children.push(element);
            if (!isEmpty) open = element;
        }
    }
    assert.ok(open === document && document.text.trim() === "" && document.children.length === 1);
    assert.equal(document.children[0].xmlns, "http://www.w3.org/2000/svg");
    return document.children[0];
}

export const descendants = (element) =>
    element.children.flatMap((child) => [child, ...descendants(child)]);

export const has = (element, name) => (element.class ?? "").split(" ").includes(name);

// By a tag, classes or both, as in "rect.car.target".
export function select(root, selector) {
    const [tag, ...classes] = selector.split(".");
    return descendants(root).filter(
        (element) => (!tag || element.tag === tag) && classes.every((name) => has(element, name)),
    );
}

export const texts = (root, selector = "text") => select(root, selector).map(({ text }) => text);

// The picture that `render` draws, with this exit status.
export function render(args, status = 0) {
    const done = run(["render", ...args]);
    assert.equal(done.status, status, done.err);
    return parseSvg(done.out);
}

// The point that a text hangs on: on its axis, at the end or in the middle that is its anchor.
export const anchorOf = (text) => [text.x, text.y - Math.floor(text["font-size"] * 0.35)];

// A unit vector along which a text is read.
export function headingOf(text) {
    const angle = (Number(text.transform?.match(/\d+/)[0] ?? 0) * Math.PI) / 180;
    return [Math.cos(angle), Math.sin(angle)];
}

// The corners of the ink of a text, in a monospaced font of ordinary letters.
export function cornersOf(text) {
    const [[x, y], [cos, sin], size] = [anchorOf(text), headingOf(text), text["font-size"]];
    const width = [...text.text].length * size * 0.602;
    const start = -width * ({ middle: 0.5, end: 1 }[text["text-anchor"]] ?? 0);
    return [
        [start, -size / 2],
        [start + width, -size / 2],
        [start + width, size / 2],
        [start, size / 2],
    ].map(([along, aside]) => [x + along * cos - aside * sin, y + along * sin + aside * cos]);
}

// Whether two rectangles, each given by its corners in order, share some area.
export function overlap(first, second) {
    const isSeparating = ([dx, dy]) => {
        const [a, b] = [first, second].map((box) => box.map(([x, y]) => x * dx + y * dy));
        return Math.max(...a) <= Math.min(...b) || Math.max(...b) <= Math.min(...a);
    };
    const sides = (box) => [1, 3].map((i) => [box[i][0] - box[0][0], box[i][1] - box[0][1]]);
    return ![...sides(first), ...sides(second)].some(isSeparating);
}
