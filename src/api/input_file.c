#include "api/input_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { FIRST_BYTES = 1 << 14 };

static void close_file(void *file)
{
    fclose(file);
}

/* With `wants_text`, it stops at a start that cannot be text, so that a device or a large binary
 * file is refused at once. */
static struct text read_file(struct scope *scope, const struct input *input, bool wants_text)
{
    struct location top = {input->name, 1, 1};
    FILE *file = strcmp(input->path, "-") == 0 ? stdin : fopen(input->path, "rb");
    if (!file)
        scope_fail(scope, top, "cannot open the file: %s", strerror(errno));
    struct scope *handle = scope_open(scope);
    if (file != stdin)
        scope_defer(handle, close_file, file);

    struct stat status;
    size_t expected = 0, size = 0;
    if (fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode)) {
        source_check_size(scope, input->name, (uint64_t)status.st_size);
        expected = (size_t)status.st_size;
    }
    char *bytes = NULL;
    size_t most = MAX(expected, MAX_PIPE_BYTES);
    for (size_t room = FIRST_BYTES;; room = MIN(MAX(2 * room, expected + 1), most + 1)) {
        bytes = scope_resize(scope, bytes, room, 1);
        size += fread(bytes + size, 1, room - size, file);
        if (size > most)
            scope_fail(
                scope, top,
                "the input is longer than the limit of %d MB for a pipe; a file may have %d MB",
                MAX_PIPE_BYTES >> 20, MAX_FILE_BYTES >> 20);
        if (size < room || (wants_text && size == FIRST_BYTES &&
                            source_is_binary((struct text){bytes, bytes + size})))
            break;
    }
    if (ferror(file)) {
        int error = errno;
        scope_poll(scope); /* Ctrl-C interrupts a read from a terminal */
        scope_fail(scope, top, "cannot read the file: %s", strerror(error));
    }
    scope_close(handle);
    return (struct text){bytes, bytes + size};
}

struct text input_bytes(struct scope *scope, const struct input *input)
{
    return input->path ? read_file(scope, input, false) : input->bytes;
}

struct source input_read(struct scope *scope, const struct input *input)
{
    struct scope *scratch = scope_open(scope);
    struct text bytes = input->path ? read_file(scratch, input, true) : input->bytes;
    struct source source = source_decode(scope, input->name, bytes.start, text_size(bytes));
    scope_close(scratch);
    return source;
}
