// A window on a picture that may be far larger than the screen: pan, zoom and taps, by mouse,
// touch and keyboard. Its owner paints.
import { button, make } from "./dom.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Box */
/** @typedef {{move(at: Point): void, drop(): void, abandon(): void}} Drag */

const TAP_PIXELS = 6;
const ZOOM_STEP = 1.5;

export class Viewport {
    /** The picture's point at the top left corner, and pixels to its unit. */
    x = 0;
    y = 0;
    scale = 1;
    width = 0;
    height = 0;
    isFitted = true;

    /** Asked first about a press, in the picture's units. @type {(at: Point) => Drag | null} */
    grab = () => null;
    /** @type {(at: Point, target: Element) => void} */
    tap = () => {};

    /** @type {Box} */
    #bounds = { x: 0, y: 0, width: 1, height: 1 };
    /** @type {Map<number, Point>} */
    #pointers = new Map();
    /** @type {{start: Point, target: Element, drag: Drag | null, moved: boolean} | null} */
    #press = null;

    /**
     * @param {() => void} paint
     * @param {number} mostFitted The scale beyond which a small picture is not enlarged to fit.
     */
    constructor(paint, mostFitted) {
        this.paint = paint;
        this.mostFitted = mostFitted;
        const element = make("div", { class: "viewport", tabindex: "0", "aria-label": "Board" });
        this.element = element;
        this.buttons = make(
            "div",
            { class: "segments zoom" },
            button("−", () => this.zoom(1 / ZOOM_STEP), { "aria-label": "Zoom out" }),
            button("Fit", () => this.fit()),
            button("+", () => this.zoom(ZOOM_STEP), { "aria-label": "Zoom in" }),
        );
        new ResizeObserver(() => this.#resize()).observe(element);
        element.onpointerdown = (event) => this.#down(event);
        element.onpointermove = (event) => this.#move(event);
        element.onpointerup = element.onpointercancel = (event) => this.#up(event);
        element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
        element.addEventListener("keydown", (event) => this.#key(event));
    }

    /** @param {Box} bounds */
    setBounds(bounds) {
        this.#bounds = bounds;
        const { style } = this.element;
        style.setProperty("--shape", `${bounds.width} / ${bounds.height}`);
        style.setProperty("--tallest", `${bounds.height * this.mostFitted}px`);
        this.#settle();
    }

    fit() {
        this.isFitted = true;
        this.#settle();
    }

    /**
     * @param {number} factor
     * @param {Point} pixel The point that stays where it is.
     */
    zoom(factor, pixel = { x: this.width / 2, y: this.height / 2 }) {
        const at = this.#unitsOf(pixel);
        this.scale = Math.min(this.scale * factor, 2 * this.mostFitted);
        this.isFitted = this.scale <= this.#fittedScale() * 1.001;
        this.#hold(at, pixel);
    }

    /** Pans, if that is needed to show the point. @param {Point} at */
    reveal(at) {
        const [x, y] = [(at.x - this.x) * this.scale, (at.y - this.y) * this.scale];
        if (x < 0 || x > this.width || y < 0 || y > this.height)
            this.#hold(at, { x: this.width / 2, y: this.height / 2 });
    }

    /** @param {MouseEvent} event */
    pointOf(event) {
        return this.#unitsOf(this.#pixelOf(event));
    }

    /** @param {MouseEvent} event */
    #pixelOf(event) {
        const { left, top } = this.element.getBoundingClientRect();
        return { x: event.clientX - left, y: event.clientY - top };
    }

    /** @param {Point} pixel */
    #unitsOf({ x, y }) {
        return { x: this.x + x / this.scale, y: this.y + y / this.scale };
    }

    /**
     * @param {Point} at
     * @param {Point} pixel
     */
    #hold(at, pixel) {
        this.x = at.x - pixel.x / this.scale;
        this.y = at.y - pixel.y / this.scale;
        this.#settle();
    }

    #fittedScale() {
        const { width, height } = this.#bounds;
        return Math.min(this.width / width, this.height / height, this.mostFitted);
    }

    #resize() {
        this.width = this.element.clientWidth;
        this.height = this.element.clientHeight;
        this.#settle();
    }

    /** Keeps the picture in view, and centres it where there is room to spare. */
    #settle() {
        if (!this.width || !this.height) return;
        if (this.isFitted) this.scale = this.#fittedScale();
        /** @type {(now: number, start: number, spare: number) => number} */
        const within = (now, start, spare) =>
            spare < 0 ? start + spare / 2 : Math.max(start, Math.min(now, start + spare));
        const { x, y, width, height } = this.#bounds;
        this.x = within(this.x, x, width - this.width / this.scale);
        this.y = within(this.y, y, height - this.height / this.scale);
        this.element.classList.toggle("zoomed", !this.isFitted);
        this.element.dataset.view = `${this.x} ${this.y} ${this.scale}`;
        this.paint();
    }

    /** @param {PointerEvent} event */
    #down(event) {
        if (event.button > 0) return;
        const start = this.#pixelOf(event);
        this.#pointers.set(event.pointerId, start);
        this.element.setPointerCapture(event.pointerId);
        const alone = this.#pointers.size === 1;
        this.#press?.drag?.abandon();
        const target = /** @type {Element} */ (event.target);
        const drag = alone ? this.grab(this.#unitsOf(start)) : null;
        this.#press = { start, target, drag, moved: !alone };
    }

    /** @param {PointerEvent} event */
    #move(event) {
        const before = this.#pointers.get(event.pointerId);
        const press = this.#press;
        if (!before || !press) return;
        const now = this.#pixelOf(event);
        this.#pointers.set(event.pointerId, now);
        /** @type {(a: Point, b: Point) => number} */
        const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
        press.moved ||= distance(now, press.start) > TAP_PIXELS;
        const other = [...this.#pointers.values()].find((pointer) => pointer !== now);
        if (press.drag) press.drag.move(this.#unitsOf(now));
        else if (other) this.zoom(distance(now, other) / (distance(before, other) || 1), other);
        else if (press.moved) this.#hold(this.#unitsOf(before), now);
    }

    /** @param {PointerEvent} event */
    #up(event) {
        const press = this.#press;
        if (!this.#pointers.delete(event.pointerId) || !press || this.#pointers.size) return;
        this.#press = null;
        if (event.type === "pointercancel") press.drag?.abandon();
        else if (press.drag) press.drag.drop();
        else if (!press.moved) this.tap(this.#unitsOf(press.start), press.target);
    }

    /** The wheel goes on scrolling the page, unless the picture is in need of zooming. */
    #wheel(/** @type {WheelEvent} */ event) {
        if (!event.ctrlKey && this.isFitted && this.scale > this.mostFitted / 5) return;
        event.preventDefault();
        const lines = event.deltaMode ? event.deltaY / 3 : event.deltaY / 100;
        this.zoom(ZOOM_STEP ** -Math.max(-1, Math.min(lines, 1)), this.#pixelOf(event));
    }

    /** @param {KeyboardEvent} event */
    #key(event) {
        const step = ARROWS[event.key];
        if (!step || !event.shiftKey) return;
        event.preventDefault();
        event.stopImmediatePropagation();
        this.#hold(this, { x: (-step[1] * this.width) / 4, y: (-step[0] * this.height) / 4 });
    }
}

/** Rows down and columns right. @type {Record<string, Cell | undefined>} */
export const ARROWS = {
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
};

/** @type {(a: Cell, b: Cell | null) => boolean} */
export const isSameCell = (a, b) => a[0] === b?.[0] && a[1] === b[1];

/** Whether the key is meant for the browser. @param {KeyboardEvent} event */
export const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;
