/* Signals: those that stop a job as a limit does, and those that end the process at once. */
#ifndef CLI_SIGNALS_H
#define CLI_SIGNALS_H

#include <stdbool.h>

#include "gadgetry.h"

/* From now on Ctrl-C and SIGTERM cancel the job, and end a wait for input. Null for no job. */
void signals_cancel(gadgetry_job *job);

/* Call once all input is read and results start to go to standard output. A stop then lets a write
 * finish, and a pipe is watched, so that no search goes on for a reader who has left. */
void signals_watch_reader(void);

/* Whether either has come. */
bool signals_stopped(void);

/* Whether SIGTERM has come, which unlike Ctrl-C also ends a game. */
bool signals_terminated(void);

/* A file to remove if a signal ends the process. The path must last until it is forgotten. */
void signals_note_temporary(const char *path);
void signals_forget_temporary(const char *path);

#endif
