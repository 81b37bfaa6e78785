#include "files/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files/paths.h"
#include "messages.h"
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
    const char *name = strrchr(output->destination, '/') + 1;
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

/* Renaming needs leave to write in the folder only, so the file's own mode has to be asked. The
 * superuser may write anything, but a file that nobody may write was meant to be kept. */
static bool is_writable(const char *path, const struct stat *status)
{
    errno = EACCES;
    return (status->st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) && access(path, W_OK) == 0;
}

bool output_open(struct output *output, const char *path)
{
    *output = (struct output){stdout, "standard output"};
    int descriptor = path ? path_descriptor(path) : STDOUT_FILENO;
    if (descriptor == STDOUT_FILENO)
        return true;
    *output = (struct output){.name = path};
    struct stat status;
    output->exists = stat(path, &status) == 0;
    if (descriptor >= 0 || (output->exists && !S_ISREG(status.st_mode))) {
        output->stream = descriptor >= 0 ? fdopen(dup(descriptor), "w") : fopen(path, "w");
        return note_error(output, output->stream != NULL) || output_close(output, false);
    }
    output->mode = output->exists ? status.st_mode & 0777 : new_file_mode();
    if (!output->exists || is_writable(path, &status))
        output->destination = path_resolve(path);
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

bool output_divert(struct output *output)
{
    char *partial;
    if (!note_error(output, asprintf(&partial, "%s" PARTIAL_SUFFIX,
                                     output->partial ? output->partial : output->name) >= 0))
        return false;
    free(output->partial);
    output->partial = partial;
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

static bool put_in_place(struct output *output)
{
    if (output->partial) {
        free(output->destination);
        output->destination = path_resolve(output->partial);
    }
    return note_error(output, output->destination &&
                                  rename(output->temporary, output->destination) == 0 &&
                                  path_sync_folder(output->destination));
}

bool output_close(struct output *output, bool keep)
{
    if (keep)
        output_finish(output);
    if (output->stream)
        note_error(output, (output->stream == stdout ? fflush : fclose)(output->stream) == 0);
    if (output->temporary && (!keep || output->error || !put_in_place(output)))
        unlink(output->temporary);
    if (output->error)
        complain("cannot write to %s: %s", output->partial ? output->partial : output->name,
                 strerror(output->error));
    else if (keep && output->partial)
        complain("%s is left as it was; what this run has is in %s", output->name, output->partial);
    forget_temporary(output);
    free(output->destination);
    free(output->partial);
    return !output->error;
}
