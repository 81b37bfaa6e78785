/* A trial is a job with a small budget, whose every result is held to what docs/command.md promises
 * of all results. */
#ifndef FUZZ_TRIAL_H
#define FUZZ_TRIAL_H

#include "bytes.h"
#include "gadgetry.h"

struct trial {
    gadgetry_job *job;
    const char *command;
    bool has_json, has_format, has_colour; /* those options */
    bool echoes_input;                     /* so its output is only as well-formed as that */
    size_t line_bound;                     /* no input has more lines */
    size_t result_count;

    gadgetry_status status;
    char *output, *messages; /* of the first result of the latest run or line */
};

/* `options` has spaces between, and each is "name" or "name=value". They must be right. */
struct trial trial_new(const char *command, const char *options);
/* Sets the budget that a new trial has. */
void trial_limit(struct trial *trial);
void trial_free(struct trial *trial);

/* Returns whether the option was taken. It is "name" or "name=value", and may be wrong. */
bool trial_set(struct trial *trial, struct bytes option);
void trial_add(struct trial *trial, const char *name, struct bytes contents);
void trial_write_file(struct trial *trial, const char *path, struct bytes contents);

/* Each returns whether the status is GADGETRY_OK. */
bool trial_run(struct trial *trial);
bool trial_play(struct trial *trial, const char *line);

/* A finished trial on a puzzle and, unless it is null, a second file. */
struct trial trial_of(const char *command, const char *options, struct bytes puzzle,
                      const struct bytes *second);
/* The same, if only the status matters. */
gadgetry_status status_of(const char *command, const char *options, struct bytes puzzle,
                          const struct bytes *second);

#endif
