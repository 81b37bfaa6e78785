/* The command `generate`. */
#ifndef API_COMMANDS_GENERATE_H
#define API_COMMANDS_GENERATE_H

#include "api/commands/supply.h"
#include "api/result.h"

/* `dictionary` is null unless the type needs one, or --from names one. It stops at the first puzzle
 * that cannot be made, so that puzzle i is always the ith. */
gadgetry_status generate_run(struct scope *scope, struct supply *supply,
                             const struct loaded_input *dictionary, size_t threads,
                             struct outlet outlet);

#endif
