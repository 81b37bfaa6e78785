/* The parts of reading and writing that all puzzle types share. */
#include <string.h>

#include "framework/puzzle_type.h"

/* Each warning costs a walk through the puzzle's JSON to find its place. */
enum { MAX_WARNINGS = 10 };

void reading_warn(struct reading *reading, const char *at, const char *format, ...)
{
    if (reading->options->quiet)
        return;
    struct location where = source_locate(reading->source, at);
    size_t start = reading->messages->bytes.count;
    buffer_print(reading->messages, "%s:%zu:%zu: warning: ", where.file, where.line, where.column);
    va_list arguments;
    va_start(arguments, format);
    buffer_print_list(reading->messages, format, arguments);
    va_end(arguments);
    mask_controls(reading->messages->bytes.items + start);
    buffer_add_string(reading->messages, "\n");
}

void reading_warn_of_title(struct reading *reading, struct text line)
{
    reading_warn(reading, line.start, "\"%.*s\" is taken as a title, and passed over",
                 TEXT_ARGUMENTS(line));
}

static void check_version(struct reading *reading, const char *at, uint64_t version)
{
    source_check_version(reading->scope, source_locate(reading->source, at), "puzzle", version,
                         FORMAT_VERSION);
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
    bool plain = text_equals(text_trim(value), value) && !text_has_control(value) &&
                 !text_contains(value, '"');
    buffer_print(out, "%s: ", key);
    if (plain)
        buffer_add(out, value);
    else
        buffer_add_quoted(out, value);
    buffer_add_string(out, "\n");
}

bool take_listed_word(struct scope *scope, const struct source *source, struct text *rest,
                      struct text *word)
{
    struct text after = *rest;
    if (!text_take_token(&after, " \t,;[]", word))
        return false;
    if (*word->start == '"') {
        after.start = word->start;
        if (!json_take_value(&after, word))
            SOURCE_FAIL(scope, source, word->start, "this quotation mark is never closed");
        struct document document = document_parse(scope, source, *word);
        *word = document_string(scope, &document, document.root, "a move");
    }
    *rest = after;
    return true;
}

void write_listed_word(struct buffer *out, struct text word)
{
    bool bare = !text_is_empty(word);
    for (const char *at = word.start; at < word.end; at++)
        bare &= *at > ' ' && *at <= '~' && !strchr("\",;[]", *at);
    if (bare)
        buffer_add(out, word);
    else
        buffer_add_quoted(out, word);
}

struct text document_move(struct scope *scope, const struct document *document, const json_t *move)
{
    if (!json_is_integer(move))
        return document_string(scope, document, move, "a move that is not a number");
    struct buffer number = {.scope = scope};
    buffer_print(&number, "%" JSON_INTEGER_FORMAT, json_integer_value(move));
    return buffer_text(&number);
}

static void take_json_moves(struct reading *reading)
{
    const char *key = moves_key(reading->is_game);
    const json_t *moves = document_member(&reading->document, key);
    if (moves && !json_is_array(moves))
        READING_FAIL_JSON(reading, moves, "\"%s\" must be an array of moves", key);
    for (size_t i = 0; i < json_array_size(moves); i++) {
        const json_t *move = json_array_get(moves, i);
        ARRAY_PUSH(reading->scope, reading->labels.moves,
                   (struct recorded_move){document_move(reading->scope, &reading->document, move),
                                          .value = move});
    }
}

bool reading_take_label(struct reading *reading, struct text key, struct text value)
{
    if (text_is_name(key, "name")) {
        reading->labels.name = reading_setting_text(reading, value);
    } else if (text_is_name(key, "meta")) {
        reading->labels.meta = document_parse(reading->scope, reading->source, value).root;
    } else if (text_is_name(key, "origin")) {
        reading->labels.origin = document_parse(reading->scope, reading->source, value).root;
    } else if (text_is_name(key, moves_key(reading->is_game))) {
        struct recorded_move move = {.at = value.start};
        for (; take_listed_word(reading->scope, reading->source, &value, &move.text);
             move.at = text_trim(value).start)
            ARRAY_PUSH(reading->scope, reading->labels.moves, move);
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
    static const char *const common[] = {"type",   "version",     "name", "meta",
                                         "origin", "explanation", NULL};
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

    take_json_moves(reading);

    json_t *root = document->root;
    int warnings = 0;
    for (void *it = json_object_iter(root); it; it = json_object_iter_next(root, it)) {
        struct text key = text_of(json_object_iter_key(it));
        if (!is_listed(key.start, common) && !is_listed(key.start, members) &&
            strcmp(key.start, moves_key(reading->is_game)) != 0 && warnings++ < MAX_WARNINGS)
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

const char *stated_figure_fault(struct scope *scope, const struct attachment *attachment,
                                const char *name, int64_t actual)
{
    const json_t *stated = json_object_get(attachment->result, name);
    uint64_t number;
    bool is_digits =
        json_is_string(stated) && text_to_number(text_of(json_string_value(stated)), &number);
    if (json_is_integer(stated) ? json_integer_value(stated) == actual
        : json_is_real(stated)  ? json_real_value(stated) == (double)actual
                                : !is_digits || number == (uint64_t)actual)
        return NULL;
    struct buffer claim = {.scope = scope};
    json_write(&claim, stated);
    return scope_print(scope,
                       "the solution keeps the rules, but the file gives its %s as %s, not %lld",
                       name, buffer_string(&claim), (long long)actual);
}

bool is_result_heading(struct text line)
{
    if (!text_find(line, "solved"))
        return false;
    for (struct text rest = line, part; text_take_token(&rest, ":", &part);) {
        part = text_trim(part);
        if (text_take_prefix(&part, "solved") &&
            (text_is_empty(part) || *part.start == ',' || text_take_prefix(&part, " via ") ||
             text_take_prefix(&part, " in ")))
            return true;
    }
    return false;
}

static void write_json_label(struct buffer *out, const char *prefix, const char *key,
                             const json_t *value)
{
    if (!value)
        return;
    buffer_print(out, "%s%s: ", prefix, key);
    json_write(out, value);
    buffer_add_string(out, "\n");
}

void write_labels(struct buffer *out, const struct reading *reading, const char *prefix)
{
    const struct labels *labels = &reading->labels;
    if (!text_is_empty(labels->name)) {
        buffer_add_string(out, prefix);
        write_setting(out, "name", labels->name);
    }
    write_json_label(out, prefix, "meta", labels->meta);
    write_json_label(out, prefix, "origin", labels->origin);
    for (size_t i = 0; i < labels->moves.count; i++) {
        if (i == 0)
            buffer_print(out, "%s%s:", prefix, moves_key(reading->is_game));
        buffer_add_string(out, " ");
        write_listed_word(out, labels->moves.items[i].text);
    }
    buffer_add_string(out, labels->moves.count ? "\n" : "");
}

const struct attachment *attachment_of(struct scope *scope, const json_t *solution)
{
    struct document document = document_of(scope, "the position", solution);
    struct attachment *attachment = NEW(scope, struct attachment, 1);
    *attachment = (struct attachment){document.source, document.text};
    ARRAY_PUSH(scope, attachment->solutions, document);
    return attachment;
}
