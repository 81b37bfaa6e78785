#include "api/input/input.h"

#include <string.h>

#include "api/registry.h"
#include "framework/rules.h"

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

/* The first type that has a JSON format with one of the object's members. With `outside_only`, our
 * own forms do not count, since they must name their type. */
static const struct puzzle_type *type_by_members(struct text object, bool outside_only)
{
    for (size_t i = 0; PUZZLE_TYPES[i]; i++)
        for (const struct format *const *format = PUZZLE_TYPES[i]->formats + outside_only; *format;
             format++)
            if ((*format)->members && json_has_any_member(object, (*format)->members))
                return PUZZLE_TYPES[i];
    return NULL;
}

static bool is_puzzle(const struct options *options, struct text object)
{
    return type_by_members(object, !options->type && !json_has_any_member(object, "type"));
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

static bool has_setting_among(struct text rest, const char *keys)
{
    for (struct text line, key, value; text_take_content_line(&rest, &line);)
        if (text_split_setting(line, &key, &value) && text_is_among(key, keys))
            return true;
    return false;
}

/* The same, if the lines after it bear that out. */
static const struct puzzle_type *type_of_heading(struct text line, struct text rest,
                                                 const struct puzzle_type *wanted)
{
    const struct puzzle_type *type = type_of_line(line);
    bool is_doubtful = type && type->telling_keys && type != wanted && type_named(line);
    return is_doubtful && !has_setting_among(rest, type->telling_keys) ? NULL : type;
}

/* A new puzzle starts at each line that is just like the first; in another case it is a word. */
static void split_own_text(struct scope *scope, struct text text, struct loaded_input *loaded)
{
    struct text rest = text, first, line;
    text_take_content_line(&rest, &first);
    while (text_take_content_line(&rest, &line)) {
        if (text_equals(line, first)) {
            ARRAY_PUSH(scope, loaded->entries, (struct text){text.start, line.start});
            text.start = line.start;
        }
    }
    ARRAY_PUSH(scope, loaded->entries, text);
}

/* Our own formats and JSON show in their first line, which a title may come before. */
static bool split_by_first_line(const struct reading *file, const struct puzzle_type *wanted,
                                struct loaded_input *loaded)
{
    struct scope *scope = file->scope;
    struct text rest = file->text, line, setting = {0};
    /* After a single word this is rather a list of words, unless its case sets that one apart. */
    bool after_word = false, after_caption = false;
    for (int i = 0; i <= MAX_TITLE_LINES && text_take_content_line(&rest, &line); i++) {
        struct text data = {line.start, rest.end};
        const struct puzzle_type *type = type_of_heading(line, rest, wanted);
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
            input_split_json(scope, &loaded->source, data, is_puzzle, file->options,
                             &loaded->entries);
            return true;
        }
        setting = looks_like_setting(line) ? line : setting;
        after_caption |= is_capitalised(line);
        after_word |=
            !is_capitalised(line) && !text_contains(line, ' ') && !text_contains(line, ':');
    }
    return false;
}

static void claim_text(const struct reading *file, const struct puzzle_type *type, bool by_shape,
                       struct loaded_input *loaded)
{
    size_t count = 0;
    while (type->formats[count])
        count++;
    while (count-- > 0 && !loaded->type) {
        const struct format *format = type->formats[count];
        if (format->claims_text && format->by_shape == by_shape && format->claims_text(file)) {
            loaded->type = type;
            loaded->format = format;
        }
    }
}

static const struct puzzle_type *type_of_extension(const char *path)
{
    struct text name = input_unpacked_name(path),
                extension = {memrchr(name.start, '.', text_size(name)), name.end};
    for (size_t i = 0; extension.start && PUZZLE_TYPES[i]; i++)
        for (const struct format *const *format = PUZZLE_TYPES[i]->formats; *format; format++)
            if ((*format)->extension && text_is_name(extension, (*format)->extension))
                return PUZZLE_TYPES[i];
    return NULL;
}

/* An extension says less than a signature of a type that comes earlier in the table: a file called
 * .cnf may well have quantifiers. */
static void claim(const struct reading *file, const struct puzzle_type *wanted,
                  struct loaded_input *loaded)
{
    const struct puzzle_type *named = wanted ? wanted : type_of_extension(loaded->source.name);
    for (size_t i = 0; !wanted && PUZZLE_TYPES[i] && PUZZLE_TYPES[i] != named; i++)
        claim_text(file, PUZZLE_TYPES[i], false, loaded);
    for (int by_shape = 0; by_shape < 2 && named; by_shape++)
        claim_text(file, named, by_shape, loaded);
    for (size_t i = 0; !named && PUZZLE_TYPES[i]; i++)
        claim_text(file, PUZZLE_TYPES[i], true, loaded);
    if (named && !loaded->type) {
        loaded->type = named;
        loaded->format = named->formats[FORMAT_TEXT];
    }
}

struct trial {
    const struct loaded_input *loaded;
    struct options options;
};

static void read_first(struct scope *scope, void *argument)
{
    const struct trial *trial = argument;
    const struct puzzle_type *type;
    input_parse(trial->loaded, 0, &(struct reading){scope, &trial->options}, &type);
}

static bool first_entry_reads(const struct reading *file, const struct loaded_input *loaded)
{
    struct trial trial = {loaded, *file->options};
    trial.options.quiet = true;
    struct scope *scratch = scope_open(file->scope);
    bool reads = scope_try_input(scratch, read_first, &trial);
    scope_close(scratch);
    return reads;
}

static void parse_document(struct scope *scope, void *argument)
{
    struct document *document = argument;
    *document = document_parse(scope, document->source, document->text);
}

/* Many values, none with a type, are one unknown file, and not so many broken puzzles. */
static void check_json_is_known(const struct reading *file, const struct loaded_input *loaded)
{
    for (size_t i = 0; i < loaded->entries.count; i++)
        if (json_has_any_member(loaded->entries.items[i], "type"))
            return;
    if (loaded->entries.count == 0)
        return;
    struct document first = {file->source, loaded->entries.items[0]};
    struct scope *scratch = scope_open(file->scope);
    bool parses = scope_try_input(scratch, parse_document, &first), is_unknown = parses;
    /* Broken JSON is better told where it breaks, but many other files have a line with a bracket.
     */
    if (!parses && loaded->entries.count > 1 && !text_find(first.text, "type") &&
        !type_by_members(first.text, false))
        fail_as_unknown(file, resemblance_of_text(file, false));
    for (size_t i = 0; is_unknown && PUZZLE_TYPES[i]; i++)
        is_unknown = !claim_json(PUZZLE_TYPES[i], first.root);
    scope_close(scratch);
    if (is_unknown)
        fail_as_unknown(
            file, resemblance_of_json(file->scope, first.text, type_by_members(first.text, false)));
}

static bool is_evident(struct scope *scope, const struct puzzle_type *wanted,
                       struct loaded_input *loaded)
{
    struct text text = text_trim(loaded->source.text);
    wanted = wanted ? wanted : type_of_extension(loaded->source.name);
    for (const struct puzzle_type *const *type = PUZZLE_TYPES; *type; type++) {
        for (const struct format *const *format = (*type)->formats; *format; format++) {
            if ((*format)->is_evident && (!wanted || wanted == *type) &&
                (*format)->is_evident(text)) {
                loaded->type = *type;
                loaded->format = *format;
                ARRAY_PUSH(scope, loaded->entries, text);
                return true;
            }
        }
    }
    return false;
}

static void split(struct scope *scope, const struct options *options, struct loaded_input *loaded)
{
    const struct source *source = &loaded->source;
    const struct puzzle_type *wanted = options->type ? type_named(text_of(options->type)) : NULL;
    if (is_evident(scope, wanted, loaded))
        return;
    struct text rest = source->text, first = {0};
    bool names_type = text_take_content_line(&rest, &first) && type_of_heading(first, rest, wanted);
    struct text text = names_type ? source->text : past_title(source->text);
    const struct reading file = {scope, options, source, text_trim(text).start, text};
    if (split_by_first_line(&file, wanted, loaded)) {
        if (!loaded->type && !wanted)
            check_json_is_known(&file, loaded);
        return;
    }
    claim(&file, wanted, loaded);
    if (!loaded->type && !text_take_content_line(&(struct text){text.start, text.end}, &first))
        return; /* it has only comments */
    if (!loaded->type)
        fail_as_unknown(&file, resemblance_of_text(&file, false));
    if (loaded->format->split)
        loaded->format->split(scope, text, &loaded->entries);
    else
        ARRAY_PUSH(scope, loaded->entries, text);
    if (wanted || !loaded->format->by_shape)
        return;
    /* A format that goes by shape also claims broken files, to say what is wrong with them. That
     * would mislead if the file is plainly something else. */
    const char *resemblance = loaded->entries.count == 1 ? resemblance_of_text(&file, true) : NULL;
    if (resemblance && !first_entry_reads(&file, loaded)) {
        loaded->type = NULL;
        fail_as_unknown(&file, resemblance);
    }
    const struct puzzle_type *meant = type_misspelled(first);
    if (meant && meant != loaded->type && !loaded->type->needs_dictionary)
        loaded->stray_setting = first;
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
    if (scope_try(scope, load, &(struct loading){options, input, loaded}))
        return;
    loaded->failure = scope->task->failure;
    loaded->entries.count = MIN(loaded->entries.count, 1);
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

const struct puzzle_type *input_entry_type(const struct loaded_input *loaded,
                                           const struct options *options, size_t index)
{
    struct text name;
    if (loaded->type || index >= loaded->entries.count)
        return loaded->type;
    if (options->type)
        return type_named(text_of(options->type));
    if (!json_find_member(loaded->entries.items[index], "type", &name) || text_size(name) < 2)
        return type_by_members(loaded->entries.items[index], true);
    return type_named((struct text){name.start + 1, name.end - 1});
}
