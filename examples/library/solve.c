/* Solves every puzzle in a file. */
#include <gadgetry.h>
#include <stdio.h>

static int print(const gadgetry_result *result, void *user)
{
    (void)user;
    fputs(gadgetry_result_messages(result), stderr);
    return fputs(gadgetry_result_output(result), stdout) == EOF;
}

int main(int count, char **arguments)
{
    gadgetry_job *job = gadgetry_job_new("solve");
    if (!job)
        return GADGETRY_UNKNOWN;
    gadgetry_status status = gadgetry_job_set(job, "time", "10");
    if (status == GADGETRY_OK)
        status = gadgetry_job_add_file(job, count > 1 ? arguments[1] : "-");
    if (status == GADGETRY_OK)
        status = gadgetry_job_run(job, print, NULL);
    if (*gadgetry_job_error(job))
        fprintf(stderr, "%s\n", gadgetry_job_error(job));
    gadgetry_job_free(job);
    return (int)status;
}
