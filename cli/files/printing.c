#include "files/printing.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "messages.h"

#define CONVERTER "rsvg-convert"

enum { OPTION_WORDS = 3 };

/* With its standard output going to the descriptor. No shell is involved. */
static bool run_converter(char *const *words, int descriptor, const char *format)
{
    pid_t child;
    int status = -1;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (descriptor >= 0)
        posix_spawn_file_actions_adddup2(&actions, descriptor, STDOUT_FILENO);
    else
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    signal(SIGCHLD, SIG_DFL); /* if our parent ignored it, there would be no status to wait for */
    int error = posix_spawnp(&child, CONVERTER, &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    while (!error && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (error == ENOENT)
        complain("writing %s needs the program " CONVERTER
                 ", which is not on the PATH; install the package "
                 "librsvg2-bin on Debian or Ubuntu, or librsvg from conda-forge or Homebrew",
                 format);
    else if (error)
        complain("cannot run " CONVERTER ": %s", strerror(error));
    else if (status != 0)
        complain(CONVERTER " could not write the %s%s", format,
                 strcmp(format, "png") == 0 ? "; a PNG holds 11 pages at most, and a PDF any number"
                                            : "");
    return status == 0;
}

static bool add_word(struct printing *printing, const char *word)
{
    char **words = realloc(printing->words, (printing->word_count + 2) * sizeof *words);
    printing->words = words ? words : printing->words;
    if (!words || !(words[printing->word_count] = strdup(word)))
        return false;
    words[++printing->word_count] = NULL;
    return true;
}

bool printing_open(struct printing *printing, const struct arguments *arguments, gadgetry_job *job)
{
    const char *format = arguments_value(arguments, "format"),
               *path = arguments_value(arguments, "output"),
               *extension = path ? strrchr(path, '.') : NULL, *temporary = getenv("TMPDIR");
    format = format ? format : extension ? extension + 1 : "";
    bool is_pdf = strcasecmp(format, "pdf") == 0;
    if (strcmp(arguments->command, "render") != 0 || (!is_pdf && strcasecmp(format, "png") != 0))
        return true;
    printing->format = is_pdf ? "pdf" : "png";
    if (!path && isatty(STDOUT_FILENO)) {
        complain("a terminal cannot show %s; name a file with -o", printing->format);
        return false;
    }
    /* It is asked now, so that no search is done in vain. */
    if (!run_converter((char *[]){CONVERTER, "--version", NULL}, -1, printing->format))
        return false;
    if (asprintf(&printing->folder, "%s/gadgetry-XXXXXX",
                 temporary && *temporary ? temporary : "/tmp") < 0)
        printing->folder = NULL;
    /* A PNG is drawn at 240 dots an inch. */
    if (printing->folder && mkdtemp(printing->folder) && add_word(printing, CONVERTER) &&
        add_word(printing, is_pdf ? "--format=pdf" : "--format=png") &&
        add_word(printing, is_pdf ? "--zoom=1" : "--zoom=2.5"))
        return gadgetry_job_set(job, "format", printing->format) == GADGETRY_OK;
    complain("cannot make a temporary folder: %s", strerror(errno));
    return false;
}

bool printing_add_page(struct printing *printing, const char *svg)
{
    char *path;
    if (asprintf(&path, "%s/%zu.svg", printing->folder, printing->word_count) < 0)
        return false;
    FILE *file = add_word(printing, path) ? fopen(path, "w") : NULL;
    bool is_written = file && fputs(svg, file) != EOF;
    if ((file && fclose(file) != 0) || !is_written) {
        complain("cannot write to %s: %s", path, strerror(errno));
        is_written = false;
    }
    free(path);
    return is_written;
}

bool printing_close(struct printing *printing, struct output *output)
{
    bool is_done = !output || printing->word_count <= OPTION_WORDS ||
                   (output_write(output, "") &&
                    run_converter(printing->words, fileno(output->stream), printing->format));
    for (size_t i = 0; i < printing->word_count; i++) {
        if (i >= OPTION_WORDS)
            unlink(printing->words[i]);
        free(printing->words[i]);
    }
    if (printing->word_count)
        rmdir(printing->folder);
    free(printing->words);
    free(printing->folder);
    return is_done;
}
