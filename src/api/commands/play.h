/* A job of the command `play`, which lasts from one call to the next. */
#ifndef API_COMMANDS_PLAY_H
#define API_COMMANDS_PLAY_H

#include "api/input/input.h"
#include "api/result.h"

struct playing;

/* The input and the options must outlive it. It ends with the scope. */
struct playing *playing_new(struct scope *scope, const struct options *options,
                            const struct loaded_input *input, size_t threads);

/* Delivers one result for a line, or for the opening position if `line` is null. */
gadgetry_status playing_take(struct playing *playing, const char *line, struct outlet outlet);

/* False if the puzzle could not be read. */
bool playing_has_begun(const struct playing *playing);

#endif
