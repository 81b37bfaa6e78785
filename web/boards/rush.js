// Rush Hour: cars are dragged within the room that the library says they have.
import { fill, make } from "../parts/dom.js";
import { ARROWS, isShortcut } from "../parts/viewport.js";
import { counted } from "../parts/words.js";
import { Lot } from "./lot.js";

const GLIDE_MS = 120;
// On smaller cells, a press pans.
const GRAB_FROM_PIXELS = 6;

/** @type {(name: string, distance: number) => string} */
const moveOf = (name, distance) => `${name}${distance < 0 ? "" : "+"}${distance}`;

/** @implements {Board} */
export class RushBoard {
    joiner = " ";
    controls = make("div");
    /**
     * Where the library has the cars; the lot may be on its way there.
     * @type {Map<number, number>}
     */
    #shifts = new Map();
    /** @type {Map<number, [least: number, most: number]>} */
    #room = new Map();
    #dragged = -1;
    #frame = 0;

    /**
     * @param {Host} host
     * @param {Scene} scene
     */
    constructor(host, scene) {
        const aim =
            host.puzzle.type === "tile"
                ? "the seal or the claim is broken"
                : "the red one reaches the arrow";
        this.instructions = `Drag cars until ${aim}. Keys: Space chooses a car, and the arrows slide it.`;
        this.host = host;
        this.lot = new Lot(scene);
        this.viewport = this.lot.viewport;
        this.indexes = new Map(scene.cars.map(([name], index) => [name, index]));
        this.viewport.grab = (at) => this.#grab(at);
        this.viewport.element.addEventListener("keydown", (event) => this.#key(event));
    }

    /** @param {Position} position */
    show({ shifts, slides, ports = [], moves }) {
        const index = (/** @type {string} */ name) => this.indexes.get(name) ?? -1;
        this.#shifts = new Map(shifts.map(([name, shift]) => [index(name), shift]));
        this.#room = new Map(slides.map(([name, least, most]) => [index(name), [least, most]]));
        this.lot.ports = ports;
        this.lot.ghost = null;
        // Slides of one car in a row are shown as one.
        const cars = moves.flatMap((line) =>
            String(line)
                .replace(/[+-]\d+\b/g, "")
                .split(" "),
        );
        const count = cars.filter((car, i) => car !== cars[i - 1]).length;
        const total = this.lot.scene.cars.length;
        const lamps = ports.map(({ side, kind, open }) =>
            make(
                "li",
                { class: open ? "open" : "" },
                `${side} ${kind}: ${open ? "open" : "closed"}`,
            ),
        );
        fill(
            this.controls,
            make(
                "p",
                { class: "score" },
                make("strong", {}, counted(count, "move")),
                `, ${counted(total, "car")}`,
            ),
            lamps.length > 0 && make("ul", { class: "ports" }, ...lamps),
        );
        this.#glide();
    }

    /** @param {Answer} answer */
    linesFor({ solution }) {
        return solution.map(String);
    }

    /** @param {Hint} hint */
    point({ move }) {
        const [, name, distance] = /^(.*)([+-]\d+)$/.exec(String(move)) ?? [];
        const car = this.indexes.get(name);
        if (car === undefined) return;
        this.lot.ghost = this.lot.areaOf(car, (this.#shifts.get(car) ?? 0) + Number(distance));
        this.lot.select(car);
        this.viewport.element.focus({ preventScroll: true });
    }

    /** @param {Part | null} part */
    light(part) {
        const { regions } = this.lot.scene;
        this.lot.lit = part ? regions.filter((region) => region[part.kind] === part.number) : [];
        this.viewport.element.dataset.lit = this.lot.lit.map(({ label }) => label).join("; ");
        this.lot.repaint();
    }

    #glide() {
        const { shifts } = this.lot;
        const trips = [...new Set([...shifts.keys(), ...this.#shifts.keys()])]
            .map((car) => [car, shifts.get(car) ?? 0, this.#shifts.get(car) ?? 0])
            .filter(([, from, to]) => from !== to);
        const start = performance.now();
        const step = () => {
            const part = Math.min((performance.now() - start) / GLIDE_MS, 1);
            for (const [car, from, to] of trips)
                if (car !== this.#dragged)
                    shifts.set(car, part < 1 ? from + (to - from) * part : to);
            this.lot.repaint();
            if (part < 1) this.#frame = requestAnimationFrame(step);
        };
        cancelAnimationFrame(this.#frame);
        step();
    }

    /**
     * @param {import("../parts/viewport.js").Point} start
     * @returns {import("../parts/viewport.js").Drag | null}
     */
    #grab(start) {
        const { lot } = this;
        const car = this.viewport.scale < GRAB_FROM_PIXELS ? -1 : lot.carAt(start);
        lot.selected = car;
        lot.repaint();
        const room = this.#room.get(car);
        if (!room) return null;
        const [name, , , , vertical] = lot.scene.cars[car];
        const home = this.#shifts.get(car) ?? 0;
        let distance = 0;
        this.#dragged = car;
        const abandon = () => {
            this.#dragged = -1;
            this.#glide();
        };
        return {
            abandon,
            move: (at) => {
                const wanted = vertical ? at.y - start.y : at.x - start.x;
                distance = Math.max(room[0], Math.min(wanted, room[1]));
                lot.shifts.set(car, home + distance);
                lot.repaint();
            },
            drop: async () => {
                this.#dragged = -1;
                const cells = Math.round(distance);
                if (!cells || !(await this.host.send(moveOf(name, cells)))) this.#glide();
            },
        };
    }

    /** @param {KeyboardEvent} event */
    #key(event) {
        const { lot } = this;
        const step = ARROWS[event.key];
        const named = this.indexes.get(event.key) ?? this.indexes.get(event.key.toUpperCase());
        if (isShortcut(event)) return;
        if (step && lot.selected >= 0) {
            const [name, , , , vertical] = lot.scene.cars[lot.selected];
            const distance = step[vertical ? 0 : 1];
            if (distance) void this.host.send(moveOf(name, distance));
        } else if (event.key === " ") {
            const free = [...this.#room.keys()];
            const back = free.filter((car) => car < lot.selected).at(-1) ?? free.at(-1);
            const ahead = free.find((car) => car > lot.selected) ?? free[0];
            lot.select((event.shiftKey ? back : ahead) ?? -1);
        } else if (named !== undefined) lot.select(named);
        else return;
        event.preventDefault();
    }
}
