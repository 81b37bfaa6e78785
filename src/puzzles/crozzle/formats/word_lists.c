#include "puzzles/crozzle/formats/word_lists.h"

#include <string.h>

#include "io/csv.h"

enum { MOST_WORDS_IN_ENTRY = 3, USUAL_WIDTH = 15, FEW_LETTERS = 3 };

static const char FIELD_SEPARATORS[] = ",;\t:|";
static const char WORD_HEADINGS[] = "word words answer answers entry entries term solution";
static const char OTHER_HEADINGS[] =
    "hint hints clue clues definition definitions description meaning "
    "question score scores frequency count rank category";

/* Unlike the rows of a table, the lines of a title have one field each. */
static bool could_be_title(text_array lines, char separator)
{
    struct text field;
    for (size_t i = 0; i < lines.count; i++) {
        size_t filled = 0;
        for (struct text rest = lines.items[i]; csv_take_field(&rest, separator, &field);)
            filled += !text_is_empty(field);
        if (filled > 1)
            return false;
    }
    return true;
}

bool word_table_open(struct word_table *table, text_array above, struct text line, struct text rest)
{
    struct text below, field;
    if (above.count > MAX_TITLE_LINES || !text_take_content_line(&rest, &below))
        return false;
    for (const char *separator = FIELD_SEPARATORS; *separator; separator++) {
        size_t column = SIZE_MAX, count = 0, known = 0;
        for (struct text fields = line; csv_take_field(&fields, *separator, &field); count++) {
            column = column == SIZE_MAX && text_is_among(field, WORD_HEADINGS) ? count : column;
            known += text_is_among(field, OTHER_HEADINGS);
        }
        /* Among many other words, "word" and "clue" are rather two entries of a plain list. */
        if (column != SIZE_MAX && count > 1 && count <= 2 * (known + 2) &&
            (known || has_score(below)) && text_contains(below, *separator) &&
            could_be_title(above, *separator)) {
            *table = (struct word_table){*separator, column, {below.start, rest.end}};
            return true;
        }
    }
    return false;
}

entry_array word_table_entries(struct scope *scope, struct word_table table)
{
    entry_array entries = {0};
    for (struct text row, field; csv_take_record(&table.rows, table.separator, &row);) {
        size_t taken = 0;
        if (text_starts_comment(text_trim(row)))
            continue;
        while (taken <= table.column && csv_take_field(&row, table.separator, &field))
            taken++;
        if (taken > table.column && !text_is_empty(field))
            ARRAY_PUSH(scope, entries, (struct entry){field});
    }
    return entries;
}

static bool is_number(struct text field)
{
    text_take_prefix(&field, "-");
    return text_to_decimal(field) >= 0;
}

/* The word of a line that has a score, or an empty text. */
static struct text scored_word(struct text line)
{
    for (const char *separator = ",;\t:| "; *separator; separator++) {
        struct text rest = line, word, score;
        if (csv_take_field(&rest, *separator, &word) && csv_take_field(&rest, *separator, &score) &&
            is_number(score) && !is_number(word) && (*separator != ' ' || !rest.start))
            return word;
    }
    return text_of("");
}

bool has_score(struct text line)
{
    return !text_is_empty(scored_word(line));
}

static entry_array split_entries(struct scope *scope, text_array lines, bool digits_are_letters)
{
    size_t scored = 0;
    bool has_separator = false;
    for (size_t i = 0; i < lines.count; i++) {
        scored += !digits_are_letters && has_score(lines.items[i]);
        has_separator |= text_contains(lines.items[i], ',') || text_contains(lines.items[i], ';');
    }
    const char *separators = lines.count == 1 && !has_separator ? " \t\"" : ",;\t\"";
    entry_array entries = {0};
    for (size_t i = 0; i < lines.count; i++) {
        struct text line = lines.items[i];
        if (scored * 2 >= lines.count && scored && has_score(line))
            ARRAY_PUSH(scope, entries, (struct entry){scored_word(line)});
        else
            for (struct text entry; text_take_token(&line, separators, &entry);)
                if (!text_is_empty(text_trim(entry)))
                    ARRAY_PUSH(scope, entries, (struct entry){text_trim(entry)});
    }
    return entries;
}

/* One word, a separator, and a phrase. */
static bool seems_to_have_clue(struct text line)
{
    struct text word, clue;
    return text_take_token(&line, ",;\t\"", &word) && !text_contains(text_trim(word), ' ') &&
           text_take_token(&line, ",;\t\"", &clue) && text_contains(text_trim(clue), ' ');
}

entry_array listed_entries(struct reading *reading, text_array lines, bool digits_are_letters)
{
    size_t clues = 0;
    for (size_t i = 0; i < lines.count; i++)
        clues += seems_to_have_clue(lines.items[i]) && !has_score(lines.items[i]);
    if (clues > 1 && clues * 2 > lines.count)
        reading_warn(
            reading, lines.items[0].start,
            "these look like words with clues, but the clues are taken as words too; to drop "
            "them, put a header such as \"word,clue\" above the list");
    return split_entries(reading->scope, lines, digits_are_letters);
}

static bool looks_like_word(struct text entry, bool digits_are_letters, bool any_length)
{
    size_t letters = 0, spaces = 0;
    for (uint32_t character; text_take_character(&entry, &character);) {
        if (is_letter(character) || (digits_are_letters && is_digit(character)))
            letters++;
        else if (character < 0x80 && !strchr(" -'", (int)character))
            return false;
        spaces += character == ' ';
    }
    return letters && (any_length || spaces < MOST_WORDS_IN_ENTRY || letters <= USUAL_WIDTH);
}

bool are_mostly_words(struct scope *scope, text_array lines, bool digits_are_letters,
                      bool any_length)
{
    entry_array entries = split_entries(scope, lines, digits_are_letters);
    size_t words = 0, letters = 0;
    for (size_t i = 0; i < entries.count; i++)
        letters += text_size(entries.items[i].text) == 1;
    if (letters > FEW_LETTERS && letters * 2 > entries.count)
        return false;
    for (size_t i = 0; i < entries.count; i++)
        words += looks_like_word(entries.items[i].text, digits_are_letters, any_length);
    size_t others = entries.count - words;
    return words > (others > 1 ? 3 * others : 0) && words >= others;
}
