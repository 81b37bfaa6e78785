/* The built-in tiles as instances of the type `tile`. */
#ifndef RUSH_TILE_BUILTIN_INSTANCES_H
#define RUSH_TILE_BUILTIN_INSTANCES_H

#include "puzzles/rush/tile/builtin/tiles.h"

/* The number of the drawing that has a name such as BOTH, or BOTH2 for the second of its kind; or
 * NO_ID. */
uint32_t drawing_named(struct scope *scope, const struct tile_family *family, const char *name);

/* Lists the names that there are. */
_Noreturn void fail_as_no_tile(struct scope *scope, const struct tile_family *family,
                               const char *name);

/* Adds the members of our JSON form, with the tile's contract as the claim. */
void tile_to_json(struct scope *scope, const struct tile *tile, json_t *object);

#endif
