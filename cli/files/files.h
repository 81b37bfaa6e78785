/* All that a job writes: its results, and beside them solutions, receipts, a checkpoint or a proof.
 */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "arguments.h"
#include "files/printing.h"
#include "files/proof_files.h"
#include "gadgetry.h"

/* Set `arguments`, and zero the rest. */
struct files {
    const struct arguments *arguments;
    const char *paths[2]; /* of the results and of the solutions; either may be null */
    struct output outputs[2];
    char *receipts[2];
    char *checkpoint_path; /* or null */
    FILE *checkpoint;
    struct proof_files proof;
    struct printing printing;
    double last_flush, last_sync;
    bool has_answer, has_unknown, has_failed;
};

/* Refuses, with a message, files that cannot be written or that would overwrite each other. A
 * census that goes to a file is given a checkpoint beside that, unless it was told where. */
bool files_open(struct files *files, gadgetry_job *job);

/* A receiver, whose `user` is the files. */
int files_receive(const gadgetry_result *result, void *user);

/* Returns the exit status, which is the job's unless something could not be written. */
int files_close(struct files *files, gadgetry_status status);

#endif
