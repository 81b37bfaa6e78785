// One tab's document, and the only way to change it. Jobs run one at a time, in the order of the
// user's actions, and the view is brought up to date between them. So no action is lost, and none
// works on what an earlier one has replaced.
import { Cancelled, Engine } from "../engine/engine.js";
import { button, make } from "../parts/dom.js";
import { History, difference } from "./history.js";
import { Keeper } from "./keeper.js";
import { recall } from "./store.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

// Typing is shown after the first pause, and a new step of it begins after the second.
const SHOWING_PAUSE_MS = 200;
const STEP_PAUSE_MS = 1500;
// A view that is about to be left behind gets this long to finish.
const SHOWING_PATIENCE_MS = 300;

export class Job {
    /** Once it is, nothing that it finds is wanted. */
    isStale = false;

    /**
     * @param {(job: Job) => Promise<unknown>} task
     * @param {{needsView?: boolean, yields?: boolean, maker?: unknown}} manner One that yields is
     *     dropped for any later action. All the changes by one maker are one step.
     */
    constructor(task, manner) {
        this.task = task;
        this.manner = manner;
        /** @type {(outcome?: Promise<unknown>) => void} */
        this.settle = () => {};
        /** @type {Promise<unknown>} */
        this.outcome = new Promise((resolve) => (this.settle = resolve));
    }
}

export class Desk {
    engine = new Engine();
    /** The view sets these. @type {import("../parts/status.js").Status | null} */
    status = null;
    title = "";
    /** @type {(work: Work) => Promise<void>} */
    show = async () => {};
    /** Told whether the view has yet to catch up with the user. @type {(isBehind: boolean) => void} */
    onBehind = () => {};

    #history;
    /** @type {Job[]} */
    #queue = [];
    /** @type {Job | null} */
    #running = null;
    #isShown = false;
    #pause = 0;
    /** The field whose typing made the last change. @type {{field: Field, time: number} | null} */
    #typing = null;
    #keeper;
    /** @type {HTMLButtonElement[]} */
    #buttons = [];

    /**
     * @param {string} tab
     * @param {Work} first What a newcomer finds there.
     * @param {(trouble: string) => void} onKept Told after each attempt to store the work.
     */
    constructor(tab, first, onKept) {
        this.tab = tab;
        this.onKept = onKept;
        this.#history = new History(recall(tab) ?? { work: first, undos: [], redos: [] });
        this.#keeper = new Keeper(tab, this.#history);
        queueMicrotask(() => this.#proceed());
    }

    get work() {
        return this.#history.work;
    }

    get isBusy() {
        return this.#queue.length > 0;
    }

    /** Whether the last change was typed into another field than this. @param {Field} field */
    isTypedElsewhere(field) {
        return this.#typing !== null && this.#typing.field !== field;
    }

    /** A new pair, for a view to place. */
    undoButtons() {
        const pair = [
            button("Undo", () => this.travel("undo"), { value: "undos" }),
            button("Redo", () => this.travel("redo"), { value: "redos" }),
        ];
        this.#buttons.push(...pair);
        this.#showButtons();
        return make("div", { class: "segments" }, ...pair);
    }

    /** @param {"undo" | "redo"} way */
    travel(way) {
        return this.jump(async () => {
            const step = this.#history.travel(way);
            if (step) this.#changed(step.isNew);
        });
    }

    /**
     * A short job on what is shown. Typing in a field joins the step before it.
     * @param {Job["task"]} task
     * @param {Field} [field]
     */
    move(task, field) {
        return this.#reported(new Job(task, { needsView: true, maker: this.#typistOf(field) }));
    }

    /** A long job, which any other action ends. @param {Job["task"]} task */
    search(task, needsView = true) {
        this.#typing = null;
        return this.#reported(new Job(task, { needsView, yields: true }));
    }

    /** A job that leaves what is shown behind. The caller hears of its faults. @param {Job["task"]} task */
    jump(task) {
        this.#typing = null;
        return this.#add(new Job(task, {}));
    }

    /** For a job: changes these members. @param {Work} change */
    amend(change) {
        this.#record({ ...this.work, ...change }, false);
    }

    /** For a job: puts other work in the place of this. @param {Work} work */
    replace(work) {
        this.#record(work, true);
    }

    /**
     * Makes a field the editor of one member, which it changes at once.
     * @param {Field} field
     * @param {string} member
     * @param {Work} also What else a change brings.
     */
    bind(field, member, also = {}) {
        field.dataset.work = "";
        field.oninput = () => {
            this.#interrupt();
            const work = { ...this.work, ...also, [member]: field.value };
            if (this.#history.record(work, this.#typistOf(field))) this.#changed(false);
            this.#keep();
            this.onBehind(true);
            clearTimeout(this.#pause);
            this.#pause = window.setTimeout(() => {
                this.#pause = 0;
                void this.#proceed();
            }, SHOWING_PAUSE_MS);
        };
    }

    /**
     * Shows text in a field, with the caret where it changed. What is being typed is left alone.
     * @param {Field} field
     */
    reflect(field, text = "") {
        if (field === this.#typing?.field || field.value === text) return;
        if (field !== document.activeElement || field.selectionStart === null) field.value = text;
        else {
            const [start, end, middle] = difference(field.value, text);
            field.setRangeText(middle, start, end, "end");
        }
    }

    /** @param {Field} [field] */
    #typistOf(field) {
        const time = performance.now();
        const last = this.#typing;
        const goesOn = last && last.field === field && time - last.time < STEP_PAUSE_MS;
        return (this.#typing = field ? Object.assign(goesOn ? last : {}, { field, time }) : null);
    }

    /**
     * @param {Work} work
     * @param {boolean} isNew
     */
    #record(work, isNew) {
        const job = this.#running;
        if (!job || job.isStale) throw new Cancelled();
        if (this.#history.record(work, job.manner.maker ?? job, isNew)) this.#changed(isNew);
    }

    /** @param {boolean} isNew */
    #changed(isNew) {
        if (isNew) this.title = "";
        this.#keeper.noteChange(isNew);
        this.#isShown = false;
        this.#showButtons();
    }

    /** They are never `disabled`, which would drop the focus. */
    #showButtons() {
        for (const each of this.#buttons) {
            const steps = this.#history[/** @type {"undos" | "redos"} */ (each.value)];
            each.setAttribute("aria-disabled", String(!steps.length));
        }
    }

    #keep() {
        this.onKept(this.#keeper.keep(this.title));
    }

    /** @param {Job} job */
    #reported(job) {
        const outcome = this.#add(job);
        return this.status?.attempt(() => outcome) ?? outcome;
    }

    /** @param {Job} job */
    #add(job) {
        for (const old of this.#queue) if (old.manner.yields) old.settle();
        this.#queue = [...this.#queue.filter((old) => !old.manner.yields), job];
        const running = this.#running;
        if (running?.manner.yields) this.#interrupt();
        else if (running?.task === this.#showWork)
            setTimeout(() => {
                const isNeeded = this.#queue.some((each) => each.manner.needsView);
                if (this.#running === running && !isNeeded) this.#interrupt();
            }, SHOWING_PATIENCE_MS);
        void this.#proceed();
        return job.outcome;
    }

    #interrupt() {
        if (!this.#running) return;
        this.#running.isStale = true;
        this.engine.cancel();
    }

    #showWork = () => this.show(this.work);

    #next() {
        const [first] = this.#queue;
        const wantsView = first ? first.manner.needsView : !this.#pause;
        if (this.#isShown || !wantsView) return this.#queue.shift();
        const job = new Job(this.#showWork, {});
        void this.status?.attempt(() => job.outcome);
        return job;
    }

    async #proceed() {
        while (!this.#running) {
            const job = this.#next();
            this.onBehind(Boolean(job) || !this.#isShown);
            if (!job) return;
            this.#running = job;
            const outcome = job.task(job);
            await outcome.catch(() => {});
            this.#running = null;
            this.#isShown = job.task === this.#showWork && !job.isStale;
            this.#keep();
            job.settle(job.isStale ? undefined : outcome);
        }
    }
}
