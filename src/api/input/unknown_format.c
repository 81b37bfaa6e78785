/* Each course and tool has its own way to list cars or clues. None is common enough for a reader,
 * and to guess at its columns would give confident wrong answers. So these tests only choose a
 * message, and look at the first lines only. */
#include "api/input/input.h"

#include <string.h>

#include "api/registry.h"

enum { SAMPLE_LINES = 40, SAMPLE_BYTES = 400, LETTERS_A_SLIP = 5, LONGEST_NAME = 24 };

#define WRITE_A_PICTURE                                                                            \
    "write the board as rows such as \"..AAB.\", with a letter for each car, A for the target "    \
    "and . for an empty cell"
#define WRITE_CARS                                                                                 \
    WRITE_A_PICTURE "; or write the lines \"rush-hour\" and \"size: 6x6\", and then each car as "  \
                    "\"car: A 3 1 2 h\" (name, row and column from 1, length, h or v)"
#define WRITE_ITS_TYPE                                                                             \
    "a puzzle's file starts with a line that names its type, or is JSON with a member \"type\"; "  \
    "gadgetry --help lists the types and the other formats"

static const char FIELD_SEPARATORS[] = " \t,;:()[]\"'";

struct fields {
    size_t count, numbers, letters, directions; /* `letters` counts words of letters alone */
    bool has_negative, ends_with_zero;
};

static bool consists_of(struct text text, const char *characters)
{
    text_skip(&text, characters);
    return text_is_empty(text);
}

static size_t count_of(struct text text, const char *characters)
{
    size_t count = 0;
    for (const char *at = text.start; at < text.end; at++)
        count += strchr(characters, *at) != NULL;
    return count;
}

static size_t count_letters(struct text text)
{
    size_t count = 0;
    for (uint32_t character; text_take_character(&text, &character);)
        count += is_letter(character);
    return count;
}

static struct fields fields_of(struct text line)
{
    struct fields fields = {0};
    uint64_t number;
    for (struct text word; text_take_token(&line, FIELD_SEPARATORS, &word); fields.count++) {
        bool is_negative = text_take_prefix(&word, "-"), is_number = text_to_number(word, &number);
        fields.numbers += is_number;
        fields.has_negative |= is_negative && is_number;
        fields.ends_with_zero = is_number && number == 0;
        fields.letters +=
            count_letters(word) > 0 && count_letters(word) + 1 >= text_character_count(word);
        fields.directions += text_is_among(word, "h v horizontal vertical horiz vert true false");
    }
    return fields;
}

static bool starts_with_any(struct text line, const char *starts)
{
    for (struct text rest = text_of(starts), start; text_take_token(&rest, "|", &start);)
        if (text_size(line) >= text_size(start) &&
            strncasecmp(line.start, start.start, text_size(start)) == 0)
            return true;
    return false;
}

/* ---- Tests of one line ---- */

static bool is_clause(struct text line)
{
    struct fields fields = fields_of(line);
    return fields.count > 1 && fields.numbers == fields.count && fields.ends_with_zero &&
           !text_find(line, " 0 ") && *line.start != '0' && !text_contains(line, ',');
}

static bool is_car(struct text line)
{
    struct fields fields = fields_of(line);
    return fields.count >= 4 && fields.count <= 7 && !fields.has_negative &&
           !text_contains(line, '.') &&
           fields.numbers + fields.directions >= (fields.directions ? 3 : 4) && fields.numbers <= 5;
}

static bool is_moves(struct text line)
{
    size_t moves = 0, words = 0;
    for (struct text word; text_take_token(&line, " \t,;.", &word); words++)
        moves += text_size(word) >= 3 && text_size(word) <= 5 &&
                 is_ascii_letter((unsigned char)*word.start) &&
                 is_digit((unsigned char)word.end[-1]) && strchr("+-UDLR", word.end[-2]);
    return moves * 2 > words;
}

/* Digits, or signs that no picture of ours has, in cells or in a frame. */
static bool is_foreign_row(struct text line)
{
    bool is_framed = strchr("|+", *line.start) && !is_prose(line) && !count_of(line, "()[]?\\&");
    size_t cells = text_size(line) - count_of(line, " \t,"), words = fields_of(line).count;
    return is_framed ||
           (cells >= 4 && cells <= 9 && (words == 1 || words == cells) &&
            !count_of(line, "()[]?\\&|+") && count_of(line, "0123456789_-") * 3 >= cells);
}

static bool is_regex(struct text line)
{
    return count_of(line, " ") * 8 <= text_size(line) && !count_of(line, "&~=;\"") &&
           !consists_of(line, "+-|") &&
           (count_of(line, "[*+?|(") || (count_of(line, ".\\") && text_size(line) < 3));
}

static bool is_word_and_sentence(struct text line)
{
    struct text word;
    return text_take_token(&line, " \t,:", &word) &&
           count_letters(word) == text_character_count(word) && text_size(word) > 2 &&
           !is_capitalised(word) && text_contains(text_trim(line), ' ') &&
           (text_skip(&line, " \t,:-\""), *line.start >= 'A' && *line.start <= 'Z');
}

static bool is_sentences(struct text line)
{
    struct fields fields = fields_of(line);
    return fields.count > 3 && fields.letters * 4 >= fields.count * 3;
}

static bool is_numbers(struct text line)
{
    return count_of(line, "0123456789") && consists_of(line, "0123456789.-+eE \t,;");
}

static bool is_code(struct text line)
{
    return count_of(line, "=;{}:");
}

/* ---- Tests of all the lines ---- */

/* In a Rush Hour board each letter has its like beside it, and in a grid of words few do. */
static bool is_grid_of_words(const struct text *lines, size_t count)
{
    size_t letters = 0, paired = 0, blanks = 0;
    for (size_t row = 0; row < count; row++) {
        for (size_t i = 0; i < text_size(lines[row]); i++) {
            const char *at = lines[row].start + i;
            blanks += strchr(".#_-*", *at) != NULL;
            if (!is_ascii_letter((unsigned char)*at) && !strchr(".#_-* ,", *at))
                return false;
            letters += is_ascii_letter((unsigned char)*at);
            paired += is_ascii_letter((unsigned char)*at) &&
                      (*at == at[1] ||
                       (i + 2 < text_size(lines[row]) && strchr(" ,", at[1]) && *at == at[2]) ||
                       (row + 1 < count && i < text_size(lines[row + 1]) &&
                        *at == lines[row + 1].start[i]));
        }
        if (text_size(lines[row]) != text_size(lines[0]))
            return false;
    }
    return count > 1 && blanks && letters > 3 && paired * 4 < letters;
}

/* In order. A likeness holds if one line has one of the `starts`, or if most lines pass `test`. */
static const struct likeness {
    const char *starts;
    bool (*test)(struct text line);
    bool is_faint;
    const char *words;
} LIKENESSES[] = {
    {"(define", .words = "a planning problem in PDDL; if it is Rush Hour, " WRITE_A_PICTURE},
    {"(set-logic|(declare-|(assert",
     .words = "SMT-LIB; write a Boolean formula as \"(a | b) & !c\", or in DIMACS"},
    {"p wcnf|p dnf|p sat|p knf|p inccnf|p cnf+",
     .words = "a dialect of DIMACS; only \"p cnf VARIABLES CLAUSES\" with plain clauses is read"},
    {"<?xml|<!doctype|<html|<svg", .words = "XML or HTML; " WRITE_ITS_TYPE},
    {"configuration_file|wordlist_file|file-dependencies|row=|column=|horizontal,|vertical,",
     .words = "an entry for the Crozzle course at Deakin University; give its words as the puzzle, "
              "one a line "
              "with --size, and its grid as the solution, in lines such as \"MAPLE 5 2 across\" "
              "(row, column)"},
    {"rows:|columns:|every row:",
     .words = "a regex crossword without its first line; put \"regex-crossword\" above it"},
    {"solved|unsolvable|s satisfiable|s unsatisfiable|s cnf", .is_faint = true,
     .words = "a solver's answer; the puzzle comes first, as in: verify PUZZLE SOLUTION"},
    {"car,move", is_moves,
     .words = "Rush Hour moves without their board; that comes first, as in: verify BOARD MOVES"},
    {.test = is_clause,
     .words =
         "DIMACS clauses without their header; put a line \"p cnf VARIABLES CLAUSES\" above them"},
    {.test = is_car, .words = "a list of Rush Hour cars; " WRITE_CARS},
    {.test = is_foreign_row,
     .words = "a Rush Hour board in digits or in a frame; with no frame, " WRITE_A_PICTURE},
    {.test = is_regex,
     .words = "a bare list of regex crossword clues; write the line \"regex-crossword\", then "
              "\"rows:\" and \"columns:\", "
              "each with its clues below it, one a line between slashes, such as /A+B/"},
    {.test = is_word_and_sentence,
     .is_faint = true,
     .words = "words with their clues; for a Crozzle, put a comma after each word and the line "
              "\"word,clue\" above them, or "
              "list the words alone"},
    {.test = is_sentences, .is_faint = true, .words = "prose; " WRITE_ITS_TYPE},
    {.test = is_numbers, .is_faint = true, .words = "a table of numbers; " WRITE_ITS_TYPE},
    {.test = is_code, .is_faint = true, .words = "a program or its settings; " WRITE_ITS_TYPE},
};

static bool is_like(const struct likeness *likeness, const struct text *lines, size_t count)
{
    size_t passed = 0;
    for (size_t i = 0; i < count; i++) {
        if (likeness->starts && starts_with_any(lines[i], likeness->starts))
            return true;
        passed += likeness->test && likeness->test(lines[i]);
    }
    return passed > count / 2 && (likeness->test != is_regex || passed > 1);
}

/* The least number of letters to add, drop or change: Levenshtein's distance. */
static size_t slips_between(struct text text, const char *name)
{
    size_t row[LONGEST_NAME + 1], length = MIN(strlen(name), LONGEST_NAME);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (const char *at = text.start; at < text.end; at++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t changed =
                diagonal + !text_is_name((struct text){at, at + 1}, (char[]){name[j - 1], '\0'});
            diagonal = row[j];
            row[j] = MIN(changed, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const struct puzzle_type *type_misspelled(struct text line)
{
    for (size_t i = 0; PUZZLE_TYPES[i] && text_size(line) <= LONGEST_NAME; i++) {
        const char *name = PUZZLE_TYPES[i]->description.name;
        if (!PUZZLE_TYPES[i]->telling_keys &&
            slips_between(line, name) * LETTERS_A_SLIP <= strlen(name) + 1)
            return PUZZLE_TYPES[i];
    }
    return NULL;
}

const char *resemblance_of_text(const struct reading *file, bool surely)
{
    struct text lines[SAMPLE_LINES], rest = file->text;
    size_t count = 0;
    for (; count < SAMPLE_LINES && text_take_content_line(&rest, &lines[count]); count++)
        lines[count].end = lines[count].start + MIN(text_size(lines[count]), SAMPLE_BYTES);
    const struct puzzle_type *meant = count ? type_misspelled(lines[0]) : NULL;
    if (meant)
        return scope_print(file->scope,
                           "one of ours with a slip in its first line, \"%.*s\"; write \"%s\"",
                           TEXT_ARGUMENTS(lines[0]), meant->description.name);
    size_t titles = count && (is_prose(lines[0]) || is_result_heading(lines[0]));
    if (is_grid_of_words(lines + titles, count - titles))
        return "a Crozzle grid without its words; the list of words is the puzzle, as in: verify "
               "WORDS GRID";
    for (size_t i = 0; i < COUNT_OF(LIKENESSES); i++)
        if (!(surely && LIKENESSES[i].is_faint) && is_like(&LIKENESSES[i], lines, count))
            return LIKENESSES[i].words;
    return NULL;
}

const char *resemblance_of_json(struct scope *scope, struct text value,
                                const struct puzzle_type *meant)
{
    if (json_has_any_member(value, "orientation length horizontal vertical vehicles"))
        return "a list of Rush Hour cars; " WRITE_CARS;
    if (json_has_any_member(value, "solution status"))
        return "a result; the puzzle comes first, as in: verify PUZZLE SOLUTION";
    if (meant)
        return scope_print(scope,
                           "JSON in which the member \"type\" is missing; add \"type\":\"%s\", or "
                           "whichever is right",
                           meant->description.name);
    return "JSON of another kind; a puzzle must be a JSON object, and the member \"type\" is "
           "missing (gadgetry --help lists the types)";
}

void fail_as_unknown(const struct reading *file, const char *resemblance)
{
    PUZZLE_FAIL(file, "the file is in no known format%s%s", resemblance ? ": it looks like " : "; ",
                resemblance ? resemblance : WRITE_ITS_TYPE);
}
