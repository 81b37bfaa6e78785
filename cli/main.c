/* The command: turns its arguments into a job, runs it, and prints the results. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "files/files.h"
#include "help.h"
#include "messages.h"
#include "play.h"
#include "watch.h"

static int usage_error(const char *command, const char *message, const char *detail)
{
    complain("%s%s", message, detail);
    fprintf(stderr, "Try 'gadgetry %s%s--help'.\n", command ? command : "", command ? " " : "");
    return GADGETRY_ERROR;
}

static int out_of_memory(void)
{
    complain("out of memory");
    return GADGETRY_UNKNOWN;
}

/* In a game, -o is where to save it, and the positions still go to the terminal. */
static bool suits_colour(const struct arguments *arguments)
{
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM"),
               *choice = arguments_value(arguments, "color"),
               *path = arguments_value(arguments, "output");
    return (!choice || strcasecmp(choice, "auto") == 0) && isatty(STDOUT_FILENO) &&
           !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           (!path || strcmp(path, "-") == 0 || strcmp(arguments->command, "play") == 0);
}

/* The SAT and QBF competitions' exit statuses. */
static int competition_status(int status)
{
    return status == GADGETRY_OK        ? 10
           : status == GADGETRY_NO      ? 20
           : status == GADGETRY_UNKNOWN ? 0
                                        : status;
}

static int run_job(const struct arguments *arguments, gadgetry_job *job)
{
    const char *command = arguments->command;
    for (const struct argument *it = arguments->items; it < arguments->items + arguments->count;
         it++)
        if (it->name ? gadgetry_job_set(job, it->name, it->value)
                     : gadgetry_job_add_file(job, it->value))
            return usage_error(command, gadgetry_job_error(job), "");
    if (suits_colour(arguments))
        gadgetry_job_set(job, "color", "always");
    limit_heaps(arguments_value(arguments, "memory"));
    watch_job(job);

    struct files files = {.arguments = arguments};
    int status = GADGETRY_ERROR;
    if (strcmp(command, "play") == 0)
        status = play_in_terminal(job, arguments_value(arguments, "output"));
    else if (files_open(&files, job))
        status = files_close(&files, gadgetry_job_run(job, files_receive, &files));
    erase_progress();
    watch_job(NULL);
    if (*gadgetry_job_error(job) && status == GADGETRY_UNKNOWN)
        complain("%s", gadgetry_job_error(job));
    else if (*gadgetry_job_error(job) && !files.has_failed)
        usage_error(command, gadgetry_job_error(job), "");
    return arguments_has(arguments, "competition") ? competition_status(status) : status;
}

static int run(const struct arguments *arguments)
{
    const char *command = arguments->command ? arguments->command : "";
    bool is_help = strcmp(command, "help") == 0;
    if (is_help || arguments->wants_help || arguments->wants_version) {
        if (is_help && arguments->count && !arguments->items[0].name)
            command = arguments->items[0].value;
        if (is_help || arguments->wants_help)
            print_help(stdout, find_command(command));
        else
            printf("gadgetry %s\n", gadgetry_version());
        return fflush(stdout) == 0 ? GADGETRY_OK : GADGETRY_ERROR;
    }
    if (arguments->unknown_letter)
        return usage_error(find_command(command) ? command : NULL, "there is no option ",
                           arguments->unknown_letter);
    if (!arguments->command) {
        print_help(stderr, NULL);
        return GADGETRY_ERROR;
    }
    if (!find_command(command))
        return usage_error(NULL, "there is no command ", command);
    gadgetry_job *job = gadgetry_job_new(command);
    int status = job ? run_job(arguments, job) : out_of_memory();
    gadgetry_job_free(job);
    return status;
}

int main(int count, char **words)
{
    /* A shared CaDiCaL would see these, and the library would then refuse to use it. */
    unsetenv("CADICAL_API_TRACE");
    unsetenv("CADICALAPITRACE");
    struct arguments arguments;
    int status = arguments_parse(&arguments, count, words) ? run(&arguments) : out_of_memory();
    arguments_free(&arguments);
    return status;
}
