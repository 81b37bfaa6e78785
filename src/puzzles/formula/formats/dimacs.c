/* DIMACS and QDIMACS. Our labels travel in comments that start "c gadgetry". */
#include <inttypes.h>

#include "base/containers/sorted_set.h"
#include "puzzles/formula/formats/formats.h"

static const char SEPARATORS[] = " \t,;";

struct dimacs_reader {
    struct reading *reading;
    struct text text;
    struct formula *formula;
    struct interner bound;
    const char *header, *open_clause;
    uint64_t stated_variables, stated_clauses;
    literal_array clause;
    struct text quantifier; /* the e or a of a list that has not come to its 0 */
    bool ends_lists_at_line_end, has_run_on_list, has_told_of_weights;
    text_array projections;
};

static bool is_header(struct text line)
{
    struct text word;
    return text_take_token(&line, SEPARATORS, &word) && text_is_name(word, "p") &&
           text_take_token(&line, SEPARATORS, &word) && text_is_name(word, "cnf");
}

static bool is_comment(struct text line)
{
    return *line.start == 'c' || *line.start == 'C';
}

static bool is_quantifier(struct text word)
{
    return text_is_name(word, "e") || text_is_name(word, "a");
}

bool is_dimacs(struct text text)
{
    int titles = 0;
    for (struct text line; titles <= MAX_TITLE_LINES && text_take_content_line(&text, &line);) {
        if (is_header(line))
            return true;
        titles += !is_comment(line);
    }
    return false;
}

/* A QBF whose variables are all free has nothing else to tell it from a CNF. */
static const char QBF_MARK[] = "c gadgetry type: qbf";

static bool is_quantified(struct text text)
{
    struct text line, word;
    while (text_take_content_line(&text, &line) && !is_header(line))
        if (text_is_name(line, QBF_MARK))
            return true;
    while (text_take_content_line(&text, &line))
        if (!is_comment(line))
            return text_take_token(&line, SEPARATORS, &word) && is_quantifier(word);
    return false;
}

static void read_header(struct dimacs_reader *reader, struct text line)
{
    struct text words[5];
    size_t count = 0;
    if (reader->header)
        READING_FAIL(reader->reading, line.start,
                     "a second \"p cnf\" line; a file holds one formula");
    reader->header = line.start;
    while (count < COUNT_OF(words) && text_take_token(&line, SEPARATORS, &words[count]))
        count++;
    if (count != 4 || !text_to_number(words[2], &reader->stated_variables) ||
        !text_to_number(words[3], &reader->stated_clauses))
        READING_FAIL(reader->reading, reader->header,
                     "the header must be \"p cnf\", the number of variables, and that of clauses");
    if (reader->stated_variables > MAX_FORMULA_VARIABLES)
        READING_FAIL(reader->reading, words[2].start, "the limit is %d variables",
                     MAX_FORMULA_VARIABLES);
    reader->formula->shown = (int)reader->stated_variables;
}

static int read_literal(struct dimacs_reader *reader, struct text word)
{
    struct text digits = word;
    bool negative = text_take_prefix(&digits, "-") || text_take_prefix(&digits, "−");
    uint64_t variable;
    if (!negative)
        text_take_prefix(&digits, "+");
    if (!text_to_number(digits, &variable))
        READING_FAIL(reader->reading, word.start,
                     "expected a literal such as 3 or -3, not \"%.*s\"", TEXT_ARGUMENTS(word));
    if (variable > MAX_FORMULA_VARIABLES)
        READING_FAIL(reader->reading, word.start, "the limit is %d variables",
                     MAX_FORMULA_VARIABLES);
    if (variable > reader->stated_variables && reader->header &&
        (uint64_t)reader->formula->shown == reader->stated_variables)
        reading_warn(reader->reading, word.start,
                     "variable %" PRIu64 " is past the %" PRIu64 " that the header states",
                     variable, reader->stated_variables);
    reader->formula->shown = MAX(reader->formula->shown, (int)variable);
    return negative ? -(int)variable : (int)variable;
}

static void read_bound(struct dimacs_reader *reader, struct text word)
{
    int variable = read_literal(reader, word);
    if (variable < 0)
        READING_FAIL(reader->reading, word.start,
                     "a quantifier binds variables, not negative literals");
    if (variable == 0)
        reader->quantifier.start = NULL;
    else if (!formula_bind(reader->formula, &reader->bound, variable,
                           text_is_name(reader->quantifier, "a")))
        READING_FAIL(reader->reading, word.start, "the variable %d is quantified twice", variable);
}

static void end_clause(struct dimacs_reader *reader)
{
    cnf_add_clause(&reader->formula->cnf, reader->clause.items, reader->clause.count);
    reader->clause.count = 0;
    reader->open_clause = NULL;
}

/* A quantifier's list, like a clause, ends at its 0 and not at the end of its line. */
static void read_numbers(struct dimacs_reader *reader, struct text line)
{
    const char *start = line.start;
    for (struct text word; text_take_token(&line, SEPARATORS, &word) && !text_is_name(word, "c");) {
        if (word.start == start && *start == 'x') {
            READING_FAIL(
                reader->reading, start,
                "the file is in no known format: it looks like DIMACS with XOR lines; write each "
                "as plain clauses, or type the whole formula, as in \"(x1 | !x3) & (x1 xor x2)\"");
        } else if (is_quantifier(word)) {
            if (reader->formula->cnf.clause_count || reader->open_clause)
                READING_FAIL(reader->reading, word.start,
                             "quantifiers must come before the clauses");
            reader->quantifier = word;
        } else if (reader->quantifier.start) {
            reader->has_run_on_list |= reader->quantifier.start < start;
            read_bound(reader, word);
        } else {
            int literal = read_literal(reader, word);
            reader->open_clause = reader->open_clause ? reader->open_clause : word.start;
            if (literal)
                ARRAY_PUSH(reader->reading->scope, reader->clause, literal);
            else
                end_clause(reader);
        }
    }
    if (reader->ends_lists_at_line_end)
        reader->quantifier.start = NULL;
}

/* Comments that change what is counted. */
static void read_comment(struct dimacs_reader *reader, struct text line)
{
    struct text word, list;
    uint64_t number;
    text_take_word(&line, &word);
    bool is_p =
        text_take_word(&line, &word) && text_is_name(word, "p") && text_take_word(&line, &word);
    if (is_p && text_is_name(word, "weight") && !reader->has_told_of_weights) {
        reading_warn(reader->reading, word.start,
                     "weights are passed over: every model counts as one");
        reader->has_told_of_weights = true;
    }
    if (!text_is_name(word, is_p ? "show" : "ind") || text_is_empty(list = line))
        return;
    while (text_take_token(&line, SEPARATORS, &word))
        if (!text_to_number(word, &number))
            return;
    ARRAY_PUSH(reader->reading->scope, reader->projections, list);
}

/* After the header, wherever they stood. */
static void read_projections(struct dimacs_reader *reader)
{
    struct formula *formula = reader->formula;
    formula->is_projected = reader->projections.count && !reader->reading->is_game;
    for (size_t i = 0; formula->is_projected && i < reader->projections.count; i++)
        for (struct text rest = reader->projections.items[i], word;
             text_take_token(&rest, SEPARATORS, &word);)
            if (read_literal(reader, word))
                ARRAY_PUSH(reader->reading->scope, formula->projection,
                           (uint32_t)read_literal(reader, word));
    sorted_make(&formula->projection);
}

/* With too few clauses the answer would be that of another formula. */
static void check_count(struct dimacs_reader *reader)
{
    size_t count = reader->formula->cnf.clause_count;
    if (reader->open_clause && count + 1 != reader->stated_clauses)
        READING_FAIL(reader->reading, reader->open_clause, "this clause does not end with 0");
    if (reader->open_clause) {
        reading_warn(reader->reading, reader->open_clause,
                     "the last clause does not end with 0; if the file is cut short, the answer is "
                     "that of another formula");
        end_clause(reader);
        count++;
    }
    if (reader->header && count < reader->stated_clauses)
        READING_FAIL(reader->reading, reader->header,
                     "the header states %" PRIu64
                     " clauses, but there %s only %zu; is the file cut "
                     "short, or a 0 missing?",
                     reader->stated_clauses, count == 1 ? "is" : "are", count);
    if (reader->header && count > reader->stated_clauses)
        reading_warn(reader->reading, reader->header,
                     "the header states %" PRIu64 " clause%s, but there are %zu",
                     reader->stated_clauses, plural(reader->stated_clauses), count);
}

static void read_lines(struct scope *scope, void *argument)
{
    struct dimacs_reader *reader = argument;
    struct reading *reading = reader->reading;
    *reader =
        (struct dimacs_reader){reading, reader->text, formula_new(scope), .bound.scope = scope,
                               .ends_lists_at_line_end = reader->has_run_on_list};
    bool has_header = is_dimacs(reader->text);
    for (struct text rest = reader->text, line, key, value;
         text_take_content_line(&rest, &line) && *line.start != '%' && *line.start != '\x1A';) {
        if (text_take_prefix(&line, "c gadgetry ")) {
            if (text_split_setting(line, &key, &value))
                reading_take_label(reading, key, value);
        } else if (is_header(line)) {
            read_header(reader, line);
        } else if (is_comment(line)) {
            read_comment(reader, line);
        } else if (reader->header) {
            read_numbers(reader, line);
        } else if (!has_header || (is_digit((unsigned char)line.end[-1]) &&
                                   (is_digit((unsigned char)*line.start) || *line.start == '-'))) {
            READING_FAIL(reading, line.start, "a line \"p cnf VARIABLES CLAUSES\" must come first");
        }
    }
    if (!reader->header)
        PUZZLE_FAIL(reading, "the file holds no formula: it has no \"p cnf\" line");
    check_count(reader);
    read_projections(reader);
    reader->formula->cnf.variable_count = reader->formula->shown;
}

/* Some people leave the 0 off every quantifier's line. Their first clause then seems to continue
 * the last list, so a file that fails in that way is read again. */
struct formula *dimacs_read(struct reading *reading, struct text text)
{
    struct dimacs_reader reader = {reading, text};
    struct reading before = *reading;
    size_t said = reading->messages ? reading->messages->bytes.count : 0;
    if (scope_try_input(reading->scope, read_lines, &reader))
        return reader.formula;
    struct failure failure = reading->scope->task->failure;
    const char *list = reader.quantifier.start;
    if (reader.has_run_on_list && reading->messages)
        buffer_truncate(reading->messages, said);
    *reading = before;
    if (!reader.has_run_on_list || !scope_try_input(reading->scope, read_lines, &reader)) {
        reading->scope->task->failure = failure;
        scope_rethrow(reading->scope);
    }
    reading_warn(reading, list ? list : reader.header,
                 "a quantifier's list has no 0, and is taken to end with its line");
    return reader.formula;
}

static void write_numbers(struct buffer *out, const int *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        scope_tick(out->scope, 10);
        buffer_add_number(out, numbers[i]);
        buffer_add_string(out, numbers[i] ? " " : "\n");
    }
}

void dimacs_write(struct buffer *out, const struct formula *formula, bool quantified)
{
    for (int variable = 1; (uint32_t)variable <= interner_count(&formula->names); variable++) {
        buffer_print(out, "c %d is ", variable);
        write_variable(out, formula, variable);
        buffer_add_string(out, "\n");
    }
    if (formula->is_projected) {
        buffer_add_string(out, "c p show ");
        write_numbers(out, (const int *)formula->projection.items, formula->projection.count);
        buffer_add_string(out, "0\n");
    }
    buffer_print(out, "p cnf %d %zu\n", formula->cnf.variable_count, formula->cnf.clause_count);
    literal_array prefix = quantified ? written_prefix(out->scope, formula) : (literal_array){0};
    for (size_t i = 0; i < prefix.count; i++) {
        bool universal = prefix.items[i] < 0;
        if (i == 0 || universal != (prefix.items[i - 1] < 0))
            buffer_print(out, "%s%c", i ? " 0\n" : "", universal ? 'a' : 'e');
        buffer_print(out, " %d%s", literal_variable(prefix.items[i]),
                     i + 1 == prefix.count ? " 0\n" : "");
    }
    write_numbers(out, formula->cnf.literals.items, formula->cnf.literals.count);
}

static void *read_file(struct reading *reading)
{
    return formula_finish(reading, dimacs_read(reading, reading->text));
}

static void write_file(const struct writing *writing)
{
    const struct choices *choices = writing->puzzle;
    write_labels(writing->out, writing->reading, "c gadgetry ");
    if (writing->reading->is_game && written_prefix(writing->scope, choices->formula).count == 0)
        buffer_print(writing->out, "%s\n", QBF_MARK);
    dimacs_write(writing->out, choices->formula, writing->reading->is_game);
}

static bool claims_dimacs(const struct reading *file)
{
    return is_dimacs(file->text);
}

static bool claims_qdimacs(const struct reading *file)
{
    return is_dimacs(file->text) && is_quantified(file->text);
}

const struct format DIMACS = {.name = "dimacs",
                              .holds_one = true,
                              .extension = ".cnf",
                              .claims_text = claims_dimacs,
                              .read = read_file,
                              .write = write_file};
const struct format QDIMACS = {.name = "qdimacs",
                               .holds_one = true,
                               .extension = ".qdimacs",
                               .claims_text = claims_qdimacs,
                               .read = read_file,
                               .write = write_file};
