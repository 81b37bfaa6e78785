/* The parts of reading and writing that all puzzle types share. */
#include <string.h>

#include "core/puzzle_type.h"

/* Each warning costs a pass over the text to find its line. */
enum { MAX_WARNINGS = 10 };

void reading_warn(struct reading *reading, const char *at, const char *format, ...)
{
    if (reading->options->quiet)
        return;
    struct location where = source_locate(reading->source, at);
    buffer_print(reading->messages, "%s:%zu:%zu: warning: ", where.file, where.line, where.column);
    va_list arguments;
    va_start(arguments, format);
    buffer_print_list(reading->messages, format, arguments);
    va_end(arguments);
    buffer_add_string(reading->messages, "\n");
}

static void check_version(struct reading *reading, const char *at, uint64_t version)
{
    if (version > FORMAT_VERSION)
        READING_FAIL(reading, at,
                     "the puzzle is in version %llu of the format, and this Gadgetry reads up to "
                     "version %d; please upgrade",
                     (unsigned long long)version, FORMAT_VERSION);
}

struct text reading_setting_text(struct reading *reading, struct text value)
{
    if (text_size(value) < 2 || *value.start != '"' || value.end[-1] != '"')
        return value;
    struct document document = document_parse(reading->scope, reading->source, value);
    return document_string(reading->scope, &document, document.root, "the value");
}

void write_setting(struct buffer *out, const char *key, struct text value)
{
    bool plain = text_size(text_trim(value)) == text_size(value);
    for (const char *at = value.start; at < value.end; at++)
        plain &= (unsigned char)*at >= ' ' && *at != '"';
    buffer_print(out, "%s: ", key);
    if (plain)
        buffer_add(out, value);
    else
        json_write(out, json_owned(out->scope, json_of_text(value)));
    buffer_add_string(out, "\n");
}

bool reading_take_label(struct reading *reading, struct text key, struct text value)
{
    if (text_is_name(key, "name")) {
        reading->labels.name = reading_setting_text(reading, value);
    } else if (text_is_name(key, "meta")) {
        reading->labels.meta = document_parse(reading->scope, reading->source, value).root;
    } else if (text_is_name(key, "origin")) {
        reading->labels.origin = document_parse(reading->scope, reading->source, value).root;
    } else if (text_is_name(key, "version")) {
        uint64_t version;
        if (!text_to_number(value, &version) || version == 0)
            READING_FAIL(reading, value.start, "the version must be a whole number from 1");
        check_version(reading, value.start, version);
    } else {
        return false;
    }
    return true;
}

static bool is_listed(const char *name, const char *const *names)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

void reading_take_json_labels(struct reading *reading, const char *const *members)
{
    static const char *const common[] = {"type", "version", "name", "meta", "origin", NULL};
    const struct document *document = &reading->document;
    json_t *version = document_member(document, "version"),
           *name = document_member(document, "name");
    if (version)
        check_version(reading, document_find(document, version),
                      (uint64_t)document_integer(reading->scope, document, version, "\"version\"",
                                                 1, INT32_MAX));
    if (name)
        reading->labels.name = document_string(reading->scope, document, name, "\"name\"");
    reading->labels.meta = document_member(document, "meta");
    reading->labels.origin = document_member(document, "origin");

    json_t *root = document->root;
    int warnings = 0;
    for (void *it = json_object_iter(root); it; it = json_object_iter_next(root, it)) {
        struct text key = text_of(json_object_iter_key(it));
        if (!is_listed(key.start, common) && !is_listed(key.start, members) &&
            warnings++ < MAX_WARNINGS)
            reading_warn(reading, document_find(document, json_object_iter_value(it)),
                         "unknown member \"%.*s\" (your own data belongs in \"meta\")",
                         TEXT_ARGUMENTS(key));
    }
}

const struct document *attachment_only_solution(struct scope *scope,
                                                const struct attachment *attachment)
{
    const struct document *solutions = attachment->solutions.items;
    if (attachment->solutions.count > 1)
        DOCUMENT_FAIL(scope, &solutions[1], solutions[1].root,
                      "there is a second solution for the same puzzle");
    return solutions;
}
