/* What a path stands for, whatever its spelling. */
#ifndef CLI_PATHS_H
#define CLI_PATHS_H

#include <stdbool.h>

/* The absolute path at the end of its symbolic links, whether or not a file is there. A link in
 * /dev/fd is not followed. The caller frees it. Null, with errno set, if its folder is missing. */
char *path_resolve(const char *path);

/* The open descriptor that the path stands for, as - and /dev/stdout stand for 1; or -1. */
int path_descriptor(const char *path);

/* Whether both paths lead to one ordinary file, or to one place where there is no file yet. */
bool paths_collide(const char *first, const char *second);

/* Makes a renaming in the folder of a resolved path last through a power cut. */
bool path_sync_folder(const char *path);

#endif
