/* What the command does for a running job: Ctrl-C, a progress line, a watch on memory, and the
 * unpacking of its inputs. */
#ifndef CLI_WATCH_H
#define CLI_WATCH_H

#include "gadgetry.h"

/* In unpack.c: through the system's own gzip, xz or bzip2. */
gadgetry_unpacker unpack;

/* One job at a time. A null job ends the watch. */
void watch_job(gadgetry_job *job);

/* Call before writing anything else to the terminal. */
void erase_progress(void);

/* After a search stopped at a limit, so that its memory is not held against the next one. */
void release_free_memory(void);

/* Each thread's heap keeps some freed memory that cannot be released, so under a small --memory the
 * threads share heaps. It takes that option's value, or null. */
void limit_heaps(const char *megabytes);

#endif
