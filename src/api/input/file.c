#include "api/input/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "puzzles/aig/type.h"

enum { FIRST_BYTES = 1 << 14 };

static const struct compression {
    const char *name, *extension, *signature;
    bool is_read;
} COMPRESSIONS[] = {
    {"gzip", ".gz", "\x1F\x8B", true},
    {"xz", ".xz",
     "\xFD"
     "7zXZ",
     true},
    {"bzip2", ".bz2", "BZh?1AY&SY", true},
    {"zstd", ".zst", "\x28\xB5\x2F\xFD", false},
    {"zip", ".zip", "PK\x03\x04", false},
};

/* Null if the bytes do not start like a compressed file. In a signature, ? is any byte. */
static const struct compression *compression_of(struct text bytes)
{
    for (const struct compression *it = COMPRESSIONS; it < COMPRESSIONS + COUNT_OF(COMPRESSIONS);
         it++) {
        size_t at = 0;
        while (it->signature[at] && at < text_size(bytes) &&
               (it->signature[at] == bytes.start[at] || it->signature[at] == '?'))
            at++;
        if (!it->signature[at])
            return it;
    }
    return NULL;
}

struct text input_unpacked_name(const char *name)
{
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < COUNT_OF(COMPRESSIONS); i++)
        if (text_is_name(text_of(extension), COMPRESSIONS[i].extension))
            return (struct text){name, extension};
    return text_of(name);
}

static bool cannot_be_read(struct text start)
{
    return source_is_binary(start) && !is_binary_aiger(start);
}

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
        struct text start = {bytes, bytes + size};
        if (size < room ||
            (wants_text && size == FIRST_BYTES && cannot_be_read(start) && !compression_of(start)))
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

struct unpacking {
    const char *name;
    struct buffer bytes;
    struct text piece;
    bool has_failed, is_binary;
};

static void add_piece(struct scope *scope, void *argument)
{
    struct unpacking *unpacking = argument;
    size_t before = unpacking->bytes.bytes.count;
    scope_poll(scope);
    source_check_size(scope, unpacking->name, before + text_size(unpacking->piece));
    buffer_add(&unpacking->bytes, unpacking->piece);
    const char *start = buffer_string(&unpacking->bytes);
    unpacking->is_binary = before < FIRST_BYTES && unpacking->bytes.bytes.count >= FIRST_BYTES &&
                           cannot_be_read((struct text){start, start + FIRST_BYTES});
    if (unpacking->is_binary)
        unpacking->bytes.bytes.count = FIRST_BYTES;
}

/* Must not unwind through the unpacker, which is the caller's code. */
static int take_piece(const void *bytes, size_t size, void *argument)
{
    struct unpacking *unpacking = argument;
    unpacking->piece = (struct text){bytes, (const char *)bytes + size};
    if (!unpacking->has_failed && !unpacking->is_binary)
        unpacking->has_failed = !scope_try(unpacking->bytes.scope, add_piece, unpacking);
    return unpacking->has_failed || unpacking->is_binary;
}

/* Like read_file, it stops at a start that cannot be text. */
static struct text unpacked(struct scope *scope, const struct input *input, struct text bytes)
{
    const struct compression *compression = compression_of(bytes);
    struct location top = {input->name, 1, 1};
    if (!compression)
        return bytes;
    if (!compression->is_read || !input->unpacker->unpack)
        scope_fail(scope, top, "the file is compressed with %s; unpack it first",
                   compression->name);
    struct unpacking unpacking = {.name = input->name, .bytes.scope = scope};
    const char *fault = input->unpacker->unpack(compression->name, bytes.start, text_size(bytes),
                                                take_piece, &unpacking, input->unpacker->user);
    if (unpacking.has_failed)
        scope_rethrow(scope);
    scope_poll(scope); /* Ctrl-C stops the other program too */
    if (fault && !unpacking.is_binary)
        scope_fail(scope, top, "cannot unpack the file with %s: %s", compression->name, fault);
    return buffer_text(&unpacking.bytes);
}

struct source input_read(struct scope *scope, const struct input *input)
{
    struct scope *scratch = scope_open(scope);
    struct text bytes =
        unpacked(scratch, input, input->path ? read_file(scratch, input, true) : input->bytes);
    if (is_binary_aiger(bytes))
        bytes = aiger_to_ascii(scratch, input->name, bytes);
    struct source source = source_decode(scope, input->name, bytes.start, text_size(bytes));
    scope_close(scratch);
    return source;
}
