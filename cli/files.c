#include "files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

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

bool files_open(struct files *files)
{
    if (!output_open(&files->outputs[0], files->paths[0]))
        return false;
    if (!files->paths[1] || output_open(&files->outputs[1], files->paths[1]))
        return true;
    output_close(&files->outputs[0], false);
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
        fprintf(stderr, "gadgetry: cannot write to %s: %s\n", files->checkpoint_path,
                strerror(errno));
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
    else
        done = (files->receipts[channel == GADGETRY_SOLUTIONS_RECEIPT] = strdup(text)) != NULL;
    files->has_failed |= !done;
    return !done;
}

/* Only once the file that it speaks for is in place. */
static bool write_receipt(const char *path, const char *text)
{
    char *name;
    if (asprintf(&name, "%s%s", path, GADGETRY_RECEIPT_SUFFIX) < 0)
        return false;
    bool written = replace_file(name, text);
    free(name);
    return written;
}

int files_close(struct files *files, gadgetry_status status)
{
    /* A run that gave nothing but errors, or broke off with no result to say so, must not wipe out
     * an earlier output. */
    bool keep = (files->has_answer || files->receipts[0] || status == GADGETRY_OK) &&
                (status != GADGETRY_UNKNOWN || files->has_unknown),
         whole = !files->has_failed;
    int count = files->paths[1] ? 2 : 1;
    /* New puzzles must not stand beside old solutions, so both files are replaced or neither. */
    for (int i = 0; i < count && keep && whole; i++)
        whole = output_finish(&files->outputs[i]);
    keep &= whole;
    for (int i = 0; i < count; i++) {
        bool is_file = files->outputs[i].destination != NULL;
        whole &= output_close(&files->outputs[i], keep);
        if (whole && is_file && files->receipts[i])
            whole = write_receipt(files->paths[i], files->receipts[i]);
        free(files->receipts[i]);
    }
    if (files->checkpoint)
        fclose(files->checkpoint);
    if (files->checkpoint && whole && status == GADGETRY_OK)
        unlink(files->checkpoint_path);
    return whole ? (int)status : GADGETRY_ERROR;
}
