/* The command `census`: its threads and its progress. */
#ifndef API_CENSUS_RUN_H
#define API_CENSUS_RUN_H

#include "api/result.h"
#include "core/options.h"

gadgetry_status census_run(struct scope *scope, const struct options *options, size_t threads,
                           gadgetry_receiver *receiver, void *user);

#endif
