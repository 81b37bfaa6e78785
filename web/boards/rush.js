// Rush Hour: cars are dragged within the room that the library says they have.
import { Cancelled, Fault } from "../engine/engine.js";
import { fill, make, prefersCalm } from "../parts/dom.js";
import { ARROWS, isShortcut } from "../parts/viewport.js";
import { counted } from "../parts/words.js";
import { Lot } from "./lot.js";

const GLIDE_MS = 120;
// On smaller cells, a press pans.
const GRAB_FROM_PIXELS = 6;
const SECONDS_FOR_FEWEST = 10;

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
    #fewest = make("span");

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
        this.surface = new Lot(scene);
        this.indexes = new Map(scene.cars.map(([name], index) => [name, index]));
        this.surface.viewport.grab = (at) => this.#grab(at);
        this.surface.viewport.element.addEventListener("keydown", (event) => this.#key(event));
        if (host.puzzle.type !== "tile" && !host.puzzle.origin) void this.#findFewest();
    }

    async #findFewest() {
        try {
            const { status, moves, optimal } = await this.host.judge("solve", {
                time: SECONDS_FOR_FEWEST,
            });
            if (status === "unsolvable") this.#fewest.textContent = "; there is no solution";
            else if (status === "solved")
                this.#fewest.textContent = `; the fewest ${optimal ? "possible" : "found"} is ${moves}`;
        } catch (error) {
            if (!(error instanceof Cancelled || error instanceof Fault)) throw error;
        }
    }

    /** @param {Position} position */
    show({ shifts, slides, ports = [], moves }) {
        const index = (/** @type {string} */ name) => this.indexes.get(name) ?? -1;
        this.#shifts = new Map(shifts.map(([name, shift]) => [index(name), shift]));
        this.#room = new Map(slides.map(([name, least, most]) => [index(name), [least, most]]));
        this.surface.ports = ports;
        this.surface.ghost = null;
        // Slides of one car in a row are shown as one.
        const cars = moves.flatMap((line) =>
            String(line)
                .replace(/[+-]\d+\b/g, "")
                .split(" "),
        );
        const count = cars.filter((car, i) => car !== cars[i - 1]).length;
        const total = this.surface.scene.cars.length;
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
                this.#fewest,
                `. The board has ${counted(total, "car")}.`,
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
        this.surface.ghost = this.surface.areaOf(
            car,
            (this.#shifts.get(car) ?? 0) + Number(distance),
        );
        this.surface.select(car);
        this.surface.viewport.element.focus({ preventScroll: true });
    }

    #glide() {
        const { shifts } = this.surface;
        const trips = [...new Set([...shifts.keys(), ...this.#shifts.keys()])]
            .map((car) => [car, shifts.get(car) ?? 0, this.#shifts.get(car) ?? 0])
            .filter(([, from, to]) => from !== to);
        const start = performance.now();
        const step = () => {
            const part = prefersCalm() ? 1 : Math.min((performance.now() - start) / GLIDE_MS, 1);
            for (const [car, from, to] of trips)
                if (car !== this.#dragged)
                    shifts.set(car, part < 1 ? from + (to - from) * part : to);
            this.surface.repaint();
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
        const lot = this.surface;
        const car = this.surface.viewport.scale < GRAB_FROM_PIXELS ? -1 : lot.carAt(start);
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
        const lot = this.surface;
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
