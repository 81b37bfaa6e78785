/* All that a job writes: its results, and beside them solutions, receipts and a checkpoint. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "gadgetry.h"
#include "output.h"

struct files {
    const char *paths[2],
        *checkpoint_path; /* of the results and of the solutions; any may be null */
    struct output outputs[2];
    char *receipts[2];
    FILE *checkpoint;
    double last_flush, last_sync;
    bool has_answer, has_unknown, has_failed;
};

bool files_open(struct files *files);

/* A receiver, whose `user` is the files. */
int files_receive(const gadgetry_result *result, void *user);

/* Returns the exit status, which is the job's unless something could not be written. */
int files_close(struct files *files, gadgetry_status status);

#endif
