/* The command `census`: its threads and its progress. */
#ifndef API_COMMANDS_CENSUS_H
#define API_COMMANDS_CENSUS_H

#include "api/result.h"
#include "framework/options.h"

gadgetry_status census_run(struct scope *scope, const struct options *options, size_t threads,
                           gadgetry_receiver *receiver, void *user);

#endif
