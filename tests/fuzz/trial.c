#include "trial.h"

#include <jansson.h>
#include <utf8proc.h>

/* The time limit is for each puzzle, so a job is cancelled after a few. */
enum { MOST_RESULTS = 6 };

static const char NO_PLACE[] = "gadgetry: ";

static void check_characters(const char *text, bool may_have_controls)
{
    for (const char *at = text; *at;) {
        utf8proc_int32_t character;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &character);
        require(size > 0, "all text is UTF-8", text);
        require(may_have_controls || character == '\n' || character == '\t' ||
                    utf8proc_category(character) != UTF8PROC_CATEGORY_CC,
                "no text steers the terminal", text);
        at += size;
    }
    require(!*text || strchr(text, '\0')[-1] == '\n', "text comes in whole lines", text);
}

static void check_json_lines(const char *text)
{
    for (struct bytes rest = bytes_of(text); rest.size;) {
        struct bytes line = take_until(&rest, "\n");
        json_t *value =
            json_loadb(line.start, line.size, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, NULL);
        require(json_is_object(value), "each line of JSON output is an object", text);
        json_decref(value);
    }
}

/* What follows FILE:LINE:COLUMN: in a message, or null. */
static const char *after_place(const struct trial *trial, const char *message)
{
    char *at = strchr(message, ':');
    if (!at || at == message)
        return NULL;
    size_t line = strtoul(at + 1, &at, 10), column = *at == ':' ? strtoul(at + 1, &at, 10) : 0;
    return line && line <= trial->line_bound && column && at[0] == ':' && at[1] == ' ' ? at + 2
                                                                                       : NULL;
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void check_messages(const struct trial *trial, gadgetry_status status, const char *messages)
{
    check_characters(messages, false);
    bool has_error = false;
    for (const char *line = messages; *line; line = strchr(line, '\n') + 1) {
        /* A limit has no place, nor has an idle option or a fault in what generate is asked for. */
        bool is_placeless =
            starts_with(line, NO_PLACE) &&
            (status == GADGETRY_UNKNOWN || strcmp(trial->command, "generate") == 0 ||
             starts_with(line + strlen(NO_PLACE), "warning: "));
        const char *words = is_placeless ? line + strlen(NO_PLACE) : after_place(trial, line);
        require(words, "a message starts with a place in a file", messages);
        require(!starts_with(words, "internal error"), "there is no internal error", messages);
        has_error |= !starts_with(words, "warning: ");
    }
    require(has_error || status != GADGETRY_ERROR, "an error has a message", messages);
}

static int receive(const gadgetry_result *result, void *user)
{
    struct trial *trial = user;
    const char *output = gadgetry_result_output(result);
    const char *messages = gadgetry_result_messages(result);
    check_messages(trial, gadgetry_result_status(result), messages);
    if (gadgetry_result_channel(result) != GADGETRY_OUTPUT)
        return 0;
    if (!trial->echoes_input) {
        check_characters(output, trial->has_colour);
        if (trial->has_json && !trial->has_format)
            check_json_lines(output);
    }
    if (trial->result_count++ == 0) {
        trial->output = allocated(strdup(output));
        trial->messages = allocated(strdup(messages));
    }
    return trial->result_count >= MOST_RESULTS;
}

static void forget_results(struct trial *trial)
{
    free(trial->output);
    free(trial->messages);
    trial->output = trial->messages = NULL;
    trial->result_count = 0;
}

static void check_usage_error(const struct trial *trial)
{
    char line[1024];
    snprintf(line, sizeof line, "%s\n", gadgetry_job_error(trial->job));
    check_characters(line, false);
    require(!starts_with(line, "internal error"), "there is no internal error", line);
}

static bool finish(struct trial *trial, gadgetry_status status)
{
    check_usage_error(trial);
    require(status != GADGETRY_ERROR || trial->result_count || *gadgetry_job_error(trial->job),
            "an error has a message", trial->command);
    if (!trial->result_count) {
        trial->output = allocated(strdup(""));
        trial->messages = allocated(strdup(gadgetry_job_error(trial->job)));
    }
    trial->status = status;
    return status == GADGETRY_OK;
}

void trial_limit(struct trial *trial)
{
    gadgetry_job_set(trial->job, "time", "0.01");
    gadgetry_job_set(trial->job, "memory", "64");
    gadgetry_job_set(trial->job, "threads", "1");
}

struct trial trial_new(const char *command, const char *options)
{
    struct trial trial = {allocated(gadgetry_job_new(command)), command, .line_bound = 1};
    trial_limit(&trial);
    for (struct bytes rest = bytes_of(options); rest.size;)
        require(trial_set(&trial, take_until(&rest, " ")), "the harness uses options rightly",
                options);
    return trial;
}

void trial_free(struct trial *trial)
{
    forget_results(trial);
    gadgetry_job_free(trial->job);
}

bool trial_set(struct trial *trial, struct bytes option)
{
    char *name = string_of(option), *value = strchr(name, '=');
    if (value)
        *value++ = '\0';
    bool taken = gadgetry_job_set(trial->job, name, value) == GADGETRY_OK;
    check_usage_error(trial);
    require(taken || *gadgetry_job_error(trial->job), "an error has a message", name);
    trial->has_json |= taken && strcmp(name, "json") == 0;
    trial->has_format |= taken && strcmp(name, "format") == 0;
    trial->has_colour |= taken && strcmp(name, "color") == 0;
    free(name);
    return taken;
}

static void count_lines(struct trial *trial, struct bytes contents)
{
    /* Binary AIGER has the lines of its ASCII form, where each input and each gate has its own. */
    size_t lines = contents.size > 4 && memcmp(contents.start, "aig ", 4) == 0 ? SIZE_MAX / 2 : 1;
    for (size_t i = 0; i < contents.size; i++)
        lines += contents.start[i] == '\n' || contents.start[i] == '\r';
    if (lines > trial->line_bound)
        trial->line_bound = lines;
}

void trial_add(struct trial *trial, const char *name, struct bytes contents)
{
    count_lines(trial, contents);
    gadgetry_job_add_text(trial->job, name, contents.start, contents.size);
}

void trial_write_file(struct trial *trial, const char *path, struct bytes contents)
{
    count_lines(trial, contents);
    FILE *file = fopen(path, "wb");
    require(file && fwrite(contents.start, 1, contents.size, file) == contents.size &&
                fclose(file) == 0,
            "the harness can write its files", path);
}

bool trial_run(struct trial *trial)
{
    forget_results(trial);
    return finish(trial, gadgetry_job_run(trial->job, receive, trial));
}

bool trial_play(struct trial *trial, const char *line)
{
    forget_results(trial);
    return finish(trial, gadgetry_job_play(trial->job, line, receive, trial));
}

struct trial trial_of(const char *command, const char *options, struct bytes puzzle,
                      const struct bytes *second)
{
    struct trial trial = trial_new(command, options);
    trial_add(&trial, "puzzle", puzzle);
    if (second)
        trial_add(&trial, "second", *second);
    trial_run(&trial);
    return trial;
}

gadgetry_status status_of(const char *command, const char *options, struct bytes puzzle,
                          const struct bytes *second)
{
    struct trial trial = trial_of(command, options, puzzle, second);
    trial_free(&trial);
    return trial.status;
}
