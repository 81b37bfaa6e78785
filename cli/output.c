#include "output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "signals.h"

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

/* Beside the destination, so that renaming it is atomic, and hidden from patterns such as part-*.
 */
static FILE *open_temporary(struct output *output)
{
    const char *slash = strrchr(output->destination, '/'),
               *name = slash ? slash + 1 : output->destination;
    char *temporary;
    if (asprintf(&temporary, "%.*s.%s.XXXXXX", (int)(name - output->destination),
                 output->destination, name) < 0)
        return NULL;
    int descriptor = mkstemp(temporary);
    if (descriptor < 0) {
        free(temporary);
        return NULL;
    }
    signals_note_temporary(output->temporary = temporary);
    fchmod(descriptor, output->mode);
    return fdopen(descriptor, "w");
}

static void forget_temporary(struct output *output)
{
    signals_forget_temporary(output->temporary);
    free(output->temporary);
    output->temporary = NULL;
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
        return note_error(output, (output->stream = fopen(path, "w")) != NULL) ||
               output_close(output, false);
    output->mode = exists ? status.st_mode & 0777 : new_file_mode();
    output->destination = exists ? realpath(path, NULL) : strdup(path); /* a link is followed */
    output->stream = output->destination ? open_temporary(output) : NULL;
    if (!note_error(output, output->stream != NULL))
        return output_close(output, false);
    /* That was only a trial, so that a long run that is killed leaves nothing behind. */
    fclose(output->stream);
    unlink(output->temporary);
    forget_temporary(output);
    output->stream = NULL;
    return true;
}

static bool is_ready(struct output *output)
{
    if (!output->stream && !output->error)
        note_error(output, (output->stream = open_temporary(output)) != NULL);
    return !output->error;
}

bool output_write(struct output *output, const char *text)
{
    return is_ready(output) && note_error(output, fputs(text, output->stream) != EOF);
}

void output_flush(struct output *output)
{
    if (output->stream)
        note_error(output, fflush(output->stream) == 0);
}

bool output_finish(struct output *output)
{
    if (output->is_finished || !is_ready(output))
        return !output->error;
    output->is_finished = true;
    output_flush(output);
    if (output->temporary)
        note_error(output, fsync(fileno(output->stream)) == 0);
    return !output->error;
}

bool output_close(struct output *output, bool keep)
{
    if (keep)
        output_finish(output);
    if (output->stream)
        note_error(output, fclose(output->stream) == 0);
    if (output->temporary &&
        (!keep || output->error ||
         !note_error(output, rename(output->temporary, output->destination) == 0)))
        unlink(output->temporary);
    forget_temporary(output);
    free(output->destination);
    if (output->error)
        fprintf(stderr, "gadgetry: cannot write to %s: %s\n", output->name,
                strerror(output->error));
    return !output->error;
}
