#include "play.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "files/output.h"
#include "lines.h"
#include "messages.h"
#include "signals.h"
#include "watch.h"

static const char BLANKS[] = " \t\r\n";

static int print_position(const gadgetry_result *result, void *user)
{
    (void)user;
    erase_progress();
    if (fputs(gadgetry_result_output(result), stdout) == EOF || fflush(stdout) != 0)
        perror("gadgetry: cannot write to standard output");
    fputs(gadgetry_result_messages(result), stderr);
    return 0;
}

static int write_saved(const gadgetry_result *result, void *user)
{
    fputs(gadgetry_result_messages(result), stderr);
    output_write(user, gadgetry_result_output(result));
    return 0;
}

static bool save(gadgetry_job *job, const char *path, bool is_interrupted)
{
    struct output output;
    if (!path || strcmp(path, "-") == 0) {
        fputs("Say where to save, such as: save game.json\n", stderr);
        return false;
    }
    if (!output_open(&output, path))
        return false;
    bool spares = is_interrupted && output.destination && output.exists && output_divert(&output);
    bool whole = gadgetry_job_play(job, "save", write_saved, &output) == GADGETRY_OK;
    if (!output_close(&output, whole) || !whole)
        return false;
    say("Saved. To resume: gadgetry play %s%s", path, spares ? PARTIAL_SUFFIX : "");
    return true;
}

static char *trimmed(char *line)
{
    size_t size = strlen(line);
    while (size > 0 && strchr(BLANKS, line[size - 1]))
        line[--size] = '\0';
    return line + strspn(line, BLANKS);
}

/* A Crozzle may have the word SAVE, and laying it ends with a direction after two numbers. */
static bool is_save(const char *line)
{
    char word[2];
    return strncasecmp(line, "save", 4) == 0 && strchr(BLANKS, line[4]) &&
           sscanf(line + 4, " %*[0-9] %*[0-9] %1s", word) != 1;
}

int play_in_terminal(gadgetry_job *job, const char *save_path)
{
    gadgetry_status status = gadgetry_job_run(job, print_position, NULL);
    if (status == GADGETRY_ERROR)
        return GADGETRY_ERROR;
    struct lines lines = {0};
    bool is_unsaved = false, is_interrupted = false;
    while (!ferror(stdout) && !signals_terminated()) {
        if (isatty(STDIN_FILENO))
            fputs("> ", stderr);
        char *line = lines_next(&lines);
        is_interrupted = !line && ferror(stdin) && errno == EINTR;
        if (!line)
            break;
        line = trimmed(line);
        if (strcasecmp(line, "quit") == 0 || strcasecmp(line, "exit") == 0)
            break;
        if (is_save(line))
            is_unsaved = !save(job, line[4] ? trimmed(line + 4) : save_path, false);
        else
            status = gadgetry_job_play(job, line, print_position, NULL);
    }
    lines_close(&lines);
    is_interrupted |= signals_terminated();
    if ((save_path ? !save(job, save_path, is_interrupted) : is_unsaved) || ferror(stdout) ||
        lines.has_failed)
        return GADGETRY_ERROR;
    return status == GADGETRY_UNKNOWN || is_interrupted ? GADGETRY_UNKNOWN : GADGETRY_OK;
}
