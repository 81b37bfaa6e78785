// Drawing, moving and removing the pieces of a board or a tile. The library judges each new board,
// and may list or name its cars anew. So a car is known by a cell that it covers.
import { Lot } from "../boards/lot.js";
import { Choice, make, row } from "../parts/dom.js";
import { ARROWS, isSameCell, isShortcut } from "../parts/viewport.js";
import { cellsOf } from "./draft.js";

/** @import { Drag, Point } from "../parts/viewport.js" */

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz";
const ADVICE =
    "Drag over empty cells to draw a car, or drag a car to move it. Keys: Space chooses a car, the arrows move it, and Delete removes it.";

/** @param {Piece[]} cars */
function unusedName(cars) {
    const used = new Set(cars.map(({ name }) => name));
    let number = 0;
    while (used.has(String(number))) number++;
    return [...LETTERS].find((letter) => !used.has(letter)) ?? String(number);
}

/** @type {(draft: Draft, cell: Cell | null) => Piece | undefined} */
const carOn = ({ cars }, cell) =>
    cars?.find((car) => cellsOf(car).some((each) => isSameCell(each, cell)));

/**
 * The straight line of cells from one towards another, along the longer way.
 * @type {(row: number, column: number, down: number, right: number) => Area}
 */
const stroke = (row, column, down, right) =>
    Math.abs(down) > Math.abs(right)
        ? { row: row + Math.min(down, 0), column, height: Math.abs(down) + 1, width: 1 }
        : { row, column: column + Math.min(right, 0), height: 1, width: Math.abs(right) + 1 };

export class CarEditor {
    /** @type {Lot | null} */
    #lot = null;
    /** A cell of the chosen car. @type {Cell | null} */
    #chosen = null;
    /** Where that will be, if the change that is being judged is taken. @type {Cell | null} */
    #proposed = null;
    #stage = make("div", { class: "stage" });
    #tool = new Choice("Tool", () => {}, {
        car: "Cars",
        wall: "Walls",
        erase: "Erase",
        pan: "Pan",
    });
    #tools = row(this.#tool.element);
    element = make("div", {}, this.#stage, this.#tools, make("p", { class: "quiet" }, ADVICE));

    /** @param {Editing} editing */
    constructor(editing) {
        this.editing = editing;
    }

    /** @param {Scene} scene */
    show(scene) {
        const lot = (this.#lot ??= this.#makeLot(scene));
        lot.setScene(scene);
        lot.ports = scene.regions
            .filter(({ kind }) => kind === "input" || kind === "output")
            .map((region) => ({ ...region, side: "", open: false }));
        this.#choose(this.#proposed ?? this.#chosen);
    }

    /** @param {Scene} scene */
    #makeLot(scene) {
        const lot = new Lot(scene);
        lot.viewport.grab = (at) => this.#grab(lot, at);
        lot.viewport.element.addEventListener("keydown", (event) => this.#key(lot, event));
        this.#stage.append(lot.viewport.element);
        this.#tools.append(lot.viewport.buttons);
        return lot;
    }

    /** @param {Cell | null} cell */
    #choose(cell) {
        const lot = this.#lot;
        if (!lot) return;
        lot.select(cell ? lot.carAt({ x: cell[1], y: cell[0] }) : -1);
        this.#chosen = lot.selected < 0 ? null : cell;
        this.#proposed = null;
    }

    /** @param {(draft: Draft) => unknown} change Runs after all earlier ones are shown. */
    #edit(change) {
        void this.editing.edit((draft) => {
            this.#proposed = null;
            if (draft.cars) change(draft);
        });
    }

    /** @type {(draft: Draft, step: Cell) => void} */
    #shift(draft, [down, right]) {
        const car = carOn(draft, this.#chosen);
        if (!car) return;
        this.#proposed = [(car.row += down), (car.column += right)];
    }

    /** @type {(draft: Draft, area: Area) => void} */
    #draw({ cars = [] }, { row, column, height, width }) {
        const direction = height > width ? "vertical" : "horizontal";
        cars.push({ name: unusedName(cars), row, column, length: height * width, direction });
        this.#proposed = [row, column];
    }

    /** @type {(draft: Draft, cell: Cell | null) => void} */
    #erase(draft, cell) {
        const car = carOn(draft, cell);
        draft.cars = draft.cars?.filter((each) => each !== car);
        draft.walls = draft.walls?.filter((wall) => !isSameCell(wall, cell));
    }

    /** A stroke that starts on a wall takes walls away. @type {(draft: Draft, from: Cell, area: Area) => void} */
    #build(draft, from, { row, column, height, width }) {
        const { walls = [], height: rows = 0, width: columns = 0 } = draft;
        const direction = height > width ? "vertical" : "horizontal";
        const cells = cellsOf({ name: "", row, column, length: height * width, direction }).filter(
            (cell) => Math.min(...cell) >= 0 && cell[0] < rows && cell[1] < columns,
        );
        const others = walls.filter((wall) => !cells.some((cell) => isSameCell(wall, cell)));
        draft.walls = walls.some((wall) => isSameCell(wall, from)) ? others : [...others, ...cells];
    }

    /**
     * @param {Lot} lot
     * @param {Point} start
     * @returns {Drag | null}
     */
    #grab(lot, start) {
        const [row, column] = [Math.floor(start.y), Math.floor(start.x)];
        const { height, width } = lot.scene;
        const tool = this.#tool.value;
        if (tool === "pan" || row < 0 || column < 0 || row >= height || column >= width)
            return null;
        const car = tool === "car" ? lot.carAt(start) : -1;
        const held = car >= 0 && lot.areaOf(car);
        let [down, right] = [0, 0];
        const abandon = () => {
            lot.ghost = null;
            lot.repaint();
        };
        /** @param {Draft} draft */
        const change = (draft) => {
            const area = stroke(row, column, down, right);
            this.#choose(tool === "car" ? [row, column] : null);
            if (tool === "erase") this.#erase(draft, [row, column]);
            else if (tool === "wall") this.#build(draft, [row, column], area);
            else if (this.#chosen) this.#shift(draft, [down, right]);
            else if (down || right) this.#draw(draft, area);
        };
        return {
            abandon,
            move: (at) => {
                [down, right] = [Math.floor(at.y) - row, Math.floor(at.x) - column];
                lot.ghost = held
                    ? { ...held, row: held.row + down, column: held.column + right }
                    : stroke(row, column, down, right);
                if (tool === "erase" || (!down && !right)) lot.ghost = null;
                lot.repaint();
            },
            drop: () => {
                this.#edit(change);
                abandon();
            },
        };
    }

    /**
     * @param {Lot} lot
     * @param {KeyboardEvent} event
     */
    #key(lot, event) {
        const step = ARROWS[event.key];
        if (isShortcut(event)) return;
        if (step) this.#edit((draft) => this.#shift(draft, step));
        else if (event.key === " ")
            this.#edit(({ cars = [] }) => {
                const next = cars[(lot.selected + 1) % cars.length];
                this.#choose(next ? [next.row, next.column] : null);
            });
        else if (event.key === "Delete" || event.key === "Backspace")
            this.#edit((draft) => this.#erase(draft, this.#chosen));
        else return;
        event.preventDefault();
    }
}
