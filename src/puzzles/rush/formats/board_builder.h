/* A board being read. The readers say what is where; the draft checks that it makes a board. */
#ifndef RUSH_FORMATS_BOARD_BUILDER_H
#define RUSH_FORMATS_BOARD_BUILDER_H

#include "puzzles/rush/model.h"

/* A place in the file: in its text, or a JSON value. Finding the latter is slow, so it waits. */
struct origin {
    const char *at;
    const json_t *value;
};

struct drafted {
    struct piece piece;
    struct origin origin;
};

struct draft {
    struct reading *reading;
    struct board *board;
    ARRAY(struct origin) origins; /* of the cars */
    ARRAY(struct drafted) walls;
    struct text target; /* empty for the default */
    struct origin target_origin, exit_origin;
    bool from_picture; /* so nothing overlaps or sticks out */
};

#define DRAFT_FAIL(draft, origin, ...)                                                             \
    READING_FAIL((draft)->reading, origin_place((draft)->reading, origin), __VA_ARGS__)

/* The puzzle's start if the origin is empty. */
const char *origin_place(const struct reading *reading, struct origin origin);

struct draft draft_begin(struct reading *reading);
void draft_set_size(struct draft *draft, uint64_t height, uint64_t width, struct origin origin);
void draft_set_exit(struct draft *draft, struct text name, struct origin origin);

/* Does nothing if --target was given. */
void draft_set_target(struct draft *draft, struct text name, struct origin origin);

/* Whether a reader who is told no target would take car X for it, and not car A. */
bool could_be_thinkfun(const struct board *board);

/* Whether a word such as "h" or "Vertical" says vertical. */
bool draft_read_direction(struct draft *draft, struct text word, struct origin origin);

/* A whole number that is at least `least`, and not absurd. */
int32_t draft_read_number(struct draft *draft, struct text word, const char *what, int32_t least);

void draft_add_car(struct draft *draft, struct text name, struct piece car, struct origin origin);
void draft_add_numbered_car(struct draft *draft, struct piece car, struct origin origin);
void draft_add_wall(struct draft *draft, int32_t row, int32_t column, struct origin origin);

struct board *draft_finish(struct draft *draft);

#endif
