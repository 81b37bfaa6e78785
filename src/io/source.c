#include "io/source.h"

#include <errno.h>
#include <iconv.h>
#include <inttypes.h>
#include <string.h>
#include <utf8proc.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

enum { MILESTONE_BYTES = 2048 };

static bool starts_with(struct text bytes, const char *prefix, size_t size)
{
    return text_size(bytes) >= size && memcmp(bytes.start, prefix, size) == 0;
}

/* The first byte that is not part of valid UTF-8, or null. */
static const char *find_invalid_utf8(struct text bytes, bool *saw_multibyte)
{
    for (const char *at = bytes.start; at < bytes.end;) {
        utf8proc_int32_t character;
        utf8proc_ssize_t size = 1;
        if (*at & 0x80)
            size = utf8proc_iterate((const utf8proc_uint8_t *)at, bytes.end - at, &character);
        if (size < 0)
            return at;
        *saw_multibyte |= size > 1;
        at += size;
    }
    return NULL;
}

static const char *wide_encoding(struct text bytes)
{
    if (starts_with(bytes, "\xFF\xFE\0\0", 4))
        return "UTF-32LE";
    if (starts_with(bytes, "\0\0\xFE\xFF", 4))
        return "UTF-32BE";
    if (starts_with(bytes, "\xFF\xFE", 2))
        return "UTF-16LE";
    if (starts_with(bytes, "\xFE\xFF", 2))
        return "UTF-16BE";
    if (text_size(bytes) < 2 || text_size(bytes) % 2 || !bytes.start[0] == !bytes.start[1])
        return NULL;
    return bytes.start[0] ? "UTF-16LE" : "UTF-16BE";
}

static struct text transcode(struct scope *scope, const char *name, struct text bytes,
                             const char *encoding)
{
    size_t unread = text_size(bytes), room = 3 * unread;
    char *start = NEW(scope, char, room + 1), *end = start, *input = (char *)bytes.start;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        if (errno == ENOMEM)
            scope_stop(scope, FAILURE_MEMORY);
        scope_fail(scope, (struct location){name, 1, 1},
                   "this system cannot read %s; save the file as UTF-8", encoding);
    }
    iconv(converter, &input, &unread, &end, &room);
    iconv_close(converter);
    struct source decoded = {name, {start, end}};
    if (unread)
        SOURCE_FAIL(scope, &decoded, end, "the file is not text: it is neither UTF-8 nor %s",
                    encoding);
    return decoded.text;
}

/* With no early exit, the loop is vectorised. */
static bool is_ascii(struct text bytes)
{
    unsigned char all = 0;
    for (const char *at = bytes.start; at < bytes.end; at++)
        all |= (unsigned char)*at;
    return all < 0x80;
}

static struct text to_utf8(struct scope *scope, const char *name, struct text bytes)
{
    const char *encoding = wide_encoding(bytes);
    if (encoding)
        return transcode(scope, name, bytes, encoding);
    bool saw_multibyte = false;
    const char *invalid = is_ascii(bytes) ? NULL : find_invalid_utf8(bytes, &saw_multibyte);
    if (!invalid)
        return bytes;
    if (saw_multibyte)
        SOURCE_FAIL(scope, (&(struct source){name, bytes}), invalid,
                    "the file mixes UTF-8 with another encoding; save it as UTF-8");
    return transcode(scope, name, bytes, "WINDOWS-1252");
}

void source_check_size(struct scope *scope, const char *name, uint64_t size)
{
    if (size > MAX_FILE_BYTES)
        scope_fail(scope, (struct location){name, 1, 1},
                   "the file is larger than the limit of %d MB", MAX_FILE_BYTES >> 20);
}

bool source_is_binary(struct text start)
{
    const char *encoding = wide_encoding(start);
    size_t unit = !encoding ? 1 : strstr(encoding, "16") ? 2 : 4;
    if (unit == 1)
        return text_contains(start, '\0');
    for (; text_size(start) >= unit; start.start += unit)
        if (starts_with(start, "\0\0\0", unit))
            return true;
    return false;
}

/* The place that is reached from `where` by passing over the text. */
static struct location advance(struct location where, struct text text)
{
    for (const char *newline; (newline = memchr(text.start, '\n', text_size(text))) != NULL;) {
        text.start = newline + 1;
        where.line++;
        where.column = 1;
    }
    where.column += text_character_count(text);
    return where;
}

static const struct location *milestones_of(struct scope *scope, const struct source *source)
{
    size_t count = text_size(source->text) / MILESTONE_BYTES + 1;
    struct location *milestones = NEW(scope, struct location, count);
    milestones[0] = (struct location){source->name, 1, 1};
    for (size_t i = 1; i < count; i++) {
        const char *end = source->text.start + i * MILESTONE_BYTES;
        milestones[i] = advance(milestones[i - 1], (struct text){end - MILESTONE_BYTES, end});
    }
    return milestones;
}

struct source source_decode(struct scope *scope, const char *name, const void *bytes, size_t size)
{
    struct location top = {name, 1, 1};
    source_check_size(scope, name, size);
    if (size == 0)
        scope_fail(scope, top, "the file is empty");
    struct scope *scratch = scope_open(scope);
    struct text raw = to_utf8(scratch, name, (struct text){bytes, (const char *)bytes + size});

    char *start = NEW(scope, char, text_size(raw) + 1), *end = start;
    /* Nearly all text needs none of the loop's changes. */
    if (!text_contains(raw, '\r') && !text_contains(raw, '\0') &&
        !text_contains(raw, *BYTE_ORDER_MARK)) {
        end = mempcpy(start, raw.start, text_size(raw));
        raw.start = raw.end;
    }
    while (raw.start < raw.end) {
        /* Files joined with cat have a mark at the start of each part. */
        if (*raw.start == *BYTE_ORDER_MARK && (end == start || end[-1] == '\n') &&
            text_take_prefix(&raw, BYTE_ORDER_MARK))
            continue;
        char byte = *raw.start++;
        if (byte == '\0')
            SOURCE_FAIL(scope, (&(struct source){name, {start, end}}), end,
                        "the file is not text: it has a null byte");
        if (byte == '\r') {
            text_take_prefix(&raw, "\n");
            byte = '\n';
        }
        *end++ = byte;
    }
    if (end > start && end[-1] == '\x1A') /* the end-of-file mark of DOS */
        *--end = '\0';
    scope_close(scratch);

    struct source source = {name, {start, end}};
    if (text_is_empty(text_trim(source.text)))
        scope_fail(scope, top, "the file is empty");
    source.milestones = milestones_of(scope, &source);
    return source;
}

const char *source_decode_argument(struct scope *scope, struct text bytes)
{
    struct buffer decoded = {.scope = scope};
    bool saw_multibyte = false;
    for (const char *stray; (stray = find_invalid_utf8(bytes, &saw_multibyte)) != NULL;) {
        buffer_add(&decoded, (struct text){bytes.start, stray});
        buffer_add_character(&decoded, (unsigned char)*stray);
        bytes.start = stray + 1;
    }
    buffer_add(&decoded, bytes);
    return buffer_string(&decoded);
}

struct location source_locate(const struct source *source, const char *at)
{
    struct text before = {source->text.start, at};
    if (!source->milestones)
        return advance((struct location){source->name, 1, 1}, before);
    size_t passed = text_size(before) / MILESTONE_BYTES;
    before.start += passed * MILESTONE_BYTES;
    return advance(source->milestones[passed], before);
}

void source_check_version(struct scope *scope, struct location where, const char *what,
                          uint64_t version, unsigned known)
{
    if (version > known)
        scope_fail(scope, where,
                   "the %s is in version %" PRIu64
                   " of the format, and this Gadgetry reads up to version %u; please upgrade",
                   what, version, known);
}
