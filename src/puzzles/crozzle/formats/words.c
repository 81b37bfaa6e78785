#include "puzzles/crozzle/formats/words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { MAX_NOTES = 20 };

/* Letters that Unicode does not take apart. */
static const struct {
    utf8proc_int32_t character;
    const char *spelling;
} SPELLINGS[] = {{0xE6, "AE"}, {0x153, "OE"}, {0xF8, "O"},
                 {0x142, "L"}, {0x111, "D"},  {0x131, "I"}};

static bool is_ignored(utf8proc_int32_t character)
{
    utf8proc_category_t category = utf8proc_category(character);
    return character == '\t' || character == '\'' || character == 0x2019 ||
           category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_PD ||
           category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_CF;
}

int spell_character(const struct crozzle *puzzle, uint32_t character, uint8_t letters[MAX_SPELLING])
{
    letters[0] = letter_of(puzzle, character);
    if (letters[0])
        return 1;
    utf8proc_int32_t parts[MAX_SPELLING / 2];
    int boundary = 0, count = 0;
    utf8proc_ssize_t part_count = utf8proc_decompose_char(
        (utf8proc_int32_t)character, parts, COUNT_OF(parts),
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD, &boundary);
    if (part_count < 0 || part_count > (utf8proc_ssize_t)COUNT_OF(parts))
        return -1;
    for (utf8proc_ssize_t i = 0; i < part_count; i++) {
        int before = count;
        letters[count] = letter_of(puzzle, (uint32_t)parts[i]);
        count += letters[count] != 0;
        for (size_t j = 0; count == before && j < COUNT_OF(SPELLINGS); j++)
            for (const char *next = SPELLINGS[j].spelling;
                 SPELLINGS[j].character == parts[i] && *next; next++)
                letters[count++] = letter_of(puzzle, (uint32_t)*next);
        if (count == before && !is_ignored(parts[i]))
            return -1;
    }
    return count;
}

struct text text_composed(struct scope *scope, struct text text)
{
    if (text_character_count(text) == text_size(text))
        return text;
    utf8proc_uint8_t *composed;
    utf8proc_ssize_t size =
        utf8proc_map((const utf8proc_uint8_t *)text.start, (utf8proc_ssize_t)text_size(text),
                     &composed, UTF8PROC_COMPOSE | UTF8PROC_STABLE);
    if (size < 0)
        scope_stop(scope, FAILURE_MEMORY);
    scope_defer(scope, free, composed);
    return (struct text){(const char *)composed, (const char *)composed + size};
}

static bool may_have_value(uint32_t character)
{
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)character);
    return is_digit(character) ||
           (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO);
}

const char *crozzle_read_values(struct crozzle *puzzle, struct text text)
{
    for (struct text item, letters, number; text_take_token(&text, ",; \t", &item);) {
        uint64_t value;
        if (!text_split_setting(item, &letters, &number) || text_is_empty(letters) ||
            !text_to_number(number, &value) || value > MAX_POINTS)
            return "letter values are written like A-F=2,QX=30, and go from 0 to 1000000";
        for (uint32_t first, last; text_take_character(&letters, &first);) {
            last = first;
            if (text_take_prefix(&letters, "-") &&
                (!text_take_character(&letters, &last) || last < first))
                return "a range of letters is out of order";
            for (uint32_t character = first; character <= last; character++) {
                if (!may_have_value(character))
                    return "only letters and digits can have values";
                if (!crozzle_set_value(puzzle, character, (int64_t)value))
                    return "at most 250 letters can have values";
            }
        }
    }
    return NULL;
}

static void apply_options(struct reading *reading, struct crozzle *puzzle)
{
    const struct options *options = reading->options;
    if (MAX(options->size.height, options->size.width) > MAX_CROZZLE_SIDE)
        PUZZLE_FAIL(reading, "a Crozzle's --size may be up to %" PRId64 " a side",
                    MAX_CROZZLE_SIDE);
    if (options->size.height) {
        puzzle->height = (int64_t)options->size.height;
        puzzle->width = (int64_t)options->size.width;
    }
    if (CROZZLE_OPTION(options, points).given)
        puzzle->points = (int64_t)CROZZLE_OPTION(options, points).value;
    if (CROZZLE_OPTION(options, groups).given)
        puzzle->groups = (int64_t)CROZZLE_OPTION(options, groups).value;
    if (CROZZLE_OPTION(options, goal).given)
        puzzle->goal = (int64_t)CROZZLE_OPTION(options, goal).value;
    const char *fault = CROZZLE_OPTION(options, values)
                            ? crozzle_read_values(puzzle, text_of(CROZZLE_OPTION(options, values)))
                            : NULL;
    if (fault)
        PUZZLE_FAIL(reading, "in --values: %s", fault);
}

struct list_reader {
    struct reading *reading;
    struct crozzle *puzzle;
    ARRAY(uint8_t) letters;
    size_t notes, lower_case, fitting;
    struct entry first_lower_case;
};

static const char *place_of(const struct reading *reading, struct entry entry)
{
    return entry.string ? document_find(&reading->document, entry.string) : entry.text.start;
}

#define NOTE(reader, entry, ...)                                                                   \
    ((reader)->notes++ < MAX_NOTES                                                                 \
         ? reading_warn((reader)->reading, place_of((reader)->reading, entry), __VA_ARGS__)        \
         : (void)0)

/* Returns whether more than its case had to change. */
static bool spell_entry(struct list_reader *reader, struct entry entry)
{
    struct reading *reading = reader->reading;
    struct text rest = text_composed(reading->scope, entry.text), at = rest;
    bool changed = false, lower_case = false;
    reader->letters.count = 0;
    for (uint32_t character; text_take_character(&rest, &character); at = rest) {
        ARRAY_RESERVE(reading->scope, reader->letters, reader->letters.count + MAX_SPELLING);
        uint8_t *letters = reader->letters.items + reader->letters.count;
        int count = spell_character(reader->puzzle, character, letters);
        if (count < 0)
            READING_FAIL(reading,
                         !entry.string && at.end == entry.text.end ? at.start
                                                                   : place_of(reading, entry),
                         "in the Crozzle word \"%.*s\", the character \"%.*s\" has no value%s",
                         TEXT_ARGUMENTS(entry.text), (int)(rest.start - at.start), at.start,
                         may_have_value(character) ? "; --values can give it one" : "");
        reader->letters.count += (size_t)count;
        changed |= !letter_of(reader->puzzle, character);
        lower_case |= count == 1 && reader->puzzle->letters[*letters].character != character;
    }
    if (lower_case && !changed && reader->lower_case++ == 0)
        reader->first_lower_case = entry;
    return changed;
}

static void add_entry(struct list_reader *reader, struct entry entry)
{
    struct crozzle *puzzle = reader->puzzle;
    bool changed = spell_entry(reader, entry);
    size_t length = reader->letters.count;
    scope_tick(reader->reading->scope, 10 * length);
    if (length > MAX_WORD_LENGTH)
        READING_FAIL(reader->reading, place_of(reader->reading, entry),
                     "a word may have at most %d letters", MAX_WORD_LENGTH);
    if (length < 2) {
        NOTE(reader, entry, "\"%.*s\" is left out: a word needs two letters or more",
             TEXT_ARGUMENTS(entry.text));
        return;
    }
    uint32_t known = word_count(puzzle),
             word = interner_add(&puzzle->words, reader->letters.items, length);
    if (changed) {
        struct buffer spelled = {.scope = reader->reading->scope};
        write_word(&spelled, puzzle, word_at(puzzle, word));
        NOTE(reader, entry, "\"%.*s\" is read as %.*s", TEXT_ARGUMENTS(entry.text),
             TEXT_ARGUMENTS(buffer_text(&spelled)));
    }
    if (word < known)
        NOTE(reader, entry, "\"%.*s\" is a duplicate, and counts once", TEXT_ARGUMENTS(entry.text));
    else if (word_fits(puzzle, word))
        reader->fitting++;
    else
        NOTE(reader, entry,
             "\"%.*s\" is too long for the %" PRId64 "x%" PRId64 " grid, and cannot be used",
             TEXT_ARGUMENTS(entry.text), puzzle->height, puzzle->width);
}

struct crozzle *crozzle_finish(struct reading *reading, struct crozzle *puzzle, entry_array entries)
{
    apply_options(reading, puzzle);
    struct list_reader reader = {reading, puzzle};
    for (size_t i = 0; i < entries.count; i++)
        add_entry(&reader, entries.items[i]);
    if (reader.notes > MAX_NOTES)
        reading_warn(reading, reading->start, "and %zu more notes like these",
                     reader.notes - MAX_NOTES);
    if (reader.lower_case)
        reading_warn(reading, place_of(reading, reader.first_lower_case),
                     "%zu word%s put in upper case", reader.lower_case,
                     reader.lower_case == 1 ? " is" : "s are");
    if (word_count(puzzle) == 0)
        PUZZLE_FAIL(reading, "the word list is empty");
    if (reader.fitting == 0)
        PUZZLE_FAIL(reading, "every word is too long for the %" PRId64 "x%" PRId64 " grid",
                    puzzle->height, puzzle->width);
    return puzzle;
}
