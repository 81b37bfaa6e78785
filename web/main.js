// The page: tabs for the views, and opening, saving and sharing what is in them.
import { Cancelled, Engine, Fault } from "./engine/engine.js";
import { fragmentFor, viewIn, workIn } from "./parts/address.js";
import { Choice, button, field, fill, make } from "./parts/dom.js";
import { download, puzzlesIn } from "./parts/files.js";
import { recall, remember } from "./parts/memory.js";
import { TYPE_NAMES } from "./parts/words.js";
import { MakeView } from "./views/make.js";
import { PlayView } from "./views/play.js";
import { ProveView } from "./views/prove.js";
import { TilesView } from "./views/tiles.js";

/** @type {Map<string, new (shell: Shell) => View>} */
const VIEWS = new Map(
    Object.entries({ play: PlayView, make: MakeView, prove: ProveView, tiles: TilesView }),
);
const MOST_OFFERED = 1000;

class Page {
    /** Each is made when first shown. @type {Map<string, View>} */
    #views = new Map();
    /** The work that the address holds, as JSON. */
    #shared = "";
    #reader = new Engine();
    #tabs = new Choice(
        "View",
        (name) => this.#attempt(() => this.#switchTo(name)),
        { play: "Play", make: "Make", prove: "Prove", tiles: "Tiles" },
        "tabs",
    );
    #notice = make("div", { class: "notice", role: "alert", hidden: "" });
    #main = make("main");

    constructor() {
        const chooser = make("input", { type: "file", hidden: "" });
        chooser.onchange = () => {
            void this.#open(chooser.files?.[0]);
            chooser.value = "";
        };
        const notices = document.getElementById("notices")?.textContent;
        document.body.append(
            make(
                "header",
                {},
                make("h1", {}, "Gadgetry"),
                this.#tabs.element,
                make(
                    "div",
                    { class: "segments" },
                    button("Open", () => chooser.click()),
                    button("Save", () => this.#attempt(() => this.#save())),
                    button("Share", () => this.#attempt(() => this.#share())),
                ),
                chooser,
            ),
            this.#notice,
            this.#main,
            make(
                "footer",
                {},
                make("details", {}, make("summary", {}, "Licences"), make("pre", {}, notices)),
            ),
        );
        window.onhashchange = () => this.#follow();
        document.ondragover = (event) => event.preventDefault();
        document.ondrop = (event) => {
            if (!event.dataTransfer?.files.length) return;
            event.preventDefault();
            void this.#open(event.dataTransfer.files[0]);
        };
        document.onpaste = (event) => {
            const text = event.clipboardData?.getData("text") ?? "";
            const target = /** @type {Element} */ (event.target);
            // A line pasted into a crossword is typing, but several are a file.
            if (
                target.matches("textarea, input:not(.unseen)") ||
                (target.matches("input") && !/\n./.test(text))
            )
                return;
            event.preventDefault();
            void this.#open(event.clipboardData?.files[0] ?? new File([text], "pasted text"));
        };
        void this.#follow();
    }

    get #view() {
        return this.#viewNamed(this.#tabs.value);
    }

    /** @param {string} name */
    #viewNamed(name) {
        let view = this.#views.get(name);
        if (!view) {
            view = new (VIEWS.get(name) ?? PlayView)({
                changed: () => this.#changed(name),
                play: (text) => this.#attempt(() => this.#switchTo("play", { puzzle: text })),
            });
            this.#views.set(name, view);
            this.#main.append(view.element);
        }
        return view;
    }

    /**
     * @param {"bad" | "plain"} tone
     * @param {import("./parts/dom.js").Child[]} children
     */
    #notify(tone, ...children) {
        const close = button("Close", () => (this.#notice.hidden = true));
        fill(this.#notice, make("div", {}, ...children), close);
        this.#notice.dataset.tone = tone;
        this.#notice.hidden = false;
    }

    /** @param {() => Promise<unknown>} work */
    async #attempt(work) {
        this.#notice.hidden = true;
        try {
            await work();
        } catch (error) {
            if (error instanceof Fault) this.#notify("bad", error.message);
            else if (!(error instanceof Cancelled)) throw error;
        }
    }

    /**
     * A view that is new, and has no other work that it can show, starts from what it remembers.
     * @param {string} name
     * @param {Work | null} work
     */
    async #switchTo(name, work = null) {
        const isNew = !this.#views.has(name);
        const remembered = recall(name);
        const view = this.#viewNamed(this.#tabs.set(name));
        for (const other of this.#views.values()) other.element.hidden = other !== view;
        if (viewIn(location.hash) !== name) history.replaceState(null, "", `#${name}`);
        const begin = () =>
            isNew &&
            view.restore(remembered).catch((error) => {
                if (!(error instanceof Fault)) throw error;
                return view.restore(null);
            });
        if (!work) return void (await begin());
        try {
            await view.restore(work);
        } catch (error) {
            if (error instanceof Fault) await begin();
            throw error;
        }
    }

    #follow() {
        const fragment = location.hash;
        const name = viewIn(fragment);
        return this.#attempt(async () => {
            this.#shared = "";
            /** @type {Work | null} */
            let work;
            try {
                if (name && !VIEWS.has(name))
                    throw new Fault("This address names no part of Gadgetry.");
                work = await workIn(fragment);
            } catch (error) {
                await this.#switchTo(
                    this.#views.size || !VIEWS.has(name) ? this.#tabs.value : name,
                );
                throw error;
            }
            await this.#switchTo(name || this.#tabs.value, work);
            if (work) this.#shared = JSON.stringify(this.#view.work());
        });
    }

    /** An address that no longer matches the work is shortened, so that a reload keeps the work. */
    #changed(/** @type {string} */ name) {
        const work = this.#viewNamed(name).work();
        remember(name, work);
        if (!this.#shared || name !== this.#tabs.value || JSON.stringify(work) === this.#shared)
            return;
        this.#shared = "";
        history.replaceState(null, "", `#${name}`);
    }

    /** @param {File | undefined} file */
    #open(file) {
        if (!file) return;
        return this.#attempt(async () => {
            const { puzzles, messages } = await puzzlesIn(this.#reader, file);
            await this.#view.accept(puzzles[0]);
            if (puzzles.length > 1) this.#offer(file.name, puzzles, messages);
            else if (messages) this.#notify("plain", messages);
        });
    }

    /**
     * @param {string} file
     * @param {string[]} puzzles
     * @param {string} messages
     */
    #offer(file, puzzles, messages, chosen = 0) {
        const options = puzzles.slice(0, MOST_OFFERED).map((text, index) => {
            const { name, type } = /** @type {Puzzle} */ (JSON.parse(text));
            return make("option", {}, `${index + 1}. ${name ?? TYPE_NAMES[type]}`);
        });
        const menu = make("select", { "aria-label": "Puzzle in the file" }, ...options);
        menu.selectedIndex = chosen;
        menu.onchange = () =>
            this.#attempt(async () => {
                this.#notice.hidden = false;
                await this.#view.accept(puzzles[menu.selectedIndex]);
            });
        const which = puzzles.length > MOST_OFFERED ? `; here are the first ${MOST_OFFERED}` : "";
        this.#notify(
            "plain",
            `${file} has ${puzzles.length} puzzles${which}: `,
            menu,
            messages && `\n${messages}`,
        );
    }

    async #save() {
        const { name, text } = await this.#view.file();
        if (text) download(name, text);
    }

    async #share() {
        const work = this.#view.work();
        history.replaceState(null, "", await fragmentFor(this.#tabs.value, work));
        this.#shared = JSON.stringify(work);
        const address = field("input", "Address to share", { readonly: "" });
        address.value = location.href;
        const isCopied = await navigator.clipboard?.writeText(location.href).then(
            () => true,
            () => false,
        );
        this.#notify(
            "plain",
            isCopied
                ? "This address holds your work, and has been copied."
                : "This address holds your work.",
            address,
        );
        address.select();
    }
}

new Page();
