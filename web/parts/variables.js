// A button for each variable of a formula, which shows its value and changes it.
import { button, fill, make } from "./dom.js";

export class Variables {
    element = make("div", { class: "chips scrolls", role: "group", "aria-label": "Variables" });

    /** @param {(line: string) => unknown} send Gets the move that sets a variable. */
    constructor(send) {
        this.send = send;
    }

    /**
     * The buttons stay the same ones where they can, and so keep the focus.
     * @param {Position} position
     */
    show({ names, position }) {
        if (this.element.children.length !== names.length) {
            fill(this.element);
            for (let i = 0; i < names.length; i++) this.element.append(this.#button(i + 1));
        }
        const literals = /** @type {(number | null)[]} */ (position);
        this.element.querySelectorAll("button").forEach((each, i) => {
            each.value = literals[i] === null ? "" : String(Number(literals[i]) > 0);
            each.textContent = names[i].replace(/^\d/, "x$&") + (each.value && ` = ${each.value}`);
        });
    }

    /** @param {number} variable */
    #button(variable) {
        const change = () => {
            element.value = String(element.value !== "true");
            this.send(`${variable}=${element.value}`);
        };
        const element = button("", change, { "data-variable": `${variable}` });
        return element;
    }
}

/** The moves that give the variables these values. @param {Answer} answer */
export const settings = ({ solution }) =>
    solution.map((literal) => `${Math.abs(Number(literal))}=${Number(literal) > 0}`);
