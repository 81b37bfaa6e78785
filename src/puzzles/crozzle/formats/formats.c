/* The file formats of Crozzle. docs/crozzle.md describes them. */
#include <inttypes.h>

#include "puzzles/crozzle/formats/word_lists.h"
#include "puzzles/crozzle/type.h"

/* The rules that are one number, with the same name in both forms. */
static const struct rule {
    const char *name;
    size_t offset;
    int64_t least, most;
    int64_t usual; /* is not written; 0 if it always is */
} RULES[] = {
    {"height", offsetof(struct crozzle, height), 1, MAX_CROZZLE_SIDE, 0},
    {"width", offsetof(struct crozzle, width), 1, MAX_CROZZLE_SIDE, 0},
    {"points", offsetof(struct crozzle, points), 0, MAX_POINTS, DEFAULT_POINTS},
    {"groups", offsetof(struct crozzle, groups), 1, MAX_GROUPS, 1},
    {"goal", offsetof(struct crozzle, goal), 0, INT64_MAX, NO_GOAL},
};

static int64_t *rule_field(struct crozzle *puzzle, const struct rule *rule)
{
    return (int64_t *)((char *)puzzle + rule->offset);
}

static int64_t rule_value(const struct crozzle *puzzle, const struct rule *rule)
{
    return *(const int64_t *)((const char *)puzzle + rule->offset);
}

static bool has_own_value(const struct crozzle *puzzle, uint32_t letter)
{
    return letter > 26 || puzzle->letters[letter].value != default_value(letter);
}

static struct text spelled(struct buffer *buffer, const struct crozzle *puzzle, struct word word)
{
    buffer->bytes.count = 0;
    write_word(buffer, puzzle, word);
    return buffer_text(buffer);
}

/* ---- JSON ---- */

static void read_json_values(struct reading *reading, struct crozzle *puzzle, json_t *values)
{
    struct buffer text = {.scope = reading->scope};
    if (!json_is_object(values))
        buffer_add(&text, document_string(reading->scope, &reading->document, values,
                                          "\"values\", if it is not an object,"));
    for (void *it = json_object_iter(values); it; it = json_object_iter_next(values, it))
        buffer_print(&text, "%s=%" PRId64 ",", json_object_iter_key(it),
                     document_integer(reading->scope, &reading->document,
                                      json_object_iter_value(it), "a letter's value", 0,
                                      MAX_POINTS));
    const char *fault = crozzle_read_values(puzzle, buffer_text(&text));
    if (fault)
        READING_FAIL_JSON(reading, values, "%s", fault);
}

static void *read_json(struct reading *reading)
{
    static const char *const members[] = {"height", "width",  "words",  "goal",
                                          "points", "values", "groups", NULL};
    const struct document *document = &reading->document;
    reading_take_json_labels(reading, members);
    struct crozzle *puzzle = crozzle_new(reading->scope);
    for (const struct rule *rule = RULES; rule < RULES + COUNT_OF(RULES); rule++) {
        const json_t *member = document_member(document, rule->name);
        if (member)
            *rule_field(puzzle, rule) = document_integer(reading->scope, document, member,
                                                         rule->name, rule->least, rule->most);
    }
    if (document_member(document, "values"))
        read_json_values(reading, puzzle, document_member(document, "values"));
    const json_t *words = document_require(reading->scope, document, "words");
    if (!json_is_array(words))
        READING_FAIL_JSON(reading, words, "\"words\" must be an array");
    entry_array entries = {0};
    for (size_t i = 0; i < json_array_size(words); i++) {
        const json_t *word = json_array_get(words, i);
        ARRAY_PUSH(reading->scope, entries,
                   (struct entry){document_string(reading->scope, document, word, "a word"), word});
    }
    return crozzle_finish(reading, puzzle, entries);
}

static void write_json(const struct writing *writing)
{
    const struct crozzle *puzzle = writing->puzzle;
    struct scope *scope = writing->scope;
    struct buffer buffer = {.scope = scope};
    for (const struct rule *rule = RULES; rule < RULES + COUNT_OF(RULES); rule++)
        if (!rule->usual || rule_value(puzzle, rule) != rule->usual)
            json_put(scope, writing->object, rule->name, json_integer(rule_value(puzzle, rule)));
    json_t *values = NULL;
    for (uint8_t letter = 1; letter <= puzzle->letter_count; letter++) {
        if (!has_own_value(puzzle, letter))
            continue;
        values = values ? values : json_put(scope, writing->object, "values", json_object());
        json_put(scope, values, spelled(&buffer, puzzle, (struct word){&letter, 1}).start,
                 json_integer(puzzle->letters[letter].value));
    }
    json_t *words = json_put(scope, writing->object, "words", json_array());
    for (uint32_t i = 0; i < word_count(puzzle); i++)
        json_push(scope, words, json_of_text(spelled(&buffer, puzzle, word_at(puzzle, i))));
}

/* ---- Text: settings and a list of words. A bare list is one too. ---- */

static void read_setting(struct reading *reading, struct crozzle *puzzle, struct text key,
                         struct text value)
{
    uint64_t number, width;
    for (const struct rule *rule = RULES; rule < RULES + COUNT_OF(RULES); rule++) {
        if (!text_is_name(key, rule->name))
            continue;
        if (!text_to_number(value, &number) || number < (uint64_t)rule->least ||
            number > (uint64_t)rule->most)
            READING_FAIL(reading, value.start,
                         "%s must be a whole number from %" PRId64 " to %" PRId64, rule->name,
                         rule->least, rule->most);
        *rule_field(puzzle, rule) = (int64_t)number;
        return;
    }
    const char *fault = NULL;
    if (text_is_name(key, "size")) {
        if (!text_to_size(value, &number, &width) || MIN(number, width) == 0 ||
            MAX(number, width) > MAX_CROZZLE_SIDE)
            READING_FAIL(reading, value.start,
                         "the size must be a height and a width, such as 10x15");
        puzzle->height = (int64_t)number;
        puzzle->width = (int64_t)width;
    } else if (text_is_name(key, "values")) {
        fault = crozzle_read_values(puzzle, value);
    } else if (!text_is_empty(value)) {
        fault =
            "a Crozzle's settings are name, size, points, values, groups and goal; if these are "
            "words with clues, put the line \"word:clue\" above them";
    }
    if (fault)
        READING_FAIL(reading, key.start, "%s", fault);
}

static struct text without_comment(struct text line)
{
    const char *comment = text_find(line, "#");
    return comment ? text_trim((struct text){line.start, comment}) : line;
}

static bool is_setting_name(struct text key)
{
    for (const struct rule *rule = RULES; rule < RULES + COUNT_OF(RULES); rule++)
        if (text_is_name(key, rule->name))
            return true;
    return text_is_among(key, "size values words name meta origin progress version");
}

static bool starts_with_blank_line(struct text text)
{
    struct text line;
    return text_take_line(&text, &line) && text_is_empty(text_trim(line));
}

/* Whether a phrase would be out of place among these words: they are single and packed under a
 * blank line or, if it `is_long`, they are in capitals. */
static bool is_set_apart(struct text rest, bool is_long)
{
    bool is_packed = starts_with_blank_line(rest), in_capitals = is_long, is_first = true;
    for (struct text line, key, value;
         (is_packed || in_capitals) && text_take_content_line(&rest, &line); is_first = false) {
        line = without_comment(line);
        if (text_split_setting(line, &key, &value))
            continue;
        in_capitals &= !has_lower_case(line);
        is_packed &= (!text_contains(line, ' ') || text_contains(line, ',')) &&
                     !(is_first && starts_with_blank_line(rest));
    }
    return is_packed || in_capitals;
}

/* An entry may be a phrase, such as "New York". So a line of prose is a title only if it cannot
 * start with an entry, or is set apart from the words below. */
static bool cannot_be_entry(struct scope *scope, struct text line, struct text rest)
{
    (void)scope;
    struct text key, value, first, word;
    line = without_comment(line);
    if (!is_prose(line) || text_is_empty(text_trim(rest)))
        return false;
    if (text_split_setting(line, &key, &value))
        return !is_setting_name(key) && !text_is_empty(value) &&
               !is_digit((unsigned char)*value.start);
    text_take_token(&line, ",;\t", &first);
    size_t words = 0;
    for (; text_take_word(&first, &word); words++)
        if (*word.start == '[' || is_digit((unsigned char)*word.start))
            return true;
    return text_is_empty(line) && is_set_apart(rest, words > 2);
}

/* One word above the rest may be a column's heading, or a word like them. */
static void warn_of_heading(struct reading *reading, entry_array entries)
{
    if (entries.count < 2)
        return;
    struct text first = entries.items[0].text;
    if (text_is_among(first, "word words") ||
        (is_capitalised(first) && !has_lower_case(entries.items[1].text)))
        reading_warn(reading, first.start,
                     "\"%.*s\" is taken as a word; if it is a title, put # before it",
                     TEXT_ARGUMENTS(first));
}

/* A list that has a type's line has any title above that. */
static struct text take_title(struct reading *reading)
{
    struct text text = reading->text;
    text_array titles = reading_is_bare(reading)
                            ? take_titles(reading->scope, &text, cannot_be_entry)
                            : (text_array){0};
    for (size_t i = 0; i < titles.count; i++)
        reading_warn_of_title(reading, titles.items[i]);
    return text;
}

static bool gives_digits_values(struct scope *scope, struct text values)
{
    struct crozzle *trial = crozzle_new(scope);
    crozzle_read_values(trial, values);
    for (uint32_t digit = '0'; digit <= '9'; digit++)
        if (letter_of(trial, digit))
            return true;
    return false;
}

/* If so, a number in the list is a word, and no score. */
static bool has_digit_values(const struct reading *reading)
{
    for (struct text rest = reading->text, line, key, value; text_take_content_line(&rest, &line);)
        if (text_split_setting(without_comment(line), &key, &value) &&
            text_is_name(key, "values") && gives_digits_values(reading->scope, value))
            return true;
    return CROZZLE_OPTION(reading->options, values) &&
           gives_digits_values(reading->scope, text_of(CROZZLE_OPTION(reading->options, values)));
}

static void *read_text(struct reading *reading)
{
    struct crozzle *puzzle = crozzle_new(reading->scope);
    struct word_table table = {0};
    text_array lines = {0};
    for (struct text rest = take_title(reading), line, key, value;
         !table.separator && text_take_content_line(&rest, &line);) {
        bool is_setting = text_split_setting(without_comment(line), &key, &value);
        if (word_table_open(&table, lines, without_comment(line), rest))
            continue;
        if (is_setting &&
            reading_take_label(reading, key, text_trim((struct text){value.start, line.end})))
            continue;
        if (is_setting && !text_is_name(key, "words") &&
            (is_setting_name(key) || !has_score(without_comment(line))))
            read_setting(reading, puzzle, key, value);
        else if (!is_setting || !text_is_empty(value))
            ARRAY_PUSH(reading->scope, lines,
                       is_setting && text_is_name(key, "words") ? value : without_comment(line));
    }
    entry_array entries = table.separator
                              ? word_table_entries(reading->scope, table)
                              : listed_entries(reading, lines, has_digit_values(reading));
    if (!table.separator)
        warn_of_heading(reading, entries);
    for (size_t i = 0; table.separator && i < lines.count; i++)
        reading_warn_of_title(reading, lines.items[i]);
    return crozzle_finish(reading, puzzle, entries);
}

static void write_text(const struct writing *writing)
{
    const struct crozzle *puzzle = writing->puzzle;
    struct buffer *out = writing->out;
    buffer_print(out, "size: %" PRId64 "x%" PRId64 "\n", puzzle->height, puzzle->width);
    for (const struct rule *rule = RULES; rule < RULES + COUNT_OF(RULES); rule++)
        if (rule->usual && rule_value(puzzle, rule) != rule->usual)
            buffer_print(out, "%s: %" PRId64 "\n", rule->name, rule_value(puzzle, rule));
    bool has_values = false;
    for (uint32_t letter = 1; letter <= puzzle->letter_count; letter++) {
        if (!has_own_value(puzzle, letter))
            continue;
        buffer_add_string(out, has_values ? "," : "values: ");
        buffer_add_character(out, puzzle->letters[letter].character);
        buffer_print(out, "=%" PRId64, puzzle->letters[letter].value);
        has_values = true;
    }
    buffer_add_string(out, has_values ? "\n" : "");
    for (uint32_t i = 0; i < word_count(puzzle); i++) {
        write_word(out, puzzle, word_at(puzzle, i));
        buffer_add_string(out, "\n");
    }
}

/* Most entries must look like words. One that is no word still gets its own error that way. */
static bool claims_words(const struct reading *file)
{
    enum { SAMPLE_LINES = 200 };
    struct word_table table;
    text_array lines = {0};
    bool has_rules = file->options->size.height;
    for (struct text rest = file->text, line, key, value;
         lines.count < SAMPLE_LINES && text_take_content_line(&rest, &line);) {
        bool is_setting = text_split_setting(without_comment(line), &key, &value);
        if (word_table_open(&table, lines, without_comment(line), rest))
            return true;
        has_rules |= is_setting && text_is_among(key, "size height width");
        if (is_setting && text_is_name(key, "words"))
            ARRAY_PUSH(file->scope, lines, value);
        else if (!(is_setting &&
                   (is_setting_name(key) || (lines.count == 0 && text_is_empty(value)))) &&
                 (lines.count || !cannot_be_entry(file->scope, line, rest)))
            ARRAY_PUSH(file->scope, lines, without_comment(line));
    }
    return are_mostly_words(file->scope, lines, has_digit_values(file), has_rules);
}

const struct format CROZZLE_JSON = {
    .name = "json", .is_json = true, .members = "words", .read = read_json, .write = write_json};
const struct format CROZZLE_TEXT = {.name = "text",
                                    .by_shape = true,
                                    .claims_text = claims_words,
                                    .read = read_text,
                                    .write = write_text};
