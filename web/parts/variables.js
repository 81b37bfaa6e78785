// A button for each variable of a formula, in the order of its quantifiers, which shows its value.
import { button, describe, fill, make } from "./dom.js";
import { nameOf, setting } from "./words.js";

export class Variables {
    element = make("div", { class: "chips scrolls", role: "group", "aria-label": "Variables" });

    /** @param {(variable: number) => unknown} change Never called for a quantified variable. */
    constructor(change) {
        this.change = change;
    }

    /**
     * The buttons stay the same ones where they can, and so keep the focus.
     * @param {Values} values
     */
    show(values) {
        const { names, position, prefix } = values;
        const order = prefix ?? names.map((_, i) => i + 1);
        if (this.element.children.length !== order.length) {
            fill(this.element);
            for (let i = 0; i < order.length; i++) this.element.append(button("", () => {}));
        }
        this.element.querySelectorAll("button").forEach((each, i) => {
            const variable = Math.abs(order[i]);
            const literal = position[variable - 1];
            const quantifier = prefix ? (order[i] > 0 ? "∃ " : "∀ ") : "";
            const words = literal ? setting(values, literal) : nameOf(values, variable);
            each.value = literal ? String(literal > 0) : "";
            each.textContent = quantifier + words;
            each.onclick = () => prefix || this.change(variable);
            describe(each, { "data-variable": variable, "aria-disabled": String(Boolean(prefix)) });
        });
    }
}
