// A Rush Hour scene on a canvas, where SVG would be too slow for a circuit. Units are cells.
import { make } from "../parts/dom.js";
import { Viewport } from "../parts/viewport.js";
import { paintLot } from "./lot_painting.js";

const MOST_FITTED = 80;

// A canvas does not follow the style sheet by itself.
matchMedia("(prefers-color-scheme: dark)").onchange = () => {
    for (const canvas of document.querySelectorAll("canvas"))
        canvas.dispatchEvent(new Event("repaint"));
};

export class Lot {
    canvas = make("canvas");
    viewport = new Viewport(() => this.repaint(), MOST_FITTED);
    /** How far cars stand from where the scene has them, by index. @type {Map<number, number>} */
    shifts = new Map();
    selected = -1;
    /** An outline of where a car might go. @type {Area | null} */
    ghost = null;
    /** @type {Port[]} */
    ports = [];
    /** @type {Region[]} */
    lit = [];
    /** Those of a clause that is false. @type {Region[]} */
    blocked = [];
    #isDirty = false;

    /** @param {Scene} scene */
    constructor(scene) {
        this.scene = scene;
        this.viewport.element.append(this.canvas);
        this.viewport.element.classList.add("lot");
        this.canvas.addEventListener("repaint", () => this.repaint());
        this.setScene(scene);
    }

    /** @param {Part | null} part */
    light(part) {
        this.lit = this.#regionsOf(part, "lit");
    }

    /** @param {number | null} number */
    block(number) {
        this.blocked = this.#regionsOf(
            number === null ? null : { kind: "clause", number },
            "blocked",
        );
    }

    /**
     * @param {Part | null} part
     * @param {string} look The attribute that names them, since a canvas has no elements.
     */
    #regionsOf(part, look) {
        const regions = this.scene.regions.filter(
            (each) => part && each[part.kind] === part.number,
        );
        this.viewport.element.dataset[look] = regions.map(({ label }) => label).join("; ");
        this.repaint();
        return regions;
    }

    /** @param {Scene} scene */
    setScene(scene) {
        this.scene = scene;
        const rim = Math.max(0.6, Math.max(scene.width, scene.height) / 40);
        const [width, height] = [scene.width + 2 * rim, scene.height + 2 * rim];
        this.viewport.setBounds({ x: -rim, y: -rim, width, height });
    }

    repaint() {
        if (this.#isDirty) return;
        this.#isDirty = true;
        requestAnimationFrame(() => {
            this.#isDirty = false;
            paintLot(this);
        });
    }

    /**
     * @param {number} car
     * @returns {Area}
     */
    areaOf(car, shift = this.shifts.get(car) ?? 0) {
        const [, row, column, length, vertical] = this.scene.cars[car];
        return vertical
            ? { row: row + shift, column, height: length, width: 1 }
            : { row, column: column + shift, height: 1, width: length };
    }

    /**
     * The car's index, or -1.
     * @param {import("../parts/viewport.js").Point} at
     */
    carAt({ x, y }) {
        return this.scene.cars.findIndex((_, car) => {
            const { row, column, height, width } = this.areaOf(car);
            return y >= row && y < row + height && x >= column && x < column + width;
        });
    }

    /** @param {number} car */
    select(car) {
        this.selected = car;
        if (car >= 0) {
            const { row, column, height, width } = this.areaOf(car);
            this.viewport.reveal({ x: column + width / 2, y: row + height / 2 });
        }
        this.repaint();
    }
}
