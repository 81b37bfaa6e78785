#include "output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool note_error(struct output *output, bool succeeded)
{
    if (!succeeded && !output->error)
        output->error = errno ? errno : EIO;
    return succeeded;
}

static mode_t new_file_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Beside the destination, so that renaming it is atomic. A symbolic link is followed. */
static FILE *open_temporary(struct output *output, const struct stat *existing)
{
    output->destination = existing ? realpath(output->name, NULL) : strdup(output->name);
    if (!output->destination)
        return NULL;
    char *temporary;
    if (asprintf(&temporary, "%s.XXXXXX", output->destination) < 0)
        return NULL;
    int descriptor = mkstemp(temporary);
    if (descriptor < 0) {
        free(temporary);
        return NULL;
    }
    output->temporary = temporary;
    fchmod(descriptor, existing ? existing->st_mode & 0777 : new_file_mode());
    return fdopen(descriptor, "w");
}

bool output_open(struct output *output, const char *path)
{
    *output = (struct output){stdout, "standard output"};
    if (!path || strcmp(path, "-") == 0)
        return true;
    output->name = path;
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        output->stream = fopen(path, "w");
    else
        output->stream = open_temporary(output, exists ? &status : NULL);
    return note_error(output, output->stream != NULL) || output_close(output, false);
}

bool output_write(struct output *output, const char *text)
{
    return !output->error && note_error(output, fputs(text, output->stream) != EOF);
}

void output_flush(struct output *output)
{
    note_error(output, fflush(output->stream) == 0);
}

bool output_close(struct output *output, bool keep)
{
    if (output->stream) {
        output_flush(output);
        if (output->temporary && keep)
            note_error(output, fsync(fileno(output->stream)) == 0);
        note_error(output, fclose(output->stream) == 0);
    }
    if (output->temporary &&
        (!keep || output->error ||
         !note_error(output, rename(output->temporary, output->destination) == 0)))
        unlink(output->temporary);
    free(output->temporary);
    free(output->destination);
    if (output->error)
        fprintf(stderr, "gadgetry: cannot write to %s: %s\n", output->name,
                strerror(output->error));
    return !output->error;
}
