#include "api/input.h"

#include <string.h>

#include "api/types.h"
#include "core/rules.h"

/* ---- JSON ---- */

static const struct format *claim_json(const struct puzzle_type *type, const json_t *object)
{
    const struct format *const *format = type->formats;
    while (*format && !((*format)->claims_json && (*format)->claims_json(object)))
        format++;
    return *format;
}

static const struct format *recognise_json(struct reading *reading, const struct puzzle_type **type)
{
    const struct document *document = &reading->document;
    if (!json_is_object(document->root))
        PUZZLE_FAIL(reading, "a puzzle must be a JSON object");
    json_t *named = document_member(document, "type");
    if (reading->options->type) {
        *type = type_named(text_of(reading->options->type));
    } else if (named) {
        struct text name = document_string(reading->scope, document, named, "\"type\"");
        *type = type_named(name);
        if (!*type)
            READING_FAIL_JSON(reading, named, "there is no puzzle type \"%.*s\"; the types are %s",
                              TEXT_ARGUMENTS(name), type_names(reading->scope));
    }
    for (size_t i = 0; PUZZLE_TYPES[i] && !*type; i++)
        if (claim_json(PUZZLE_TYPES[i], document->root))
            *type = PUZZLE_TYPES[i];
    if (!*type)
        document_fail_missing(reading->scope, document, "type");
    const struct format *outside = claim_json(*type, document->root);
    return outside ? outside : (*type)->formats[FORMAT_JSON];
}

/* ---- Text ---- */

/* The type that a line of our own text form names, as "crozzle" or as "type: crozzle". */
static const struct puzzle_type *type_of_line(struct text line)
{
    struct text key, value;
    if (text_split_setting(line, &key, &value) && text_is_name(key, "type"))
        line = value;
    return type_named(line);
}

/* A new puzzle starts at each line that is just like the first; in another case it is a word. */
static void split_own_text(struct scope *scope, struct text text, struct loaded_input *loaded)
{
    struct text rest = text, first, line;
    text_take_content_line(&rest, &first);
    while (text_take_content_line(&rest, &line)) {
        if (text_size(line) == text_size(first) &&
            memcmp(line.start, first.start, text_size(line)) == 0) {
            ARRAY_PUSH(scope, loaded->entries, (struct text){text.start, line.start});
            text.start = line.start;
        }
    }
    ARRAY_PUSH(scope, loaded->entries, text);
}

/* Our own formats and JSON show in their first line, which a title may come before. */
static bool split_by_first_line(struct scope *scope, const struct puzzle_type *wanted,
                                struct text rest, struct loaded_input *loaded)
{
    struct text line, setting = {0};
    /* After a single word this is rather a list of words, unless its case sets that one apart. */
    bool after_word = false, after_caption = false;
    for (int i = 0; i <= MAX_TITLE_LINES && text_take_content_line(&rest, &line); i++) {
        struct text data = {line.start, rest.end};
        const struct puzzle_type *type = type_of_line(line);
        if (type && !after_word &&
            (!after_caption || (*line.start >= 'a' && !text_contains(line, ' '))) &&
            (!wanted || wanted == type)) {
            loaded->stray_setting = setting;
            loaded->type = type;
            loaded->format = loaded->type->formats[FORMAT_TEXT];
            split_own_text(scope, data, loaded);
            return true;
        }
        if (json_is_likely(data)) {
            input_split_json(scope, &loaded->source, data, &loaded->entries);
            return true;
        }
        setting = looks_like_setting(line) ? line : setting;
        after_caption |= is_capitalised(line);
        after_word |=
            !is_capitalised(line) && !text_contains(line, ' ') && !text_contains(line, ':');
    }
    return false;
}

static void claim_text(struct scope *scope, const struct puzzle_type *type, bool by_shape,
                       struct text text, struct loaded_input *loaded)
{
    size_t count = 0;
    while (type->formats[count])
        count++;
    while (count-- > 0 && !loaded->type) {
        const struct format *format = type->formats[count];
        if (format->claims_text && format->by_shape == by_shape &&
            format->claims_text(scope, text)) {
            loaded->type = type;
            loaded->format = format;
        }
    }
}

static const struct puzzle_type *type_of_extension(const char *name)
{
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && PUZZLE_TYPES[i]; i++)
        for (const struct format *const *format = PUZZLE_TYPES[i]->formats; *format; format++)
            if ((*format)->extension && text_is_name(text_of(extension), (*format)->extension))
                return PUZZLE_TYPES[i];
    return NULL;
}

static void split(struct scope *scope, const struct options *options, struct loaded_input *loaded)
{
    const struct source *source = &loaded->source;
    const struct puzzle_type *wanted = options->type ? type_named(text_of(options->type)) : NULL;
    struct text rest = source->text, first;
    bool names_type = text_take_content_line(&rest, &first) && type_of_line(first);
    struct text text = names_type ? source->text : past_title(source->text);
    if (split_by_first_line(scope, wanted, text, loaded))
        return;
    if (!wanted)
        wanted = type_of_extension(source->name);
    for (int by_shape = 0; by_shape < 2; by_shape++)
        for (size_t i = 0; PUZZLE_TYPES[i]; i++)
            if (!wanted || wanted == PUZZLE_TYPES[i])
                claim_text(scope, PUZZLE_TYPES[i], by_shape, text, loaded);
    if (!loaded->type) {
        if (!wanted)
            scope_fault(scope, "no type claims the file, though a word list takes any");
        loaded->type = wanted;
        loaded->format = wanted->formats[FORMAT_TEXT];
    }
    if (loaded->format->split)
        loaded->format->split(scope, text, &loaded->entries);
    else
        ARRAY_PUSH(scope, loaded->entries, text);
}

struct loading {
    const struct options *options;
    const struct input *input;
    struct loaded_input *loaded;
};

static void load(struct scope *scope, void *argument)
{
    const struct loading *loading = argument;
    struct loaded_input *loaded = loading->loaded;
    loaded->source = input_read(scope, loading->input);
    split(scope, loading->options, loaded);
    struct location top = {loaded->source.name, 1, 1};
    size_t count = loaded->entries.count;
    if (count == 0)
        scope_fail(scope, top, "the file holds no puzzle");
    if (loading->options->index.value >= count)
        scope_fail(scope, top, "--index counts from 0, and the file holds %zu puzzle%s", count,
                   plural(count));
}

void input_load(struct scope *scope, const struct options *options, const struct input *input,
                struct loaded_input *loaded)
{
    *loaded = (struct loaded_input){.source.name = input->name};
    if (!scope_try(scope, load, &(struct loading){options, input, loaded}))
        loaded->failure = scope->task->failure;
}

void *input_parse(const struct loaded_input *loaded, size_t index, struct reading *reading,
                  const struct puzzle_type **type)
{
    *type = loaded->type;
    if (loaded->failure.kind != FAILURE_NONE) {
        reading->scope->task->failure = loaded->failure;
        scope_rethrow(reading->scope);
    }
    reading->source = &loaded->source;
    reading->text = loaded->entries.items[index];
    reading->start = text_trim(reading->text).start;
    if (index == 0 && loaded->stray_setting.start)
        reading_warn_of_title(reading, loaded->stray_setting);
    const struct format *format = loaded->format;
    if (!format) {
        reading->document = document_parse(reading->scope, reading->source, reading->text);
        format = recognise_json(reading, type);
    } else if (format == loaded->type->formats[FORMAT_TEXT]) {
        struct text rest = reading->text, line;
        if (text_take_content_line(&rest, &line) && type_of_line(line) == loaded->type)
            reading->text = rest;
    }
    reading->is_game = is_game(*type);
    return format->read(reading);
}

const struct puzzle_type *input_first_type(const struct loaded_input *loaded)
{
    struct text name;
    if (loaded->type || loaded->entries.count == 0 ||
        !json_find_member(loaded->entries.items[0], "type", &name) || text_size(name) < 2)
        return loaded->type;
    return type_named((struct text){name.start + 1, name.end - 1});
}
