/* A board being read. The readers say what is where; the draft checks that it makes a board. */
#ifndef RUSH_FORMATS_BOARD_BUILDER_H
#define RUSH_FORMATS_BOARD_BUILDER_H

#include "puzzles/rush/model.h"

/* A place in the file: in its text, or a JSON value. Finding the latter is slow, so it waits. */
struct origin {
    const char *at;
    const json_t *value;
};

struct pending_wall {
    struct piece piece;
    struct origin origin;
};

struct board_builder {
    struct reading *reading;
    struct board *board;
    ARRAY(struct origin) origins; /* of the cars */
    ARRAY(struct pending_wall) walls;
    struct text target; /* empty for the default */
    struct origin target_origin, exit_origin;
    bool from_picture;    /* so nothing overlaps or sticks out */
    bool needs_no_target; /* it is a tile, which has one only if it draws TT */
};

#define BUILDER_FAIL(builder, origin, ...)                                                         \
    READING_FAIL((builder)->reading, origin_place((builder)->reading, origin), __VA_ARGS__)

/* The puzzle's start if the origin is empty. */
const char *origin_place(const struct reading *reading, struct origin origin);

struct board_builder builder_begin(struct reading *reading);
void builder_set_size(struct board_builder *builder, uint64_t height, uint64_t width,
                      struct origin origin);
void builder_set_exit(struct board_builder *builder, struct text name, struct origin origin);

/* Does nothing if --target was given. */
void builder_set_target(struct board_builder *builder, struct text name, struct origin origin);

/* Whether a reader who is told no target would take car X for it, and not car A. */
bool could_be_thinkfun(const struct board *board);

/* Whether a word such as "h" or "Vertical" says vertical. */
bool builder_read_direction(struct board_builder *builder, struct text word, struct origin origin);

/* A whole number that is at least `least`, and not absurd. */
int32_t builder_read_number(struct board_builder *builder, struct text word, const char *what,
                            int32_t least);

void builder_add_car(struct board_builder *builder, struct text name, struct piece car,
                     struct origin origin);
void builder_add_numbered_car(struct board_builder *builder, struct piece car,
                              struct origin origin);
void builder_add_wall(struct board_builder *builder, int32_t row, int32_t column,
                      struct origin origin);

struct board *builder_finish(struct board_builder *builder);

#endif
