#include "files/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static char *folder_of(const char *path, char copy[PATH_MAX])
{
    return dirname(snprintf(copy, PATH_MAX, "%s", path) < PATH_MAX ? copy : NULL);
}

static const char *name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool is_descriptor_entry(const char *path)
{
    char copy[PATH_MAX];
    struct stat folder, descriptors;
    return stat(folder_of(path, copy), &folder) == 0 && stat("/dev/fd", &descriptors) == 0 &&
           is_same_file(&folder, &descriptors);
}

char *path_resolve(const char *path)
{
    char copy[PATH_MAX], folder[PATH_MAX], target[PATH_MAX], next[2 * PATH_MAX], *resolved;
    for (int links = 0; links <= MAX_LINKS; links++, path = next) {
        if (!realpath(folder_of(path, copy), folder) ||
            asprintf(&resolved, "%s/%s", folder, name_of(path)) < 0)
            return NULL;
        ssize_t size = readlink(resolved, target, sizeof target - 1);
        if (size < 0 || is_descriptor_entry(resolved))
            return resolved;
        free(resolved);
        target[size] = '\0';
        snprintf(next, sizeof next, "%s/%s", *target == '/' ? "" : folder, target);
    }
    errno = ELOOP;
    return NULL;
}

int path_descriptor(const char *path)
{
    if (strcmp(path, "-") == 0)
        return STDOUT_FILENO;
    struct stat file, stream;
    if (stat(path, &file) != 0)
        return -1;
    char *resolved = path_resolve(path);
    int found =
        resolved && is_descriptor_entry(resolved) ? (int)strtol(name_of(resolved), NULL, 10) : -1;
    free(resolved);
    /* To replace the file that the shell is appending to would lose what it holds. */
    for (int descriptor = STDOUT_FILENO; found < 0 && descriptor <= STDERR_FILENO; descriptor++)
        if (fstat(descriptor, &stream) == 0 && is_same_file(&file, &stream) &&
            (fcntl(descriptor, F_GETFL) & O_APPEND))
            found = descriptor;
    return found;
}

bool paths_collide(const char *first, const char *second)
{
    struct stat a, b;
    bool has_first = stat(first, &a) == 0, has_second = stat(second, &b) == 0;
    if (has_first || has_second)
        return has_first && has_second && S_ISREG(a.st_mode) && is_same_file(&a, &b);
    char *one = path_resolve(first), *other = path_resolve(second);
    bool same = one && other && strcmp(one, other) == 0;
    free(one);
    free(other);
    return same;
}

bool path_sync_folder(const char *path)
{
    char copy[PATH_MAX];
    int folder = open(folder_of(path, copy), O_RDONLY | O_DIRECTORY);
    /* A folder may be unreadable, and some file systems cannot sync one. */
    bool synced = folder < 0 || fsync(folder) == 0 || errno == EINVAL;
    if (folder >= 0)
        close(folder);
    return synced;
}
