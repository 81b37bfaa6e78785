/* Runs a hardness proof, all in memory: compiles a formula into Rush Hour, solves the board, and
 * reads the moves back as values for the variables. */
#include <gadgetry.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A result lasts only until its receiver returns, so this keeps a copy. */
static int keep(const gadgetry_result *result, void *user)
{
    char **copy = user;
    const char *output = gadgetry_result_output(result);
    size_t size = strlen(output) + 1;
    fputs(gadgetry_result_messages(result), stderr);
    free(*copy);
    *copy = malloc(size);
    if (*copy)
        memcpy(*copy, output, size);
    return !*copy;
}

/* What the command gives for one input or two. Anything but an answer ends the program. */
static char *run(const char *command, const char *option, const char *value, const char *puzzle,
                 const char *solution)
{
    char *output = NULL;
    gadgetry_job *job = gadgetry_job_new(command);
    if (!job)
        exit(GADGETRY_UNKNOWN);
    gadgetry_status status = gadgetry_job_add_text(job, "formula", puzzle, strlen(puzzle));
    if (status == GADGETRY_OK && solution)
        status = gadgetry_job_add_text(job, "solution", solution, strlen(solution));
    if (status == GADGETRY_OK && option)
        status = gadgetry_job_set(job, option, value);
    if (status == GADGETRY_OK)
        status = gadgetry_job_run(job, keep, &output);
    if (status != GADGETRY_OK || !output) {
        fprintf(stderr, "%s: %s\n", command,
                status == GADGETRY_NO ? "there is no solution" : gadgetry_job_error(job));
        exit(status == GADGETRY_OK ? GADGETRY_UNKNOWN : (int)status);
    }
    gadgetry_job_free(job);
    return output;
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fputs("Usage: prove FORMULA\n", stderr);
        return GADGETRY_ERROR;
    }
    char *board = run("reduce", "to", "rush-hour", arguments[1], NULL);
    char *moves = run("solve", "any", NULL, board, NULL);
    char *values = run("lift", NULL, NULL, board, moves);
    fputs(values, stdout);
    free(board);
    free(moves);
    free(values);
    return GADGETRY_OK;
}
