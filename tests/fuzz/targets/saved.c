/* The target for the files that one run leaves for another: checkpoints, shards and receipts.
 * A fuzzer cannot guess a digest, so the right one is put in wherever the input has a $. */
#include <unistd.h>

#include "../targets.h"
#include "io/digest.h"

enum { MOST_SHARDS = 3, PATH_SIZE = 4096 };

static char folder[PATH_SIZE / 2];

static void remove_folder(void)
{
    rmdir(folder);
}

static void name_file(char path[PATH_SIZE], int number, const char *suffix)
{
    if (!*folder) {
        const char *parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/gadgetry-fuzz-XXXXXX", parent ? parent : "/tmp");
        require(mkdtemp(folder) && atexit(remove_folder) == 0, "the harness has a folder", folder);
    }
    snprintf(path, PATH_SIZE, "%s/part-%d%s", folder, number, suffix);
}

static uint64_t digest_more(uint64_t digest, struct bytes bytes)
{
    return digest_with(digest, (struct text){bytes.start, bytes.start + bytes.size});
}

/* Copies the text, with the digest in place of its first $. */
static void write_signed(FILE *out, struct bytes text, uint64_t digest)
{
    struct bytes rest = text, before = take_until(&rest, "$");
    fwrite(before.start, 1, before.size, out);
    if (before.size < text.size)
        fprintf(out, "%016llx", (unsigned long long)digest);
    fwrite(rest.start, 1, rest.size, out);
}

static void sign_receipt(FILE *out, struct bytes receipt, struct bytes shard)
{
    write_signed(out, receipt, digest_more(EMPTY_DIGEST, shard));
}

static void sign_checkpoint(FILE *out, struct bytes rest)
{
    uint64_t digest = EMPTY_DIGEST;
    while (rest.size) {
        struct bytes line = rest;
        take_until(&rest, "\n");
        line.size -= rest.size;
        struct bytes after = line;
        write_signed(out, line, digest_more(digest, take_until(&after, " $")));
        if (*line.start != '#')
            digest = digest_more(digest, line);
    }
}

/* The checkpoint if there is no shard, and otherwise that shard's receipt. */
static void write_file(struct trial *trial, const char *path, struct bytes text,
                       const struct bytes *shard)
{
    char *start;
    size_t size;
    FILE *out = allocated(open_memstream(&start, &size));
    if (shard)
        sign_receipt(out, text, *shard);
    else
        sign_checkpoint(out, text);
    fclose(out);
    trial_write_file(trial, path, (struct bytes){start, size});
    trial->echoes_input |= bytes_contain(text, "$");
    free(start);
}

static void resume_census(struct bytes checkpoint)
{
    char path[PATH_SIZE];
    name_file(path, 0, ".checkpoint");
    struct trial trial = trial_new("census", "size=4x3 time=1");
    if (checkpoint.size % 2)
        trial_set(&trial, bytes_of("json"));
    gadgetry_job_set(trial.job, "checkpoint", path);
    write_file(&trial, path, checkpoint, NULL);
    trial_run(&trial);
    trial_free(&trial);
    unlink(path);
}

static void merge(struct bytes rest)
{
    char receipts[MOST_SHARDS][PATH_SIZE], name[PATH_SIZE];
    struct trial trial = trial_new("merge", "");
    int count = 0;
    for (; count < MOST_SHARDS && rest.size; count++) {
        struct bytes shard = take_part(&rest);
        name_file(name, count, "");
        name_file(receipts[count], count, GADGETRY_RECEIPT_SUFFIX);
        trial_add(&trial, name, shard);
        if (rest.size)
            write_file(&trial, receipts[count], take_part(&rest), &shard);
    }
    trial_run(&trial);
    trial_free(&trial);
    while (count--)
        unlink(receipts[count]);
}

void fuzz_saved(struct bytes input)
{
    struct bytes rest = input;
    if (take_part(&rest).size == input.size)
        resume_census(input);
    else
        merge(input);
}
