/* The command `census`: its threads, its progress and its checkpoint. */
#ifndef API_CENSUS_RUN_H
#define API_CENSUS_RUN_H

#include "api/result.h"
#include "core/options.h"

gadgetry_status census_run(struct scope *scope, const struct options *options, size_t threads,
                           gadgetry_receiver *receiver, void *user);

/* Sorts lines as the census does, with runs of digits by their value, and delivers them. */
void deliver_sorted(struct scope *scope, struct text lines, gadgetry_receiver *receiver,
                    void *user);

#endif
