/* The command `play`: passes typed lines to the job, and saves the game to files. */
#ifndef CLI_PLAY_H
#define CLI_PLAY_H

#include "gadgetry.h"

/* `save_path` is null, or where to save at the end and at a bare "save". Returns the exit status.
 */
int play_in_terminal(gadgetry_job *job, const char *save_path);

#endif
