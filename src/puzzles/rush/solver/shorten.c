/* Shortens a solution by changing where a car waits between two of its slides. If it can wait at
 * the start of the first or the end of the second, one slide disappears. If it goes out and comes
 * back, it may be able to turn sooner.
 *
 * A change is made only if no slide in between touches the cells that the car now needs, so the
 * result is still a solution. Each change lowers the number of slides or of steps and raises
 * neither, so the loop ends. The result need not be optimal. This local search is particular to
 * this problem. */
#include <assert.h>

#include "puzzles/rush/solver/methods.h"

/* Moves of one car that are further apart than this stay as they are. */
enum { WINDOW = 256 };

/* A move, with the position that it starts from. One that has been dropped has a distance of 0. */
struct slide {
    uint32_t car;
    int32_t distance;
    struct piece from;
};

struct shortener {
    struct scope *scope;
    const struct board *board;
    struct slide *slides;
    size_t count;
};

/* Whether the cells stay free while the slides strictly between two others are made. */
static bool stays_free(const struct shortener *shortener, struct piece cells, size_t first,
                       size_t last)
{
    assert(first < last && last <= shortener->count);
    scope_tick(shortener->scope, last - first);
    for (const struct slide *slide = shortener->slides + first + 1;
         slide < shortener->slides + last; slide++)
        if (slide->distance && pieces_meet(cells, piece_sweep(slide->from, slide->distance)))
            return false;
    return true;
}

/* Makes a car wait somewhere else between two of its slides, or after its last. The new place lies
 * on the path of one of them, so the cells from the old place to it are free at that time; if no
 * other car enters them in between, they are free throughout. */
static bool wait_at(struct shortener *shortener, size_t first, size_t last, int32_t position)
{
    struct slide *slide = &shortener->slides[first];
    struct piece there = slide->from;
    int32_t old = slide->from.position + slide->distance;
    bool goes_on = last < shortener->count;
    assert(position != old);
    assert(!goes_on || shortener->slides[last].car == slide->car);
    assert(!goes_on || shortener->slides[last].from.position == old);
    there.position = position;
    if (!stays_free(shortener, goes_on ? piece_sweep(there, old - position) : there, first, last))
        return false;
    slide->distance = position - slide->from.position;
    if (goes_on)
        shortener->slides[last] =
            (struct slide){slide->car, old + shortener->slides[last].distance - position, there};
    return true;
}

/* Tries the three better places to wait after this slide, and returns whether one was possible. */
static bool improve(struct shortener *shortener, size_t first)
{
    const struct slide slide = shortener->slides[first];
    size_t last = first + 1;
    while (last < shortener->count &&
           (shortener->slides[last].car != slide.car || !shortener->slides[last].distance))
        if (++last - first > WINDOW)
            return false;
    bool goes_on = last < shortener->count;
    if (!goes_on && slide.car == shortener->board->target)
        return false;
    int32_t start = slide.from.position, old = start + slide.distance;
    int32_t next = goes_on ? shortener->slides[last].distance : -slide.distance;
    bool turns_back = (next > 0) != (slide.distance > 0);
    return wait_at(shortener, first, last, start) ||
           (goes_on && wait_at(shortener, first, last, old + next)) ||
           (turns_back && wait_at(shortener, first, last, old + (next > 0 ? 1 : -1)));
}

void shorten_moves(struct scope *scope, const struct board *board, move_array *moves)
{
    scope = scope_open(scope);
    struct shortener shortener = {scope, board, NEW(scope, struct slide, moves->count)};
    struct piece *cars = scope_copy(scope, board->pieces.items, board->car_count, sizeof *cars);
    for (size_t i = 0; i < moves->count && cars[board->target].position != goal_position(board);
         i++) {
        struct move move = moves->items[i];
        assert(move.car < board->car_count);
        shortener.slides[shortener.count++] =
            (struct slide){move.car, move.distance, cars[move.car]};
        cars[move.car].position += move.distance;
    }
    assert(cars[board->target].position == goal_position(board));
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = shortener.count; i-- > 0;)
            while (shortener.slides[i].distance && improve(&shortener, i))
                changed = true;
    }
    moves->count = 0;
    for (size_t i = 0; i < shortener.count; i++)
        if (shortener.slides[i].distance)
            moves->items[moves->count++] =
                (struct move){shortener.slides[i].car, shortener.slides[i].distance};
    scope_close(scope);
}
