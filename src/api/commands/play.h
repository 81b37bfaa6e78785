/* A job of the command `play`, which lasts from one call to the next. */
#ifndef API_COMMANDS_PLAY_H
#define API_COMMANDS_PLAY_H

#include "api/input/input.h"
#include "api/result.h"
#include "play/match.h"
#include "puzzles/rush/tile/builtin/tile_puzzle.h"
#include "reduce/chain.h"

struct playing;

/* The input and the options must outlive it. It ends with the scope. */
struct playing *playing_new(struct scope *scope, const struct options *options,
                            const struct loaded_input *input, size_t threads);

/* Delivers one result for a line, or for the opening position if `line` is null. */
gadgetry_status playing_take(struct playing *playing, const char *line, struct outlet outlet);

/* False if the puzzle could not be read. */
bool playing_has_begun(const struct playing *playing);

/* Where a puzzle came from, which gives its positions more to say. */
struct background {
    chain links; /* if from a reduction */
    const struct tile_puzzle *tile;
    region_array regions; /* for pictures */
};

struct background background_of(struct scope *scope, struct problem problem);

/* All that `play` says of a position, but for its list of moves. */
void report_position(const struct background *background, const struct request *request,
                     struct match *match);

#endif
