// When the element that has the focus goes, or is hidden, the focus moves to the nearest like it.

const FOCUSABLE = 'button, input, textarea, select, summary, [tabindex="0"]';

/** @param {Element} element */
const isVisible = (element) => element.getClientRects().length > 0 && !element.closest("[inert]");

/** @param {Element} element */
const labelOf = (element) => element.getAttribute("aria-label") ?? element.textContent;

export function keepFocus() {
    /** What last had the focus, and then its ancestors. @type {Element[]} */
    let path = [];
    document.addEventListener("pointerdown", () => (path = []), true);
    document.addEventListener("focusin", (event) => {
        path = event.composedPath().filter((each) => each instanceof Element);
    });
    const mend = () => {
        const [last, ...ancestors] = path;
        if (!last || isVisible(last)) return;
        for (const ancestor of ancestors.filter(isVisible)) {
            const near = [...ancestor.querySelectorAll(FOCUSABLE)].filter(isVisible);
            const heir =
                near.find((each) => labelOf(each) === labelOf(last)) ??
                near.find((each) => each.matches(".viewport, .unseen")) ??
                near[0];
            if (heir instanceof HTMLElement) return heir.focus({ preventScroll: true });
        }
    };
    const changes = { subtree: true, childList: true, attributeFilter: ["hidden", "inert"] };
    new MutationObserver(mend).observe(document.body, changes);
}
