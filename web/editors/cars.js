// Drawing, moving and removing the pieces of a Rush Hour board. The library judges each new board.
import { Lot } from "../boards/lot.js";
import { Choice, button, make, row } from "../parts/dom.js";
import { ARROWS, isShortcut } from "../parts/viewport.js";

/** @typedef {import("../parts/viewport.js").Point} Point */

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz";

/** @param {Car[]} cars */
function unusedName(cars) {
    const used = new Set(cars.map(([name]) => name));
    let number = 0;
    while (used.has(String(number))) number++;
    return [...LETTERS].find((letter) => !used.has(letter)) ?? String(number);
}

export class CarEditor {
    /** @type {Lot | null} */
    #lot = null;
    /** @type {Puzzle} */
    #puzzle = { type: "" };
    #stage = make("div", { class: "stage" });
    #tool = new Choice("Tool", () => {}, {
        car: "Cars",
        wall: "Walls",
        erase: "Erase",
        pan: "Pan",
    });

    /** @param {(puzzle: Puzzle) => void} edited */
    constructor(edited) {
        this.edited = edited;
        /** @type {(side: "height" | "width", noun: string) => HTMLElement} */
        const resizer = (side, noun) =>
            make(
                "div",
                { class: "segments" },
                button(`− ${noun}`, () => this.#resize(side, -1)),
                button(`+ ${noun}`, () => this.#resize(side, 1)),
            );
        this.tools = row(this.#tool.element, resizer("height", "row"), resizer("width", "column"));
        this.element = make(
            "div",
            {},
            this.#stage,
            this.tools,
            make(
                "p",
                { class: "quiet" },
                "Drag over empty cells to draw a car, or drag a car to move it.",
            ),
        );
    }

    /**
     * @param {Puzzle} puzzle
     * @param {Scene} scene
     */
    show(puzzle, scene) {
        this.#puzzle = puzzle;
        if (this.#lot) return this.#lot.setScene(scene);
        const lot = (this.#lot = new Lot(scene));
        lot.viewport.grab = (at) => this.#grab(lot, at);
        lot.viewport.element.addEventListener("keydown", (event) => this.#key(lot, event));
        this.#stage.append(lot.viewport.element);
        this.tools.append(lot.viewport.buttons);
    }

    /** @param {Partial<Scene>} change */
    #propose(change) {
        if (!this.#lot) return;
        const before = this.#lot.scene;
        const { height, width, exit, cars, walls } = { ...before, ...change };
        const { type, name, meta, max_moves } = this.#puzzle;
        const list = cars.map(([name, row, column, length, vertical]) => {
            return { name, row, column, length, direction: vertical ? "vertical" : "horizontal" };
        });
        const target = before.cars[before.target][0];
        this.edited({
            type,
            name,
            meta,
            max_moves,
            height,
            width,
            exit,
            target,
            walls,
            cars: list,
        });
    }

    /**
     * @param {"height" | "width"} side
     * @param {number} change
     */
    #resize(side, change) {
        if (this.#lot) this.#propose({ [side]: this.#lot.scene[side] + change });
    }

    /**
     * Puts a car there, in place of the one with that index if there is one.
     * @param {Lot} lot
     * @param {number} index
     * @param {Area} area
     */
    #put({ scene }, index, { row, column, height, width }) {
        const cars = [...scene.cars];
        const name = cars[index]?.[0] ?? unusedName(cars);
        const length = Math.max(height, width);
        cars[index < 0 ? cars.length : index] = [name, row, column, length, height > width, false];
        this.#propose({ cars });
    }

    /**
     * @param {Lot} lot
     * @param {Point} start
     * @returns {import("../parts/viewport.js").Drag | null}
     */
    #grab(lot, start) {
        const { cars, walls, height, width } = lot.scene;
        const [row, column] = [Math.floor(start.y), Math.floor(start.x)];
        const tool = this.#tool.value;
        if (tool === "pan" || row < 0 || column < 0 || row >= height || column >= width)
            return null;
        const car = (lot.selected = lot.carAt(start));
        const otherWalls = walls.filter((wall) => wall[0] !== row || wall[1] !== column);
        const abandon = () => {
            lot.ghost = null;
            lot.repaint();
        };
        return {
            abandon,
            move: (at) => {
                if (tool !== "car") return;
                const [down, right] = [Math.floor(at.y) - row, Math.floor(at.x) - column];
                const held = car >= 0 && lot.areaOf(car);
                lot.ghost = held
                    ? { ...held, row: held.row + down, column: held.column + right }
                    : Math.abs(down) > Math.abs(right)
                      ? {
                            row: row + Math.min(down, 0),
                            column,
                            height: Math.abs(down) + 1,
                            width: 1,
                        }
                      : {
                            row,
                            column: column + Math.min(right, 0),
                            height: 1,
                            width: Math.abs(right) + 1,
                        };
                if (!down && !right) lot.ghost = null;
                lot.repaint();
            },
            drop: () => {
                if (lot.ghost) this.#put(lot, car, lot.ghost);
                else if (tool === "erase")
                    this.#propose({ cars: cars.filter((_, i) => i !== car), walls: otherWalls });
                else if (tool === "wall")
                    this.#propose({
                        walls:
                            otherWalls.length < walls.length
                                ? otherWalls
                                : [...walls, [row, column]],
                    });
                if (tool !== "car") lot.selected = -1;
                abandon();
            },
        };
    }

    /**
     * @param {Lot} lot
     * @param {KeyboardEvent} event
     */
    #key(lot, event) {
        const { cars } = lot.scene;
        const step = ARROWS[event.key];
        if (isShortcut(event)) return;
        if (event.key === " ") lot.select((lot.selected + 1) % cars.length);
        else if (!cars[lot.selected]) return;
        else if (step) {
            const area = lot.areaOf(lot.selected);
            this.#put(lot, lot.selected, {
                ...area,
                row: area.row + step[0],
                column: area.column + step[1],
            });
        } else if (event.key === "Delete" || event.key === "Backspace") {
            this.#propose({ cars: cars.filter((_, i) => i !== lot.selected) });
            lot.select(-1);
        } else return;
        event.preventDefault();
    }
}
