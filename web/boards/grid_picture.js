// The picture of a regex grid. Where its clues would be too small to read, it shows the grid alone.
import { lineName } from "../parts/words.js";
import { Picture } from "./picture.js";

/** @import { Box } from "../parts/viewport.js" */

// The library writes clues in 14 units, and they should have 12 pixels.
const LEAST_SCALE = 12 / 14;
const MARGIN = 8;

export class GridPicture extends Picture {
    /** @type {(isCramped: boolean) => void} */
    onCramped = () => {};
    #isCramped = false;
    /** @type {{layout: string, whole: Box, grid: Box} | null} */
    #boxes = null;

    constructor() {
        super();
        const again = () => requestAnimationFrame(() => this.frameAll());
        new ResizeObserver(again).observe(this.viewport.element);
    }

    frameAll() {
        const { clientWidth, parentElement: stage } = this.viewport.element;
        if (!clientWidth || !stage) return super.frameAll();
        const room = parseFloat(getComputedStyle(stage).maxHeight) || Infinity;
        const { whole, grid } = this.#measure();
        const isCramped = Math.min(clientWidth / whole.width, room / whole.height) < LEAST_SCALE;
        if (isCramped !== this.#isCramped) this.onCramped((this.#isCramped = isCramped));
        this.svg.classList.toggle("cramped", isCramped);
        this.viewport.setBounds(isCramped ? grid : whole);
    }

    /** Once for each layout. The size of text wavers with the scale, and so would the picture. */
    #measure() {
        const lengths = this.all("[data-line]").map((label) => label.textContent?.length);
        const layout = JSON.stringify([this.bounds, lengths]);
        if (this.#boxes?.layout === layout) return this.#boxes;
        const [whole, grid] = [false, true].map((isCramped) => {
            this.svg.classList.toggle("cramped", isCramped);
            const { x, y, width, height } = this.svg.getBBox();
            return {
                x: x - MARGIN,
                y: y - MARGIN,
                width: width + 2 * MARGIN,
                height: height + 2 * MARGIN,
            };
        });
        return (this.#boxes = { layout, whole, grid });
    }

    /** Lights the clues of these lines, and no others. @param {Line[]} lines */
    cite(lines) {
        this.mark(
            "cited",
            lines.flatMap((line) => this.all(`[data-line="${lineName(line)}"]`)),
        );
    }
}
