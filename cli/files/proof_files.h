/* The files of `solve --proof`. They appear together once the proof is whole, or not at all. */
#ifndef CLI_PROOF_FILES_H
#define CLI_PROOF_FILES_H

#include "files/output.h"
#include "gadgetry.h"

enum { PROOF_FILES = GADGETRY_PROOF_END - GADGETRY_PROOF_FORMULA };

struct proof_files {
    char *paths[PROOF_FILES]; /* null if no proof is asked for */
    struct output outputs[PROOF_FILES];
    bool is_used[PROOF_FILES];
    bool is_whole;
};

/* `prefix` may be null. Refuses, with a message, files that cannot be written. */
bool proof_files_open(struct proof_files *proof, const char *prefix);
bool proof_files_receive(struct proof_files *proof, gadgetry_channel channel, const char *text);

/* False if a file could not be written. */
bool proof_files_close(struct proof_files *proof);

#endif
