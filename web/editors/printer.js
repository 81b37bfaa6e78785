// Prints the library's pages: the puzzles of the text, with their rules, grades and answers.
import { input } from "../engine/engine.js";
import { TYPED } from "../engine/messages.js";
import { button, fill, group, isPressed, make, offer, row, toggle } from "../parts/dom.js";

const SECONDS = 20;

/**
 * The library lays its pages one below another. Each becomes a window on that one picture.
 * @param {string} text
 */
function sheetsOf(text) {
    const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    const pages = svg.querySelectorAll(":scope > .page").length;
    const [width, height] = ["width", "height"].map((side) => svg.getAttribute(side));
    const src = `data:image/svg+xml,${encodeURIComponent(text)}`;
    // A little short of the paper, so that rounding starts no blank page.
    const style = `width: ${width}; height: calc(${height} / ${pages} - 1px)`;
    return Array.from({ length: pages }, (_, page) => {
        const shift = `margin-top: calc(${height} * ${-page} / ${pages})`;
        return make("div", { style }, make("img", { src, alt: "", style: shift }));
    });
}

export class Printer {
    #paper = offer(make("select", { "aria-label": "Paper" }), { a4: "A4", letter: "Letter" });
    #answers = toggle("With answers", true);
    #sheets = make("div", { class: "sheets" });

    /**
     * @param {import("../work/desk.js").Desk} desk
     * @param {HTMLElement} also
     */
    constructor(desk, also) {
        this.desk = desk;
        const print = button("Print", () => desk.search(() => this.#print()));
        this.element = group("On paper", row(print, this.#paper, this.#answers, also));
        addEventListener("afterprint", () => this.#sheets.remove());
    }

    async #print() {
        const paper = this.#paper.value;
        const options = { paper, solved: isPressed(this.#answers), time: SECONDS };
        const { engine, work } = this.desk;
        const text = await engine.text("render", options, input(work.puzzle ?? "", TYPED));
        const size = make("style", {}, `@page { size: ${paper}; margin: 0 }`);
        document.body.append(fill(this.#sheets, size, ...sheetsOf(text)));
        await Promise.all([...this.#sheets.querySelectorAll("img")].map((each) => each.decode()));
        window.print();
    }
}
