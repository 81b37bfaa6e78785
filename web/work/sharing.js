// Offers addresses that hold the puzzle alone, or all the work on it.
import { Choice, field, make } from "../parts/dom.js";
import { fragmentFor } from "./address.js";

const LOCAL =
    "This page is a file on your computer, so the address will not work for others. Send them what Save gives, or put the page on a web server.";

/**
 * Shows the first address, and copies it.
 * @param {import("../parts/notice.js").Notice} notice
 * @param {Placed | null} alone
 * @param {Placed} whole
 */
export async function offerAddress(notice, alone, whole) {
    const address = field("input", "Address to share", { readonly: "" });
    const words = make("p");
    /** @param {string} which */
    const choose = async (which) => {
        const { tab, work } = (which === "alone" && alone) || whole;
        const url = new URL(await fragmentFor(tab, work), location.href).href;
        if (which !== choice.value) return;
        address.value = url;
        address.select();
        const holds = `This address holds ${which === "alone" ? "the puzzle alone" : "your work"}`;
        words.textContent = `${holds}.`;
        await navigator.clipboard?.writeText(url).then(
            () => (words.textContent = `${holds}, and has been copied.`),
            () => {},
        );
    };
    const choice = new Choice("What to share", choose, {
        ...(alone && { alone: "The puzzle alone" }),
        whole: "With my work",
    });
    const warning = location.protocol === "file:" && make("p", {}, LOCAL);
    notice.show("plain", alone && choice.element, words, address, warning);
    await choose(choice.value);
}
