#include "files/proof_files.h"

#include <stdlib.h>

#include "messages.h"

bool proof_files_open(struct proof_files *proof, const char *prefix)
{
    static const char *const suffixes[PROOF_FILES] = {
        GADGETRY_FORMULA_SUFFIX, GADGETRY_REFUTATION_SUFFIX, GADGETRY_STATES_SUFFIX};
    for (int i = 0; prefix && i < PROOF_FILES; i++) {
        char *path;
        if (asprintf(&path, "%s%s", prefix, suffixes[i]) < 0) {
            complain("out of memory");
            return false;
        }
        if (!output_open(&proof->outputs[i], path)) {
            free(path);
            return false;
        }
        proof->paths[i] = path;
    }
    return true;
}

bool proof_files_receive(struct proof_files *proof, gadgetry_channel channel, const char *text)
{
    if (channel != GADGETRY_PROOF_END) {
        proof->is_used[channel - GADGETRY_PROOF_FORMULA] = true;
        return output_write(&proof->outputs[channel - GADGETRY_PROOF_FORMULA], text);
    }
    proof->is_whole = true;
    for (int i = 0; i < PROOF_FILES; i++)
        proof->is_whole &= !proof->is_used[i] || output_finish(&proof->outputs[i]);
    return proof->is_whole;
}

bool proof_files_close(struct proof_files *proof)
{
    bool is_written = true;
    for (int i = 0; i < PROOF_FILES && proof->paths[i]; i++) {
        is_written &= output_close(&proof->outputs[i], proof->is_whole && proof->is_used[i]);
        free(proof->paths[i]);
    }
    return is_written;
}
