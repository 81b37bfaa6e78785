// Keeps each view's work through a reload of the tab, where the browser allows that.
import { isWork } from "./address.js";

/**
 * @param {string} view
 * @param {Work} work
 */
export function remember(view, work) {
    try {
        sessionStorage.setItem(`gadgetry.${view}`, JSON.stringify(work));
    } catch {
        // Storage is forbidden or full. The work is still on the page.
    }
}

/** @param {string} view */
export function recall(view) {
    try {
        const work = JSON.parse(sessionStorage.getItem(`gadgetry.${view}`) ?? "null");
        return isWork(work) ? work : null;
    } catch {
        return null;
    }
}
