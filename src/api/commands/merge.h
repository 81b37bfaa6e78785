/* The command `merge`. */
#ifndef API_COMMANDS_MERGE_H
#define API_COMMANDS_MERGE_H

#include "api/input/file.h"
#include "api/result.h"
#include "framework/options.h"

/* Fails unless the files are all the shards of one job, each once and whole. It checks that before
 * it delivers anything. */
gadgetry_status merge_run(struct scope *scope, const struct options *options,
                          const struct input *files, size_t count, struct outlet outlet);

#endif
