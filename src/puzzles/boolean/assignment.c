#include "puzzles/boolean/assignment.h"

#include <string.h>

static const char SEPARATORS[] = " \t,;\"'[](){}";
static const char WORD_ENDS[] = " \t,;\"'[](){}=:";

static bool read_truth(const struct choices *choices, struct text word, enum truth *truth)
{
    *truth = IS_UNSET;
    for (int value = 0; value < 2; value++)
        if (text_is_name(word, choices->style->words[value]) ||
            text_is_among(word, choices->style->aliases[value]))
            *truth = value ? IS_TRUE : IS_FALSE;
    return *truth != IS_UNSET || text_is_among(word, "? _ . null clear");
}

/* -1 if the word is no variable at all, and INT_MAX if it is one that the formula lacks. */
static int variable_of(const struct formula *formula, struct text word)
{
    uint32_t index = interner_find(&formula->names, word.start, text_size(word));
    uint64_t number;
    if (index != NO_ID)
        return (int)index + 1;
    if (interner_count(&formula->names) == 0 && text_size(word) > 1)
        text_take_prefix(&word, "x");
    if (text_to_number(word, &number))
        return number <= (uint64_t)formula->cnf.variable_count ? (int)number : INT_MAX;
    return -1;
}

bool has_more_choices(struct text *rest)
{
    text_skip(rest, SEPARATORS);
    return !text_is_empty(text_trim(*rest));
}

static bool take_negation(struct text *word)
{
    return text_take_prefix(word, "-") || text_take_prefix(word, "!") ||
           text_take_prefix(word, "~") || text_take_prefix(word, "¬") ||
           text_take_prefix(word, "−") || text_take_prefix(word, "–");
}

/* "a = true", or for a card also "flip 3". The first word has been taken. */
static bool take_pair(const struct choices *choices, struct text *rest, struct text *name,
                      struct text *value)
{
    struct text after = *rest, first = *name;
    enum truth truth;
    has_more_choices(&after);
    if (text_take_prefix(&after, "=") || text_take_prefix(&after, ":")) {
        text_take_token(&after, WORD_ENDS, value);
    } else if (text_take_token(&after, WORD_ENDS, value) &&
               variable_of(choices->formula, first) < 0 && read_truth(choices, first, &truth) &&
               variable_of(choices->formula, *value) > 0 &&
               (text_is_name(first, "clear") || !choices->style->has_literals) &&
               !text_contains((struct text){value->end, MIN(value->end + 2, after.end)}, '=')) {
        *name = *value;
        *value = first;
    } else if (text_is_empty(*value) || variable_of(choices->formula, first) <= 0 ||
               variable_of(choices->formula, *value) >= 0 || !read_truth(choices, *value, &truth) ||
               truth == IS_UNSET) {
        return false;
    }
    *rest = after;
    return true;
}

const char *take_choice(struct scope *scope, const struct choices *choices, struct text *rest,
                        int next, struct choice *choice)
{
    const struct choice_style *style = choices->style;
    struct text name, value;
    text_take_token(rest, WORD_ENDS, &name);
    *choice = (struct choice){.is_unreadable = true};
    if (take_pair(choices, rest, &name, &value)) {
        if (!read_truth(choices, value, &choice->truth))
            return scope_print(scope, "expected %s or %s, not \"%.*s\"", style->words[1],
                               style->words[0], TEXT_ARGUMENTS(value));
        choice->variable = variable_of(choices->formula, name);
    } else if ((!style->has_literals || variable_of(choices->formula, name) < 0) &&
               read_truth(choices, name, &choice->truth)) {
        choice->is_unreadable = false;
        choice->variable = next;
        if (next <= choices->formula->shown)
            return NULL;
        return scope_print(scope, "there are only %d %s%s", choices->formula->shown, style->noun,
                           plural((uint64_t)choices->formula->shown));
    } else if (style->has_literals) {
        choice->truth = take_negation(&name) ? IS_FALSE : IS_TRUE;
        text_take_prefix(&name, "+");
        choice->variable = variable_of(choices->formula, name);
    } else {
        return scope_print(scope, "expected %s or %s, not \"%.*s\"", style->words[1],
                           style->words[0], TEXT_ARGUMENTS(name));
    }
    choice->is_unreadable = choice->variable < 0;
    if (choice->variable < 0 || choice->variable == INT_MAX)
        return scope_print(scope, "there is no %s \"%.*s\"", style->noun, TEXT_ARGUMENTS(name));
    return NULL;
}

/* ---- Whole assignments ---- */

struct values_reader {
    struct scope *scope;
    const struct choices *choices;
    given_array given;
    int next;
};

static void begin_values(struct values_reader *reader)
{
    ARRAY_PUSH(reader->scope, reader->given,
               (struct given_values){values_new(reader->scope, reader->choices)});
    reader->next = 1;
}

/* Returns what is unreadable, with `words` at its start; or null. */
static const char *read_words(struct values_reader *reader, struct text *words)
{
    struct given_values *given = &ARRAY_LAST(reader->given);
    for (struct text rest = *words; has_more_choices(&rest);) {
        struct choice choice;
        *words = rest;
        scope_tick(reader->scope, 50);
        const char *fault =
            take_choice(reader->scope, reader->choices, &rest, reader->next++, &choice);
        if (fault && choice.is_unreadable)
            return fault;
        enum fault_code code = fault ? FAULT_UNKNOWN_SYMBOL : FAULT_CONFLICT;
        if (!fault && choice.variable && given->values[choice.variable] * choice.truth < 0) {
            struct buffer out = {.scope = reader->scope};
            reader->choices->style->write_name(&out, reader->choices, choice.variable);
            fault = scope_print(reader->scope, "%s is given both values", buffer_string(&out));
            ARRAY_PUSH(reader->scope, given->contradicted, choice.variable);
        }
        if (!fault && choice.variable && choice.variable <= reader->choices->formula->shown)
            given->values[choice.variable] = (int8_t)choice.truth;
        if (!given->fault.message)
            given->fault = (struct fault){code, fault};
    }
    return NULL;
}

static void read_json_entry(struct values_reader *reader, const struct document *document,
                            const char *name, const json_t *entry)
{
    struct buffer word = {.scope = reader->scope};
    if (name)
        buffer_print(&word, "%s=", name);
    if (json_is_null(entry) || json_is_boolean(entry))
        buffer_add_string(
            &word, json_is_null(entry) ? "?" : reader->choices->style->words[json_is_true(entry)]);
    else if (json_is_integer(entry))
        buffer_print(&word, "%" JSON_INTEGER_FORMAT, json_integer_value(entry));
    else
        buffer_add(&word, document_string(reader->scope, document, entry, "a choice"));
    struct text words = buffer_text(&word);
    /* Whether true would mean "flipped" or "kept" is anyone's guess. */
    const char *fault = json_is_boolean(entry) && !reader->choices->style->has_literals
                            ? "a card is \"keep\" or \"flip\""
                            : read_words(reader, &words);
    if (fault)
        DOCUMENT_FAIL(reader->scope, document, entry, "%s", fault);
    scope_free(reader->scope, word.bytes.items);
}

static void read_json(struct values_reader *reader, const struct document *document)
{
    json_t *root = document->root;
    begin_values(reader);
    if (!json_is_array(root) && !json_is_object(root))
        read_json_entry(reader, document, NULL, root);
    for (size_t i = 0; i < json_array_size(root); i++)
        read_json_entry(reader, document, NULL, json_array_get(root, i));
    for (void *it = json_object_iter(root); it; it = json_object_iter_next(root, it))
        read_json_entry(reader, document, json_object_iter_key(it), json_object_iter_value(it));
}

/* Several words, or a heading, of which none is a choice. */
static bool cannot_be_choices(struct values_reader *reader, struct text line)
{
    size_t words = 0;
    enum truth truth;
    for (struct text rest = line, word; text_take_token(&rest, WORD_ENDS, &word); words++) {
        take_negation(&word);
        bool is_number = variable_of(reader->choices->formula, word) >= 0;
        bool is_value = !is_number && read_truth(reader->choices, word, &truth);
        if ((is_number || is_value) && (words == 0 || (is_value && text_size(word) > 1)))
            return false;
    }
    return !text_contains(line, '=') && has_title_shape(line, words);
}

/* The lines of a SAT solver start with c, s or v, unless those are variables here. */
static bool take_solver_mark(const struct source *source, struct values_reader *reader,
                             struct text *line, bool from_solver)
{
    struct text rest = *line, word, status;
    text_take_word(&rest, &word);
    status = text_is_name(word, "s") ? text_trim(rest) : *line;
    if (text_is_among(status, "unsat unsatisfiable unsolvable unknown"))
        SOURCE_FAIL(reader->scope, source, status.start,
                    "this result has no solution: it says %.*s", TEXT_ARGUMENTS(status));
    if (text_is_among(status, "sat satisfiable"))
        return true;
    if (!from_solver && variable_of(reader->choices->formula, word) > 0)
        return false;
    if (text_is_name(word, "v"))
        *line = rest;
    return text_is_name(word, "c");
}

static void read_text(struct values_reader *reader, const struct source *source, struct text rest)
{
    bool headed = false, from_solver = strstr(source->text.start, "s SATISFIABLE") != NULL;
    struct text title = {0};
    begin_values(reader);
    for (struct text line; text_take_content_line(&rest, &line);) {
        if (is_result_heading(line)) {
            if (headed)
                begin_values(reader);
            headed = true;
        } else if (*line.start == '|' || take_solver_mark(source, reader, &line, from_solver)) {
            continue;
        } else if (reader->next == 1 && !text_is_empty(line) && cannot_be_choices(reader, line)) {
            title = title.start ? title : line;
        } else {
            const char *fault = read_words(reader, &line);
            if (fault)
                SOURCE_FAIL(reader->scope, source, line.start, "%s", fault);
        }
    }
    const struct choice_style *style = reader->choices->style;
    if (title.start && !headed && reader->next == 1)
        SOURCE_FAIL(reader->scope, source, title.start,
                    "no %s is given a value here: expected %s, not \"%.*s\"", style->noun,
                    style->has_literals ? "literals such as 3, -3 or a=true" : "keep or flip",
                    TEXT_ARGUMENTS(title));
}

given_array assignments_read(struct scope *scope, const struct choices *choices,
                             const struct attachment *attachment)
{
    struct values_reader reader = {scope, choices};
    for (size_t i = 0; i < attachment->solutions.count; i++)
        read_json(&reader, &attachment->solutions.items[i]);
    if (attachment->solutions.count == 0)
        read_text(&reader, attachment->source, attachment->text);
    return reader.given;
}

/* ---- Writing ---- */

void write_saved_choice(struct buffer *out, const struct choices *choices, int literal)
{
    if (choices->style->has_literals)
        buffer_print(out, "%d", literal);
    else
        buffer_add_string(out, choices->style->words[literal > 0]);
}

void write_choice(struct buffer *out, const struct choices *choices, int literal)
{
    if (interner_count(&choices->formula->names) == 0) {
        write_saved_choice(out, choices, literal);
        return;
    }
    write_variable(out, choices->formula, literal_variable(literal));
    buffer_print(out, "=%s", choices->style->words[literal > 0]);
}

json_t *assignment_json(struct scope *scope, const struct choices *choices, const int8_t *values)
{
    struct scope *scratch = scope_open(scope);
    json_t *list = json_owned(scratch, json_array());
    for (int variable = 1; variable <= choices->formula->shown; variable++)
        json_push(scope, list,
                  !values[variable] ? json_null()
                  : choices->style->has_literals
                      ? json_integer((json_int_t)variable * values[variable])
                      : json_string(choices->style->words[values[variable] > 0]));
    json_incref(list);
    scope_close(scratch);
    return list;
}

void write_assignment(struct report *report, const struct choices *choices, const int8_t *values)
{
    struct scope *scope = scope_open(report->scope);
    if (report_is_json(report))
        json_put(scope, report->members, "solution", assignment_json(scope, choices, values));
    else
        choices->style->draw(&report->body, choices, values, false);
    if (report_is_json(report) && interner_count(&choices->formula->names)) {
        json_t *named = json_put(scope, report->members, "assignment", json_object());
        struct buffer name = {.scope = scope};
        for (int variable = 1; variable <= choices->formula->shown; variable++) {
            name.bytes.count = 0;
            write_variable(&name, choices->formula, variable);
            json_put(scope, named, buffer_string(&name), json_boolean(values[variable] == IS_TRUE));
        }
    }
    scope_close(scope);
}

void report_assignment(struct report *report, const struct choices *choices, const int8_t *values)
{
    struct scope *scope = scope_open(report->scope);
    if (choices->style->fault(scope, choices, values).message)
        scope_fault(scope, "the solver's choices break a rule");
    scope_close(scope);
    report->status = STATUS_SOLVED;
    write_assignment(report, choices, values);
}
