// Shows a picture that the library drew.
import { describe } from "../parts/dom.js";
import { Viewport } from "../parts/viewport.js";

const SVG = "http://www.w3.org/2000/svg";
const MOST_FITTED = 1.7;

/**
 * @param {Element} element
 * @returns {Cell | null}
 */
export function cellOf(element) {
    const { row, column } = /** @type {SVGElement} */ (element).dataset;
    return row ? [Number(row), Number(column)] : null;
}

export class Picture {
    svg = document.createElementNS(SVG, "svg");
    viewport = new Viewport(() => this.#frame(), MOST_FITTED);
    /** @type {Part | null} */
    #lit = null;
    bounds = { x: 0, y: 0, width: 1, height: 1 };

    constructor() {
        this.viewport.element.append(this.svg);
    }

    /** @param {string} text */
    show(text) {
        const parsed = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
        const svg = /** @type {SVGSVGElement} */ (/** @type {Element} */ (parsed));
        const { x, y, width, height } = svg.viewBox.baseVal;
        svg.querySelector("title")?.remove();
        this.svg.replaceWith(svg);
        this.svg = svg;
        this.bounds = { x, y, width, height };
        this.frameAll();
        this.light(this.#lit);
    }

    /** In place of a picture. @param {string} words */
    explain(words) {
        this.show(`<svg xmlns="${SVG}" viewBox="0 0 ${10 * words.length} 60"/>`);
        const text = document.createElementNS(SVG, "text");
        text.textContent = words;
        this.svg.append(describe(text, { x: 0, y: 35, fill: "currentColor" }));
    }

    frameAll() {
        this.viewport.setBounds(this.bounds);
    }

    /** @param {number | null} clause */
    block(clause) {
        this.mark("blocking", clause === null ? [] : this.all(`[data-clause="${clause}"]`));
    }

    #frame() {
        const { x, y, width, height, scale } = this.viewport;
        this.svg.style.setProperty("--scale", String(scale));
        this.svg.setAttribute("viewBox", `${x} ${y} ${width / scale} ${height / scale}`);
    }

    /** @param {Part | null} part */
    light(part) {
        this.#lit = part;
        this.svg.classList.toggle("pointing", part !== null);
        this.mark("pointed", part ? this.all(`[data-${part.kind}="${part.number}"]`) : []);
    }

    /** @param {string} selector */
    all(selector) {
        return /** @type {SVGGraphicsElement[]} */ ([...this.svg.querySelectorAll(selector)]);
    }

    /**
     * @param {Cell} cell
     * @returns {SVGGraphicsElement | null}
     */
    cell([row, column]) {
        return this.svg.querySelector(`[data-row="${row}"][data-column="${column}"]`);
    }

    /**
     * Gives these elements the class, and takes it from all others.
     * @param {string} look
     * @param {(Element | null)[]} elements
     */
    mark(look, elements) {
        for (const element of this.all(`.${look}`)) element.classList.remove(look);
        for (const element of elements) element?.classList.add(look);
    }

    /** @param {SVGGraphicsElement} element */
    centreOf(element) {
        const { x, y, width, height } = element.getBBox();
        return { x: x + width / 2, y: y + height / 2 };
    }

    /** @param {Cell} cell */
    reveal(cell) {
        const element = this.cell(cell);
        if (element) this.viewport.reveal(this.centreOf(element));
    }

    /**
     * Letters that are not yet played, in place of the last ones.
     * @param {[Cell, string][]} letters
     */
    pencil(letters) {
        for (const old of this.all(".pencil")) old.remove();
        for (const [cell, letter] of letters) {
            const element = this.cell(cell);
            if (!element) continue;
            const text = document.createElementNS(SVG, "text");
            text.textContent = letter;
            this.svg.append(describe(text, { class: "pencil", ...this.centreOf(element) }));
        }
    }
}
