/* A Rush Hour board: a list of pieces, so that its memory does not depend on its area. */
#ifndef RUSH_MODEL_H
#define RUSH_MODEL_H

#include "base/containers/interner.h"
#include "framework/puzzle_type.h"

/* Its own options, which type.c describes. */
struct rush_options {
    bool steps, sheet, scene, toy;
    struct number_option moves, walls, max_moves;
    const char *tile, *target;
};

extern const struct option_entry RUSH_OPTIONS[];
#define RUSH_OPTION(options, member)                                                               \
    (((const struct rush_options *)own_values(options, RUSH_OPTIONS))->member)

enum { MAX_RUSH_SIDE = 1000000000 };

#define NO_MOVE_LIMIT UINT64_MAX

enum side { SIDE_RIGHT, SIDE_LEFT, SIDE_BOTTOM, SIDE_TOP };

/* A car, or a wall, which is a horizontal piece of length 1. Its lane is its row if it is
 * horizontal and its column if not; its position is the other coordinate of its first cell. */
struct piece {
    int32_t lane, position, length;
    bool vertical;
};

struct board {
    int32_t height, width;
    ARRAY(struct piece) pieces; /* the cars, and then the walls */
    uint32_t car_count, target; /* only a tile may have the target NO_ID */
    int32_t frame; /* the cells round a tile, which people do not count as rows and columns */
    enum side exit;
    uint64_t max_moves;    /* that a solution may have */
    struct interner names; /* car i has name i */
};

/* Down and right are positive. */
struct move {
    uint32_t car;
    int32_t distance;
};

typedef ARRAY(struct move) move_array;

/* A move slides one car any distance; a step slides it one cell. */
enum metric { METRIC_MOVES, METRIC_STEPS };

static inline enum metric metric_of(const struct options *options)
{
    return RUSH_OPTION(options, steps) ? METRIC_STEPS : METRIC_MOVES;
}

/* Slides of one car in a row count as one move. */
uint64_t moves_cost(move_array moves, enum metric metric);

static inline int32_t piece_row(struct piece piece)
{
    return piece.vertical ? piece.position : piece.lane;
}

static inline int32_t piece_column(struct piece piece)
{
    return piece.vertical ? piece.lane : piece.position;
}

static inline struct piece piece_at(int32_t row, int32_t column, int32_t length, bool vertical)
{
    return (struct piece){vertical ? column : row, vertical ? row : column, length, vertical};
}

static inline bool piece_covers(struct piece piece, int32_t coordinate)
{
    return piece.position <= coordinate && coordinate - piece.position < piece.length;
}

static inline bool pieces_meet(struct piece a, struct piece b)
{
    if (a.vertical != b.vertical)
        return piece_covers(a, b.lane) && piece_covers(b, a.lane);
    return a.lane == b.lane && (piece_covers(a, b.position) || piece_covers(b, a.position));
}

/* The cells that a piece touches while it slides, as one long piece. */
static inline struct piece piece_sweep(struct piece piece, int32_t distance)
{
    piece.position += MIN(distance, 0);
    piece.length += distance < 0 ? -distance : distance;
    return piece;
}

static inline int32_t lane_length(const struct board *board, bool vertical)
{
    return vertical ? board->height : board->width;
}

/* Whether a wall is part of the frame round a tile. */
static inline bool is_in_frame(const struct board *board, struct piece wall)
{
    return MIN(wall.lane, wall.position) < board->frame ||
           wall.lane >= board->height - board->frame ||
           wall.position >= board->width - board->frame;
}

/* Where the target touches the exit's edge. */
int32_t goal_position(const struct board *board);

static inline struct text car_name(const struct board *board, uint32_t car)
{
    const char *start = interner_key(&board->names, car);
    return (struct text){start, start + interner_size(&board->names, car)};
}

/* NO_ID if there is none. */
static inline uint32_t car_named(const struct board *board, struct text name)
{
    return interner_find(&board->names, name.start, text_size(name));
}

const char *side_name(enum side side);

/* For people: "car B", or "the wall at row 2, column 3". */
const char *piece_description(struct scope *scope, const struct board *board, uint32_t piece);

#endif
