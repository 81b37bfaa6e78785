#include "files/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "files/paths.h"
#include "messages.h"
#include "signals.h"
#include "watch.h"

/* Results that come quickly are written in blocks, and slow ones at once. */
static const double FLUSH_INTERVAL = 0.002, SYNC_INTERVAL = 5;

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static char *joined(const char *path, const char *suffix)
{
    char *name;
    return path && asprintf(&name, "%s%s", path, suffix) >= 0 ? name : NULL;
}

static int output_count(const struct files *files)
{
    return files->paths[1] ? 2 : 1;
}

static bool name_checkpoint(struct files *files, gadgetry_job *job)
{
    const char *given = arguments_value(files->arguments, "checkpoint");
    if (given)
        files->checkpoint_path = strdup(given);
    else if (strcmp(files->arguments->command, "census") == 0 && files->outputs[0].destination)
        files->checkpoint_path = joined(files->paths[0], ".checkpoint");
    struct output trial;
    if (!files->checkpoint_path)
        return true;
    if (!output_open(&trial, files->checkpoint_path))
        return false;
    bool is_file = trial.destination != NULL;
    if (!is_file)
        complain("a checkpoint must be an ordinary file, and %s is not", files->checkpoint_path);
    return output_close(&trial, false) && is_file &&
           (given || gadgetry_job_set(job, "checkpoint", files->checkpoint_path) == GADGETRY_OK);
}

/* Two streams may share a file, but whichever replaced it would wipe out the other. */
static bool are_apart(const struct files *files)
{
    bool is_shard = arguments_value(files->arguments, "shard") != NULL, apart = true;
    bool replaces[] = {files->outputs[0].destination, files->outputs[1].destination};
    char *receipts[2];
    for (int i = 0; i < 2; i++)
        receipts[i] =
            joined(is_shard && replaces[i] ? files->paths[i] : NULL, GADGETRY_RECEIPT_SUFFIX);
    const struct {
        const char *what, *path;
    } uses[] = {
        {"the results", files->outputs[0].stream == stdout ? "/dev/stdout" : files->paths[0]},
        {"the solutions", files->outputs[1].stream == stdout ? "/dev/stdout" : files->paths[1]},
        {"the checkpoint", files->checkpoint_path},
        {"a receipt", receipts[0]},
        {"a receipt", receipts[1]},
        {"the proof's formula", files->proof.paths[0]},
        {"its refutation", files->proof.paths[1]},
        {"its states", files->proof.paths[2]},
    };
    for (size_t j = replaces[0] || replaces[1] ? 1 : 2; j < sizeof uses / sizeof *uses; j++) {
        for (size_t i = 0; i < j && apart; i++) {
            apart = !uses[i].path || !uses[j].path || !paths_collide(uses[i].path, uses[j].path);
            if (!apart)
                complain("%s and %s would both go to %s; give each a file of its own", uses[i].what,
                         uses[j].what, uses[j].path);
        }
    }
    free(receipts[0]);
    free(receipts[1]);
    return apart;
}

static bool is_input(const struct arguments *arguments, const char *path)
{
    for (const struct argument *it = arguments->items; it < arguments->items + arguments->count;
         it++)
        if ((!it->name || strcmp(it->name, "from") == 0 || strcmp(it->name, "exclude") == 0 ||
             strcmp(it->name, "theme") == 0) &&
            paths_collide(strcmp(it->value, "-") == 0 ? "/dev/stdin" : it->value, path))
            return true;
    return false;
}

/* A puzzle called x.cnf must not be replaced by the proof x. */
static bool proof_spares_inputs(const struct files *files)
{
    for (int i = 0; i < PROOF_FILES && files->proof.paths[i]; i++) {
        if (is_input(files->arguments, files->proof.paths[i])) {
            complain("the proof would replace its own input, %s; give it another prefix",
                     files->proof.paths[i]);
            return false;
        }
    }
    return true;
}

bool files_open(struct files *files, gadgetry_job *job)
{
    files->paths[0] = arguments_value(files->arguments, "output");
    files->paths[1] = arguments_value(files->arguments, "solutions");
    int opened = 0;
    while (opened < output_count(files) &&
           output_open(&files->outputs[opened], files->paths[opened]))
        opened++;
    if (opened == output_count(files) && name_checkpoint(files, job) &&
        proof_files_open(&files->proof, arguments_value(files->arguments, "proof")) &&
        proof_spares_inputs(files) && are_apart(files) &&
        printing_open(&files->printing, files->arguments, job))
        return true;
    printing_close(&files->printing, NULL);
    proof_files_close(&files->proof);
    while (opened > 0)
        output_close(&files->outputs[--opened], false);
    free(files->checkpoint_path);
    return false;
}

static bool replace_file(const char *path, const char *text)
{
    struct output output;
    if (!output_open(&output, path))
        return false;
    output_write(&output, text);
    return output_close(&output, true);
}

static bool save_checkpoint(struct files *files, const char *text, bool is_start)
{
    if (is_start && !replace_file(files->checkpoint_path, text))
        return false;
    if (is_start)
        files->checkpoint = fopen(files->checkpoint_path, "a");
    bool saved =
        files->checkpoint &&
        (is_start || (fputs(text, files->checkpoint) != EOF && fflush(files->checkpoint) == 0));
    if (saved && seconds_now() - files->last_sync > SYNC_INTERVAL) {
        saved = fsync(fileno(files->checkpoint)) == 0;
        files->last_sync = seconds_now();
    }
    if (!saved)
        complain("cannot write to %s: %s", files->checkpoint_path, strerror(errno));
    return saved;
}

static bool print_result(struct files *files, const gadgetry_result *result)
{
    const char *messages = gadgetry_result_messages(result), *text = gadgetry_result_output(result);
    gadgetry_status status = gadgetry_result_status(result);
    erase_progress();
    if (*messages) {
        output_flush(&files->outputs[0]);
        fputs(messages, stderr);
    }
    if (status == GADGETRY_UNKNOWN)
        release_free_memory();
    if (files->outputs[0].stream == stdout)
        signals_watch_reader();
    files->has_unknown |= status == GADGETRY_UNKNOWN;
    files->has_answer |= *text && status != GADGETRY_ERROR;
    if (files->printing.format)
        return !*text || printing_add_page(&files->printing, text);
    bool written = output_write(&files->outputs[0], text);
    double now = seconds_now();
    if (now - files->last_flush > FLUSH_INTERVAL) {
        output_flush(&files->outputs[0]);
        files->last_flush = now;
    }
    return written;
}

int files_receive(const gadgetry_result *result, void *user)
{
    struct files *files = user;
    const char *text = gadgetry_result_output(result);
    gadgetry_channel channel = gadgetry_result_channel(result);
    bool done;
    if (channel == GADGETRY_OUTPUT)
        done = print_result(files, result);
    else if (channel == GADGETRY_SOLUTIONS)
        done = output_write(&files->outputs[1], text);
    else if (channel == GADGETRY_CHECKPOINT_START || channel == GADGETRY_CHECKPOINT)
        done = save_checkpoint(files, text, channel == GADGETRY_CHECKPOINT_START);
    else if (channel >= GADGETRY_PROOF_FORMULA)
        done = proof_files_receive(&files->proof, channel, text);
    else
        done = (files->receipts[channel == GADGETRY_SOLUTIONS_RECEIPT] = strdup(text)) != NULL;
    files->has_failed |= !done;
    return !done;
}

/* Only once the file that it speaks for is in place. */
static bool write_receipt(const char *path, const char *text)
{
    char *name = joined(path, GADGETRY_RECEIPT_SUFFIX);
    bool written = name && replace_file(name, text);
    free(name);
    return written;
}

/* An interrupted run replaces no file, and only a flawless one replaces its own input. */
static bool must_spare(const struct files *files, gadgetry_status status)
{
    for (int i = 0; i < output_count(files); i++)
        if (files->outputs[i].destination && files->outputs[i].exists &&
            (signals_stopped() ||
             (status != GADGETRY_OK && is_input(files->arguments, files->paths[i]))))
            return true;
    return false;
}

int files_close(struct files *files, gadgetry_status status)
{
    /* A run that gave nothing but errors, or broke off with no result to say so, must not wipe out
     * an earlier output. */
    bool keep = (files->has_answer || files->receipts[0] || status == GADGETRY_OK) &&
                (status != GADGETRY_UNKNOWN || files->has_unknown),
         whole = !files->has_failed, spares = keep && must_spare(files, status);
    whole &= proof_files_close(&files->proof);
    whole &= printing_close(&files->printing, keep && whole ? files->outputs : NULL);
    /* New puzzles must not stand beside old solutions, so both files are replaced or neither. */
    for (int i = 0; i < output_count(files) && keep && whole; i++) {
        struct output *output = &files->outputs[i];
        while (spares && output->destination && output_divert(output) &&
               is_input(files->arguments, output->partial))
            continue;
        whole = output_finish(output);
    }
    keep &= whole;
    for (int i = 0; i < output_count(files); i++) {
        bool is_replaced = files->outputs[i].destination && !spares;
        whole &= output_close(&files->outputs[i], keep);
        if (whole && is_replaced && files->receipts[i])
            whole = write_receipt(files->paths[i], files->receipts[i]);
        free(files->receipts[i]);
    }
    if (files->checkpoint)
        fclose(files->checkpoint);
    char *checkpoint = files->checkpoint ? path_resolve(files->checkpoint_path) : NULL;
    if (checkpoint && whole && !spares && status == GADGETRY_OK)
        unlink(checkpoint);
    free(checkpoint);
    free(files->checkpoint_path);
    return whole ? (int)status : GADGETRY_ERROR;
}
