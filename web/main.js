// The page: a tab for each view, and opening, saving and sharing what is in them.
import { Engine, Fault } from "./engine/engine.js";
import { TYPED } from "./engine/messages.js";
import { Choice, button, make } from "./parts/dom.js";
import { keepFocus } from "./parts/focus.js";
import { Notice } from "./parts/notice.js";
import { TABS, TYPE_NAMES } from "./parts/words.js";
import { MakeView } from "./views/make.js";
import { PlayView } from "./views/play.js";
import { ProveView } from "./views/prove.js";
import { TilesView } from "./views/tiles.js";
import { viewIn, workIn } from "./work/address.js";
import { Desk } from "./work/desk.js";
import { download, puzzlesIn } from "./work/files.js";
import { recentList } from "./work/recent.js";
import { offerAddress } from "./work/sharing.js";
import { keepTab, lastTab, troubleWith } from "./work/store.js";

/** @type {Record<string, {first: Work, new (desk: Desk, shell: Shell): View}>} */
const VIEWS = { play: PlayView, make: MakeView, prove: ProveView, tiles: TilesView };
const MOST_OFFERED = 1000;

/** @param {string} name */
const isTab = (name) => Object.keys(VIEWS).includes(name);

class Page {
    /** Each is made when first shown. @type {Map<string, {desk: Desk, view: View}>} */
    #tabs = new Map();
    /** The work that came in the address. @type {Work | null} */
    #linked = null;
    #reader = new Engine();
    #choice = new Choice("View", (tab) => this.#goTo(tab), TABS, "tabs");
    #notice = new Notice();
    #trouble = make("p", {
        class: "notice trouble",
        role: "alert",
        "data-tone": "bad",
        hidden: "",
    });
    /** What the store last said of each tab's work. @type {Record<string, string>} */
    #troubles = {};
    #main = make("main", { id: "views" });
    #attempts = 0;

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
                this.#choice.element,
                make(
                    "div",
                    { class: "segments" },
                    button("Open", () => chooser.click()),
                    button("Recent", () => this.#offerRecent()),
                    button("Save", () => this.#save()),
                    button("Share", () => this.#share()),
                ),
                chooser,
            ),
            this.#trouble,
            this.#notice.element,
            this.#main,
            make(
                "footer",
                {},
                make("details", {}, make("summary", {}, "Licences"), make("pre", {}, notices)),
            ),
        );
        keepFocus();
        window.onhashchange = () => this.#follow();
        document.onkeydown = (event) => this.#key(event);
        document.onpaste = (event) => this.#paste(event);
        document.ondragover = (event) => event.preventDefault();
        document.ondrop = (event) => {
            if (!event.dataTransfer?.files.length) return;
            event.preventDefault();
            void this.#open(event.dataTransfer.files[0]);
        };
        void this.#follow();
    }

    get #current() {
        return this.#tab(this.#choice.value);
    }

    /** @param {string} name */
    #tab(name) {
        let tab = this.#tabs.get(name);
        if (!tab) {
            const desk = new Desk(name, VIEWS[name].first, (trouble) => this.#kept(name, trouble));
            const send = (/** @type {Placed} */ to) => this.#attempt(() => this.#place(to));
            const view = new VIEWS[name](desk, { send });
            desk.onBehind = (isBehind) => view.element.setAttribute("aria-busy", String(isBehind));
            view.element.hidden = true;
            this.#tabs.set(name, (tab = { desk, view }));
            this.#main.append(view.element);
        }
        return tab;
    }

    /** @param {() => Promise<unknown>} work */
    async #attempt(work) {
        this.#notice.close();
        this.#main.setAttribute("aria-busy", String(++this.#attempts > 0));
        await this.#notice.attempt(work);
        this.#main.setAttribute("aria-busy", String(--this.#attempts > 0));
    }

    /**
     * An address that no longer matches the work is shortened, so that a reload keeps the work.
     * @param {string} name
     * @param {string} trouble
     */
    #kept(name, trouble) {
        this.#troubles[name] = trouble;
        this.#trouble.textContent = Object.values(this.#troubles).find(Boolean) ?? "";
        this.#trouble.hidden = !this.#trouble.textContent;
        if (!this.#linked || this.#current.desk.work === this.#linked) return;
        this.#linked = null;
        history.replaceState(null, "", `#${this.#choice.value}`);
    }

    /** @param {string} name */
    #switchTo(name) {
        const shown = this.#tab(this.#choice.set(name));
        for (const tab of this.#tabs.values()) tab.view.element.hidden = tab !== shown;
        this.#linked = null;
        this.#kept(
            "",
            troubleWith(() => keepTab(name)),
        );
    }

    /** Back returns to the tab that is left. @param {string} name */
    #goTo(name) {
        const left = viewIn(location.hash);
        if (left === name) return;
        history.replaceState(null, "", `#${left}`);
        history.pushState(null, "", `#${name}`);
        this.#notice.close();
        this.#switchTo(name);
    }

    /** Work that the view refuses changes nothing. @param {Placed} placed */
    async #put({ tab, work }) {
        const { desk, view } = this.#tab(tab);
        await desk.jump(async () => {
            await view.check?.(work);
            desk.replace(work);
        });
    }

    /** @param {Placed} placed */
    async #place(placed) {
        await this.#put(placed);
        this.#goTo(placed.tab);
    }

    #follow() {
        const fragment = location.hash;
        const named = viewIn(fragment);
        const otherwise = this.#tabs.size ? this.#choice.value : lastTab();
        const tab = [named, otherwise].find(isTab) ?? "play";
        this.#switchTo(tab);
        if (named !== tab) history.replaceState(null, "", `#${tab}`);
        return this.#attempt(async () => {
            if (named && named !== tab) throw new Fault("This address names no part of Gadgetry.");
            const work = await workIn(fragment);
            if (!work) return;
            await this.#put({ tab, work });
            if (location.hash === fragment) this.#linked = this.#current.desk.work;
        });
    }

    /** A field that is no part of the work keeps the browser's own undo. @param {KeyboardEvent} event */
    #key(event) {
        const key = event.key?.toLowerCase();
        if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y"))
            return;
        const target = /** @type {HTMLInputElement} */ (event.target);
        if (target.matches("input:not(.unseen, [data-work])") && target.value) return;
        event.preventDefault();
        void this.#current.desk.travel(key === "y" || event.shiftKey ? "redo" : "undo");
    }

    /** A line pasted into a crossword is typing, but several are a file. @param {ClipboardEvent} event */
    #paste(event) {
        const text = event.clipboardData?.getData("text") ?? "";
        const target = document.activeElement ?? document.body;
        if (
            target.matches("textarea, input:not(.unseen)") ||
            (target.matches("input") && !/\n./.test(text))
        )
            return;
        event.preventDefault();
        void this.#open(event.clipboardData?.files[0] ?? new File([text], TYPED));
    }

    /** @param {File | undefined} file */
    #open(file) {
        if (!file) return;
        const { view } = this.#current;
        const name = file.name === TYPED ? "What you pasted" : file.name;
        /** @param {string} puzzle */
        const take = async (puzzle) => this.#place(await view.workFor(this.#reader, puzzle));
        return this.#attempt(async () => {
            const { puzzles, messages } = await puzzlesIn(this.#reader, file).catch((error) => {
                if (error instanceof Fault && file.name === TYPED)
                    error.message = `${name} is not a puzzle. ${error.message}`;
                throw error;
            });
            await take(puzzles[0]);
            if (puzzles.length > 1) this.#offer(name, puzzles, messages, take);
            else if (messages) this.#notice.show("plain", messages);
        });
    }

    /**
     * @param {string} file
     * @param {string[]} puzzles
     * @param {string} messages
     * @param {(puzzle: string) => Promise<void>} take
     */
    #offer(file, puzzles, messages, take) {
        const options = puzzles.slice(0, MOST_OFFERED).map((text, index) => {
            const { name, type } = /** @type {Puzzle} */ (JSON.parse(text));
            return make("option", {}, `${index + 1}. ${name ?? TYPE_NAMES[type]}`);
        });
        const menu = make("select", { "aria-label": "Puzzle in the file" }, ...options);
        menu.onchange = () => this.#notice.attempt(() => take(puzzles[menu.selectedIndex]));
        const which = puzzles.length > MOST_OFFERED ? `; here are the first ${MOST_OFFERED}` : "";
        this.#notice.show(
            "plain",
            `${file} has ${puzzles.length} puzzles${which}: `,
            menu,
            messages && `\n${messages}`,
        );
    }

    #offerRecent() {
        this.#notice.show(
            "plain",
            recentList((entry) => this.#attempt(() => this.#place(entry))),
        );
        this.#notice.element.querySelector("button")?.focus();
    }

    /** These wait their turn, so that the last keystroke is in what they give. */
    #save() {
        const { desk, view } = this.#current;
        this.#notice.close();
        return desk.move(async () => download(...view.file()));
    }

    #share() {
        const { desk, view } = this.#current;
        return desk.move(async () => {
            void offerAddress(this.#notice, view.alone(), { tab: desk.tab, work: desk.work });
        });
    }
}

new Page();
