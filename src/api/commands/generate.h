/* The command `generate`. */
#ifndef API_COMMANDS_GENERATE_H
#define API_COMMANDS_GENERATE_H

#include "api/input/input.h"
#include "api/result.h"

/* The type that the first operand names. Fails unless the options and operands suit it. */
const struct puzzle_type *generated_type(struct scope *scope, const struct options *options,
                                         const struct input *operands, size_t count);

/* `dictionary` is null unless the type needs one. It stops at the first puzzle that cannot be made,
 * so that puzzle i is always the ith. */
gadgetry_status generate_run(struct scope *scope, const struct options *options,
                             const struct puzzle_type *type, const struct loaded_input *dictionary,
                             size_t threads, struct outlet outlet);

#endif
