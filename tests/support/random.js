// Seeded random choices. GADGETRY_SEED runs every property test on other cases.
export class Random {
    /** @param {number} seed */
    constructor(seed) {
        this.state = seed + 1000003 * Number(process.env.GADGETRY_SEED ?? 0);
    }

    fraction() {
        let value = (this.state = (this.state + 0x9e3779b9) | 0);
        value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
        value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
        return ((value ^ (value >>> 16)) >>> 0) / 2 ** 32;
    }

    /**
     * @param {number} least
     * @param {number} most
     */
    between(least, most) {
        return least + Math.floor(this.fraction() * (most - least + 1));
    }

    /** @param {number} probability */
    chance(probability) {
        return this.fraction() < probability;
    }

    /**
     * @template T
     * @param {T[]} items
     */
    pick(items) {
        return items[this.between(0, items.length - 1)];
    }

    /**
     * @template T
     * @param {T[]} items
     */
    shuffled(items) {
        return items
            .map((item) => ({ key: this.fraction(), item }))
            .sort((a, b) => a.key - b.key)
            .map(({ item }) => item);
    }
}

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 */
export function times(count, make) {
    const made = [];
    for (let index = 0; index + 1 <= count; index++) made.push(make(index));
    return made;
}
