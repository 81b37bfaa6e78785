/* The command `generate`. */
#ifndef API_GENERATING_H
#define API_GENERATING_H

#include "api/input.h"
#include "api/result.h"

/* The operand is a type. It stops at the first puzzle that
 * cannot be made, so that puzzle i is always the ith. */
gadgetry_status generate_run(struct scope *scope, const struct options *options,
                             const struct input *operands, size_t threads,
                             gadgetry_receiver *receiver, void *user);

#endif
