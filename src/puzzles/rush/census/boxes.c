/* A flood fill over boxes. Like bfs.c it takes a block at a time, in passes with few branches. */
#include "puzzles/rush/census/boxes.h"

#include <assert.h>
#include <string.h>

/* A row has at most six steps. A column's reach splits into at most four parts, since the cell that
 * is entered can be before, between or after its three cars. */
enum { BOX_BLOCK = 16, MAX_BOX_STEPS = BOX_BLOCK * MAX_LANE * 6, MAX_PARTS = 4 };

/* A *step* moves a car of a row by one cell. It leaves a cell of one column, whose reach may grow.
 * It enters a cell of another, whose reach may split into several parts, each of which gives a box.
 * The step's four bytes are the row's new choice, and then the left column, the entered column and
 * the row, each as entry_in counts them within the block. */
enum step_byte { STEP_CHOICE, STEP_LEFT, STEP_ENTERED, STEP_ROW };

struct box_step {
    uint32_t bytes;
    uint32_t parts; /* the first places of those that are still to be tried */
};

ALWAYS_INLINE unsigned step_byte(uint32_t step, enum step_byte which)
{
    return step >> 8 * which & 0xFF;
}

/* Lists the steps for which the entered column can make way. */
ALWAYS_INLINE size_t list_box_steps(const struct space *space, const struct census_state *block,
                                    size_t size, struct box_step *steps)
{
    assert(size <= BOX_BLOCK);
    uint32_t tries[MAX_BOX_STEPS + MAX_LANE];
    size_t try_count = 0, count = 0;
    for (unsigned rows = space->moving & 0xFF; rows; rows &= rows - 1) {
        unsigned row = (unsigned)__builtin_ctz(rows);
        const struct steps *table = space->tables[0]->steps + space->first[row];
        uint32_t lanes = row * MAX_KIND_LAYOUTS | MAX_LANE << 8 | MAX_LANE << 16 | row << 24;
        for (unsigned i = 0; i < size; i++, lanes += MAX_LANES * 0x01010100U) {
            const struct steps *own = &table[place_in(&block[i], row)];
            uint32_t __attribute__((vector_size(sizeof own->items))) items;
            memcpy(&items, own->items, sizeof items);
            items += lanes;
            memcpy(tries + try_count, &items, sizeof items);
            try_count += own->count;
        }
    }
    assert(try_count <= MAX_BOX_STEPS);
    for (size_t i = 0; i < try_count; i++) {
        unsigned entered = step_byte(tries[i], STEP_ENTERED);
        unsigned parts =
            space->lanes[entered % MAX_LANES].splits[index_of(entry_in(block, entered))]
                                                    [step_byte(tries[i], STEP_ROW) % MAX_LANES];
        steps[count] = (struct box_step){tries[i], parts};
        count += parts != 0;
    }
    return count;
}

/* The choice for the column that a step leaves. A box is represented by the first place of each
 * column's reach. */
ALWAYS_INLINE unsigned freed_choice(const struct space *space, const struct census_state *block,
                                    uint32_t step)
{
    unsigned lane = step_byte(step, STEP_LEFT) % MAX_LANES,
             cell = 1U << step_byte(step, STEP_ROW) % MAX_LANES;
    unsigned entry = entry_in(block, step_byte(step, STEP_LEFT));
    assert(entry & cell);
    return lane * MAX_KIND_LAYOUTS +
           (unsigned)__builtin_ctz(space->lanes[lane].reaches[index_of(entry) ^ cell]);
}

ALWAYS_INLINE unsigned pushed_choice(struct box_step step)
{
    assert(step.parts != 0);
    return step_byte(step.bytes, STEP_ENTERED) % MAX_LANES * MAX_KIND_LAYOUTS +
           (unsigned)__builtin_ctz(step.parts);
}

ALWAYS_INLINE unsigned old_choice(const struct census_state *block, uint32_t step,
                                  enum step_byte lane)
{
    return entry_in(block, step_byte(step, lane)) >> MAX_LANE;
}

ALWAYS_INLINE void flood(struct state_queue *boxes, const struct space *space, size_t next,
                         bool hashed)
{
    const uint64_t *weights = space->weights;
    for (size_t size; (size = MIN(boxes->count - next, BOX_BLOCK)) > 0; next += size) {
        if (boxes->count + (size_t)MAX_BOX_STEPS * MAX_PARTS >= boxes->capacity)
            state_queue_grow(boxes);
        scope_tick(boxes->scope, 30 * size);
        const struct census_state *block = boxes->states + next;
        const uint64_t *numbers = boxes->numbers + next;
        uint64_t *new_numbers = boxes->numbers + boxes->count;
        struct box_step steps[MAX_BOX_STEPS * MAX_PARTS + 1];
        size_t step_count = list_box_steps(space, block, size, steps), count = 0;
        /* A step with several parts is listed again for each. */
        for (size_t i = 0; i < step_count; i++) {
            uint32_t rest = steps[i].parts & (steps[i].parts - 1);
            steps[step_count] = (struct box_step){steps[i].bytes, rest};
            step_count += rest != 0;
        }
        struct state_set *seen = &boxes->seen, local = *seen;
        for (size_t i = 0; i < step_count; i++) {
            struct box_step step = steps[i];
            uint64_t number = numbers[step_byte(step.bytes, STEP_ROW) / MAX_LANES] +
                              weights[step_byte(step.bytes, STEP_CHOICE)] -
                              weights[old_choice(block, step.bytes, STEP_ROW)] +
                              weights[freed_choice(space, block, step.bytes)] -
                              weights[old_choice(block, step.bytes, STEP_LEFT)] +
                              weights[pushed_choice(step)] -
                              weights[old_choice(block, step.bytes, STEP_ENTERED)];
            new_numbers[i] = number;
        }
        for (size_t i = 0; i < step_count; i++) {
            uint64_t number = new_numbers[i];
            steps[count] = steps[i];
            new_numbers[count] = number;
            count += state_set_add(hashed ? seen : &local, number, hashed);
        }
        assert(boxes->count + count <= boxes->capacity);
        struct census_state *box = boxes->states + boxes->count;
        for (size_t i = 0; i < count; i++, box++) {
            uint32_t step = steps[i].bytes;
            state_change(space, &block[step_byte(step, STEP_ROW) / MAX_LANES],
                         old_choice(block, step, STEP_ROW), step_byte(step, STEP_CHOICE), box);
            state_change(space, box, old_choice(block, step, STEP_LEFT),
                         freed_choice(space, block, step), box);
            state_change(space, box, old_choice(block, step, STEP_ENTERED), pushed_choice(steps[i]),
                         box);
        }
        boxes->count += count;
    }
}

FOR_EACH_PROCESSOR void flood_boxes(struct state_queue *boxes, const struct space *space,
                                    size_t next)
{
    if (is_hashed(space))
        flood(boxes, space, next, true);
    else
        flood(boxes, space, next, false);
}
