/* A job, as the public functions in job.c keep it and as run.c runs it. */
#ifndef API_JOB_H
#define API_JOB_H

#include "api/commands/play.h"

struct gadgetry_job {
    struct budget budget;
    struct task task; /* of the thread that calls us */
    struct scope scope;
    enum command command;
    struct options options;
    ARRAY(struct input) inputs;
    struct unpacker unpacker;
    struct failure error;
    struct scope *run_scope; /* of the run in hand, or of the game in progress */
    struct playing *playing;
};

/* In job->run_scope. Fails on wrong usage. */
gadgetry_status job_run(gadgetry_job *job, struct outlet outlet);

#endif
