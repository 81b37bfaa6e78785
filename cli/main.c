/* The command: turns its arguments into a job, runs it, and prints the results. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files.h"
#include "help.h"
#include "play.h"
#include "watch.h"

struct invocation {
    const char *command;
    struct files files;
    bool has_colour_choice;
};

static int usage_error(const char *command, const char *message, const char *detail)
{
    fprintf(stderr, "gadgetry: %s%s\nTry 'gadgetry %s%s--help'.\n", message, detail,
            command ? command : "", command ? " " : "");
    return GADGETRY_ERROR;
}

static bool takes_value(const char *command, const char *name)
{
    const char *owners[] = {command, NULL};
    const gadgetry_description *option;
    for (size_t owner = 0; owner < 2; owner++)
        for (size_t i = 0; (option = gadgetry_describe_option(owners[owner], i)) != NULL; i++)
            if (strcmp(option->name, name) == 0)
                return *option->arguments;
    return false;
}

/* Handles the option at `*next`, and moves past it and its value. */
static int take_option(struct invocation *invocation, gadgetry_job *job, char ***next)
{
    char *word = *(*next)++, *value = NULL;
    const char *name = word + 2;
    if (word[1] == 'o') {
        name = "output";
        value = word[2] ? word + 2 : NULL;
    } else if (word[1] != '-') {
        return usage_error(invocation->command, "there is no option ", word);
    } else if ((value = strchr(word, '=')) != NULL) {
        *value++ = '\0';
    }
    if (!value && **next && takes_value(invocation->command, name))
        value = *(*next)++;

    if (strcmp(name, "color") == 0 && value)
        invocation->has_colour_choice = strcasecmp(value, "auto") != 0;
    if (strcmp(name, "output") == 0)
        invocation->files.paths[0] = value;
    if (strcmp(name, "solutions") == 0)
        invocation->files.paths[1] = value;
    if (strcmp(name, "checkpoint") == 0)
        invocation->files.checkpoint_path = value;
    if (gadgetry_job_set(job, name, value) != GADGETRY_OK)
        return usage_error(invocation->command, gadgetry_job_error(job), "");
    return GADGETRY_OK;
}

static int take_arguments(struct invocation *invocation, gadgetry_job *job, char **next)
{
    bool options_ended = false;
    int status = GADGETRY_OK;
    while (*next && status == GADGETRY_OK) {
        if (*next == invocation->command) {
            next++;
        } else if (!options_ended && strcmp(*next, "--") == 0) {
            options_ended = true;
            next++;
        } else if (!options_ended && (*next)[0] == '-' && (*next)[1]) {
            status = take_option(invocation, job, &next);
        } else if (gadgetry_job_add_file(job, *next++) != GADGETRY_OK) {
            status = usage_error(invocation->command, gadgetry_job_error(job), "");
        }
    }
    return status;
}

/* A census that goes to a file keeps its checkpoint beside that, unless it is told where. */
static char *name_checkpoint(struct invocation *invocation, gadgetry_job *job)
{
    struct files *files = &invocation->files;
    const char *output = files->paths[0];
    struct stat status;
    char *path;
    if (strcmp(invocation->command, "census") != 0 || files->checkpoint_path || !output ||
        strcmp(output, "-") == 0 || (stat(output, &status) == 0 && !S_ISREG(status.st_mode)) ||
        asprintf(&path, "%s.checkpoint", output) < 0)
        return NULL;
    files->checkpoint_path = path;
    gadgetry_job_set(job, "checkpoint", path);
    return path;
}

/* In a game, -o is where to save it, and the positions still go to the terminal. */
static bool suits_colour(const struct invocation *invocation)
{
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM"),
               *path = invocation->files.paths[0];
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0) &&
           (!path || strcmp(path, "-") == 0 || strcmp(invocation->command, "play") == 0);
}

static int run_job(struct invocation *invocation, gadgetry_job *job)
{
    struct files *files = &invocation->files;
    char *checkpoint = name_checkpoint(invocation, job);
    int status = GADGETRY_ERROR;
    watch_job(job);
    if (!invocation->has_colour_choice && suits_colour(invocation))
        gadgetry_job_set(job, "color", "always");
    if (strcmp(invocation->command, "play") == 0)
        status = play_in_terminal(job, files->paths[0]);
    else if (files_open(files))
        status = files_close(files, gadgetry_job_run(job, files_receive, files));
    erase_progress();
    if (*gadgetry_job_error(job) && status == GADGETRY_UNKNOWN)
        fprintf(stderr, "gadgetry: %s\n", gadgetry_job_error(job));
    else if (*gadgetry_job_error(job) && !files->has_failed)
        usage_error(invocation->command, gadgetry_job_error(job), "");
    free(checkpoint);
    return status;
}

static bool has_argument(char **arguments, const char *wanted)
{
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++)
        if (strcmp(*arguments, wanted) == 0)
            return true;
    return false;
}

/* The first word, or the first that names a command if options come before it. */
static const char *command_word(char **arguments)
{
    for (char **word = arguments + 1; **arguments == '-' && *word; word++)
        if (find_command(*word))
            return *word;
    return *arguments;
}

int main(int count, char **arguments)
{
    if (count < 2 || !arguments[1]) {
        print_help(stderr, NULL);
        return GADGETRY_ERROR;
    }
    arguments++;
    struct invocation invocation = {.command = command_word(arguments)};
    bool help_command = strcmp(invocation.command, "help") == 0;
    if (help_command || has_argument(arguments, "--help") || has_argument(arguments, "-h")) {
        print_help(stdout,
                   find_command(help_command && count > 2 ? arguments[1] : invocation.command));
        return fflush(stdout) == 0 ? GADGETRY_OK : GADGETRY_ERROR;
    }
    if (has_argument(arguments, "--version")) {
        printf("gadgetry %s\n", gadgetry_version());
        return fflush(stdout) == 0 ? GADGETRY_OK : GADGETRY_ERROR;
    }
    if (!find_command(invocation.command))
        return usage_error(NULL, "there is no command ", invocation.command);

    gadgetry_job *job = gadgetry_job_new(invocation.command);
    if (!job) {
        fputs("gadgetry: out of memory\n", stderr);
        return GADGETRY_UNKNOWN;
    }
    int status = take_arguments(&invocation, job, arguments);
    if (status == GADGETRY_OK)
        status = run_job(&invocation, job);
    watch_job(NULL);
    gadgetry_job_free(job);
    return status;
}
