// Paints the part of a lot that is in view, with less detail the smaller its cells are.
// The colours come from the style sheet.

const SHADES = ["ink", "card", "ground", "line", "wall", "frozen", "signal"];
const CARS = { across: "#56b4e9", down: "#f0e442", target: "#d55e00", moved: "#e69f00" };
const ON_CAR = "#1c2430";
const OPEN = "#009e73";

// Pixels to a cell, from which each detail is drawn.
const FROZEN_FROM = 4;
const ROUNDED_FROM = 14;
const TILE_NAMES_FROM = 9;

class Painter {
    /**
     * @param {import("./lot.js").Lot} lot
     * @param {CanvasRenderingContext2D} pen
     */
    constructor(lot, pen) {
        this.lot = lot;
        this.pen = pen;
        this.view = lot.viewport;
        this.cell = lot.viewport.scale;
        const style = getComputedStyle(lot.canvas);
        this.shades = Object.fromEntries(
            SHADES.map((name) => [name, style.getPropertyValue(`--${name}`)]),
        );
        this.isCircuit =
            lot.scene.cars.some((car) => car[5]) ||
            lot.scene.regions.some(({ kind }) => kind === "tile");
    }

    /**
     * In pixels, and cut off not far outside the view; or null if it is out of sight.
     * @param {Area} area
     * @returns {[number, number, number, number] | null}
     */
    place({ row, column, height, width }, inset = 0) {
        const { view, cell } = this;
        const [x, y] = [(column - view.x) * cell, (row - view.y) * cell];
        const [right, bottom] = [x + width * cell, y + height * cell];
        if (right < 0 || bottom < 0 || x > view.width || y > view.height) return null;
        const beyond = 4 * cell + 20;
        const [left, top] = [Math.max(x, -beyond) + inset, Math.max(y, -beyond) + inset];
        return [
            left,
            top,
            Math.max(Math.min(right, view.width + beyond) - inset - left, 1),
            Math.max(Math.min(bottom, view.height + beyond) - inset - top, 1),
        ];
    }

    /**
     * @param {Area} area
     * @param {{fill?: string, stroke?: string, line?: number, inset?: number, radius?: number}} look
     */
    box(area, { fill, stroke, line = 1, inset = 0, radius = 0 }) {
        const { pen } = this;
        const place = this.place(area, inset);
        if (!place) return;
        pen.beginPath();
        pen.roundRect(...place, radius);
        if (fill) {
            pen.fillStyle = fill;
            pen.fill();
        }
        if (stroke) {
            pen.strokeStyle = stroke;
            pen.lineWidth = line;
            pen.stroke();
        }
    }

    ground() {
        const { view, cell } = this;
        const { height, width, walls } = this.lot.scene;
        const whole = { row: 0, column: 0, height, width };
        this.box(whole, {
            fill: this.shades.ground,
            stroke: this.shades.ink,
            line: 3,
            inset: -2,
            radius: 4,
        });
        if (!this.isCircuit && cell >= ROUNDED_FROM) {
            const look = { stroke: this.shades.line };
            const bottom = Math.min(height, view.y + view.height / cell);
            const right = Math.min(width, view.x + view.width / cell);
            for (let row = Math.max(Math.floor(view.y), 0); row < bottom; row++)
                this.box({ ...whole, row, height: 1 }, look);
            for (let column = Math.max(Math.floor(view.x), 0); column < right; column++)
                this.box({ ...whole, column, width: 1 }, look);
        }
        this.pen.fillStyle = this.shades[this.isCircuit ? "line" : "wall"];
        const inset = cell < ROUNDED_FROM ? -0.25 : cell / 60;
        for (const [row, column] of walls) {
            const place = this.place({ row, column, height: 1, width: 1 }, inset);
            if (place) this.pen.fillRect(...place);
        }
    }

    exit() {
        const { pen, view, cell } = this;
        const { exit, target, height, width } = this.lot.scene;
        if (target < 0) return;
        const lane = this.lot.areaOf(target);
        const turns = ["right", "bottom", "left", "top"].indexOf(exit);
        const x = [width, lane.column + 0.5, 0, lane.column + 0.5][turns];
        const y = [lane.row + 0.5, height, lane.row + 0.5, 0][turns];
        const size = Math.max(cell / 4, 6);
        pen.save();
        pen.translate((x - view.x) * cell, (y - view.y) * cell);
        pen.rotate((turns * Math.PI) / 2);
        pen.fillStyle = CARS.target;
        pen.fill(new Path2D(`M6 ${-size}l${size} ${size}l${-size} ${size}z`));
        pen.restore();
    }

    /** @param {number} car */
    colourOf(car) {
        const [, , , , vertical, frozen] = this.lot.scene.cars[car];
        if (car === this.lot.scene.target) return CARS.target;
        if (frozen) return this.shades.frozen;
        if (this.isCircuit) return this.lot.shifts.get(car) ? CARS.moved : this.shades.signal;
        return vertical ? CARS.down : CARS.across;
    }

    cars() {
        const { pen, cell, lot } = this;
        const inset = cell < FROZEN_FROM ? 0 : cell * 0.075;
        lot.scene.cars.forEach(([name, , , , , frozen], car) => {
            if (frozen && cell < FROZEN_FROM && car !== lot.scene.target) return;
            const area = lot.areaOf(car);
            const place = this.place(area, inset);
            if (!place) return;
            const fill = this.colourOf(car);
            if (cell < ROUNDED_FROM) {
                pen.fillStyle = fill;
                pen.fillRect(...place);
                return;
            }
            this.box(area, {
                fill,
                stroke: this.isCircuit ? "" : this.shades.ink,
                inset,
                radius: cell / 5,
            });
            if (this.isCircuit) return;
            const [x, y, width, height] = place;
            pen.font = `bold ${cell * 0.4}px system-ui, sans-serif`;
            pen.fillStyle = car === lot.scene.target ? "#fff" : ON_CAR;
            pen.fillText(name, x + width / 2, y + height / 2, width - 4);
        });
    }

    /**
     * @param {string} words
     * @param {number} x
     * @param {number} y
     */
    tag(words, x, y) {
        const { pen, view } = this;
        pen.font = "13px system-ui, sans-serif";
        const width = Math.min(pen.measureText(words).width + 10, view.width);
        [x, y] = [Math.max(Math.min(x, view.width - width), 0), Math.max(y, 0)];
        pen.fillStyle = this.shades.card;
        pen.fillRect(x, y, width, 18);
        pen.fillStyle = this.shades.ink;
        pen.fillText(words, x + width / 2, y + 10, width - 4);
    }

    tiles() {
        for (const region of this.cell < TILE_NAMES_FROM ? [] : this.lot.scene.regions) {
            const place = region.kind === "tile" && this.place(region);
            if (!place) continue;
            this.box(region, { stroke: "#5b667580" });
            const name = region.label.split(":")[0];
            if (name !== "FILL" && place[0] >= 0 && place[1] >= 0)
                this.tag(name, place[0] + 1, place[1] + 1);
        }
    }

    /** An open port is a solid ring, and a closed one a broken ring. */
    ports() {
        const { pen, cell } = this;
        for (const { row, column, open } of this.lot.ports) {
            const area = { row, column, height: 1, width: 1 };
            const ring = { line: 3, inset: -cell / 4, radius: cell };
            pen.setLineDash(open ? [] : [4, 4]);
            this.box(area, { ...ring, stroke: this.shades.card, line: 6 });
            this.box(area, {
                ...ring,
                stroke: open ? OPEN : this.shades.ink,
                fill: open ? `${OPEN}80` : "",
            });
        }
        pen.setLineDash([]);
    }

    blockage() {
        for (const region of this.lot.blocked) {
            const place = this.place(region);
            this.box(region, { fill: `${CARS.target}38`, stroke: CARS.target, line: 3 });
            if (place) this.tag(`✗ ${region.label}`, place[0], place[1] - 20);
        }
    }

    /** All else is veiled. */
    spotlight() {
        const { pen, view, lot } = this;
        if (!lot.lit.length) return;
        const veil = new Path2D();
        veil.rect(0, 0, view.width, view.height);
        const places = lot.lit.map((region) => this.place(region));
        for (const place of places) if (place) veil.rect(...place);
        pen.fillStyle = this.shades.card;
        pen.globalAlpha = 0.72;
        pen.fill(veil, "evenodd");
        pen.globalAlpha = 1;
        for (const region of lot.lit) this.box(region, { stroke: CARS.target, line: 2 });
        const [first] = places;
        if (first) this.tag(lot.lit[0].label, first[0], first[1] - 20);
    }

    marks() {
        const { pen, cell, lot } = this;
        const look = {
            stroke: this.shades.ink,
            line: cell < ROUNDED_FROM ? 2 : 4,
            inset: cell * 0.05,
            radius: cell / 5,
        };
        if (lot.scene.cars[lot.selected]) this.box(lot.areaOf(lot.selected), look);
        pen.setLineDash([7, 5]);
        if (lot.ghost) this.box(lot.ghost, { ...look, line: 2 });
        pen.setLineDash([]);
    }
}

/** @param {import("./lot.js").Lot} lot */
export function paintLot(lot) {
    const { canvas, viewport } = lot;
    canvas.width = Math.round(viewport.width * devicePixelRatio);
    canvas.height = Math.round(viewport.height * devicePixelRatio);
    const pen = canvas.getContext("2d");
    if (!pen) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    const painter = new Painter(lot, pen);
    painter.ground();
    painter.exit();
    painter.cars();
    painter.tiles();
    painter.ports();
    painter.spotlight();
    painter.blockage();
    painter.marks();
}
