// Building elements. Text goes in as text nodes only, so nothing that a puzzle says is markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
    return fill(describe(document.createElement(tag), attributes), ...children);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string | number>} attributes
 */
export function describe(element, attributes) {
    for (const [name, value] of Object.entries(attributes))
        element.setAttribute(name, String(value));
    return element;
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
    element.replaceChildren();
    for (const child of children) if (child) element.append(child);
    return element;
}

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {Record<string, string>} attributes
 */
export function button(label, act, attributes = {}) {
    const element = make("button", { type: "button", ...attributes }, label);
    element.onclick = () => void act();
    return element;
}

/**
 * A button for which a double click is one click.
 * @param {string} label
 * @param {() => unknown} act
 * @param {Record<string, string>} attributes
 */
export function once(label, act, attributes = {}) {
    const element = button(label, act, attributes);
    element.onclick = (event) => (event.detail > 1 ? event.preventDefault() : void act());
    return element;
}

/** The button that sends a form. @param {string} label */
export const submitter = (label) => once(label, () => {}, { type: "submit", class: "main" });

/**
 * @param {Element} element
 * @param {boolean} pressed
 */
export const press = (element, pressed) => element.setAttribute("aria-pressed", String(pressed));

/** @param {Element} element */
export const isPressed = (element) => element.getAttribute("aria-pressed") === "true";

/**
 * A button that stays down.
 * @param {string} label
 * @param {boolean} pressed
 * @param {() => unknown} changed
 */
export function toggle(label, pressed, changed = () => {}) {
    const element = button(label, () => {
        press(element, !isPressed(element));
        changed();
    });
    press(element, pressed);
    return element;
}

/** Buttons of which one at most is down. */
export class Choice {
    value = "";

    /**
     * @param {string} label
     * @param {(value: string) => unknown} chosen
     * @param {Record<string, string>} labels By value. The first is chosen.
     */
    constructor(label, chosen, labels = {}, look = "segments") {
        this.element = make("div", { class: look, role: "group", "aria-label": label });
        this.chosen = chosen;
        this.offer(labels);
    }

    /** @param {Record<string, string>} labels */
    offer(labels) {
        const buttons = Object.entries(labels).map(([value, label]) =>
            button(label, () => this.chosen(this.set(value)), { value }),
        );
        fill(this.element, ...buttons);
        this.set(Object.keys(labels).includes(this.value) ? this.value : Object.keys(labels)[0]);
    }

    /** @param {string} value */
    set(value) {
        for (const each of this.element.querySelectorAll("button"))
            press(each, each.value === value);
        return (this.value = value);
    }
}

export const prefersCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * A field for puzzle text, which the browser must not correct.
 * @template {"input" | "textarea"} Tag
 * @param {Tag} tag
 * @param {string} label
 * @param {Record<string, string>} attributes
 */
export function field(tag, label, attributes = {}) {
    const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    return make(tag, { "aria-label": label, autocorrect: "off", ...plain, ...attributes });
}

/**
 * @param {HTMLSelectElement} select
 * @param {Record<string, string> | string[][]} labels By value.
 * @param {string} [value]
 */
export function offer(select, labels, value) {
    const pairs = Array.isArray(labels) ? labels : Object.entries(labels);
    fill(select, ...pairs.map(([value, label]) => make("option", { value }, label)));
    if (value !== undefined) select.value = value;
    return select;
}

/** @type {(words: string, control: HTMLElement) => HTMLLabelElement} */
export const labelled = (words, control) =>
    make("label", { class: "labelled" }, make("span", {}, words), control);

/**
 * @param {string} title
 * @param {Child[]} children
 */
export const group = (title, ...children) =>
    make("div", { class: "group" }, make("h3", {}, title), ...children);

/** @param {Child[]} children */
export const row = (...children) => make("div", { class: "row" }, ...children);
