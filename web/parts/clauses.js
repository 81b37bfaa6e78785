// The clauses of a formula, each with its state.
import { fill, make } from "./dom.js";
import { SIGNS, named } from "./words.js";

const MOST_LISTED = 500;

export class Clauses {
    element = make("div", { class: "chips scrolls", role: "group", "aria-label": "Clauses" });

    /** @param {Values} values */
    show(values) {
        const { clauses } = values;
        const chips = clauses
            .slice(0, MOST_LISTED)
            .map(({ clause, state }, index) =>
                make(
                    "code",
                    { class: state, tabindex: "0", title: state, "data-clause": `${index}` },
                    named(values, clause) + (state === "possible" ? "" : ` ${SIGNS[state]}`),
                ),
            );
        fill(this.element, ...chips, clauses.length > MOST_LISTED && "…");
    }
}
