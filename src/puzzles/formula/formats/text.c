/* Our text form: settings, and then a typed formula or DIMACS. */
#include <string.h>

#include "io/word_wrap.h"
#include "logic/formula/lexer.h"
#include "puzzles/formula/formats/formats.h"

struct parse {
    struct text text;
    struct formula *formula;
};

static void run_parser(struct scope *scope, void *argument)
{
    struct parse *parse = argument;
    parse->formula = formula_parse(scope, parse->text);
}

/* Null on bad syntax. */
static struct formula *try_parsing(struct scope *scope, struct text text)
{
    struct parse parse = {text};
    scope_try_input(scope, run_parser, &parse);
    return parse.formula;
}

static bool parses(struct scope *outer, struct text text)
{
    struct scope *scope = scope_open(outer);
    bool is_formula = try_parsing(scope, text) != NULL;
    scope_close(scope);
    return is_formula;
}

/* Such as AvB or p1vp2vp3: letters, each perhaps with a number, and a v between each two. */
static bool has_tight_v(struct text name)
{
    size_t parts = 0;
    do {
        if (text_is_empty(name) || !is_ascii_letter((unsigned char)*name.start++))
            return false;
        text_skip(&name, "_0123456789");
        parts++;
    } while (text_take_prefix(&name, "v"));
    return parts > 1 && text_is_empty(name);
}

static bool is_defined_by_equals(const struct formula *formula)
{
    struct text rest = formula->expression->text;
    const struct gate *gates = formula->expression->gates.items;
    size_t count = formula->expression->gates.count, again = 1;
    while (again < count && gates[again].variable != gates[0].variable)
        again++;
    return count > 3 && again == count && take_token(&rest).kind == TOKEN_NAME &&
           text_is_name(take_token(&rest).text, "=");
}

/* What is legal, but may well have been meant otherwise. `at` is null if the text is in the source.
 */
static void warn_of_doubts(struct reading *reading, const struct formula *formula, const char *at)
{
    enum { SHORT_NAME = 3, MAX_WARNINGS = 5 };
    struct text text = formula->expression->text;
    for (uint32_t i = 0, warnings = 0;
         i < interner_count(&formula->names) && warnings < MAX_WARNINGS; i++) {
        const char *start = interner_key(&formula->names, i);
        struct text name = {start, start + interner_size(&formula->names, i)};
        struct name_shape shape = shape_of_name(name);
        const char *advice =
            has_tight_v(name) ? "if its v means OR, put spaces around that"
            : shape.bars && (shape.letters <= SHORT_NAME || text_find(name, "\u0305"))
                ? "a bar means NOT only on a name of one letter, so write ! and &"
                : NULL;
        if (!advice)
            continue;
        const char *place =
            at ? at : memmem(text.start, text_size(text), name.start, text_size(name));
        reading_warn(reading, place ? place : text.start,
                     "\"%.*s\" is taken as the name of one variable; %s", TEXT_ARGUMENTS(name),
                     advice);
        warnings++;
    }
    if (is_defined_by_equals(formula))
        reading_warn(reading, at ? at : text.start,
                     "= is taken as equivalence with a variable; if what comes before it only "
                     "names the formula, leave that out");
}

struct formula *typed_read(struct reading *reading, struct text text, const json_t *string)
{
    struct text trimmed = text_trim(text);
    struct formula *formula = try_parsing(reading->scope, trimmed);
    if (formula) {
        warn_of_doubts(reading, formula, string ? document_find(&reading->document, string) : NULL);
        return formula;
    }
    struct failure failure = reading->scope->task->failure;
    const char *at = trimmed.start + failure.column;
    if (string)
        at = document_find_in_string(&reading->document, string,
                                     text_character_count((struct text){text.start, at}));
    READING_FAIL(reading, at, "%s", failure.message);
}

struct census {
    size_t names, operators, sure_signs, quantifiers, brackets, strays, carets;
    size_t names_in_a_row;
};

/* Sure signs are those that neither a word list nor a board has much use for. */
static struct census count_tokens(struct scope *scope, struct text text, size_t most)
{
    struct census census = {0};
    enum token_kind last = TOKEN_END;
    for (struct token token; most-- > 0 && (token = take_token(&text)).kind != TOKEN_END;
         last = token.kind) {
        bool is_v = text_size(token.text) == 1 && *token.text.start == 'v';
        bool is_sign = !is_ascii_letter((unsigned char)*token.text.start);
        bool starts_line = last == TOKEN_END || token.text.start[-1] == '\n';
        scope_tick(scope, 100);
        census.names_in_a_row += token.kind == TOKEN_NAME && last == TOKEN_NAME && !is_v;
        census.names += token.kind == TOKEN_NAME && !is_v;
        census.quantifiers += is_quantifier(token.kind);
        census.brackets += token.kind == TOKEN_OPEN && *token.text.start == '(';
        census.operators +=
            is_binary_operator(token.kind) || token.kind == TOKEN_NOT || is_v ||
            (token.kind == TOKEN_OPEN && last == TOKEN_CLOSE) ||
            (token.kind == TOKEN_NAME && *token.text.start <= 'Z' && has_tight_v(token.text));
        bool is_equals = text_is_name(token.text, "="), is_caret = text_is_name(token.text, "^");
        census.carets += is_caret;
        census.sure_signs +=
            (is_binary_operator(token.kind) || is_quantifier(token.kind)) &&
            (is_sign ? !strchr("*+", *token.text.start) && !is_equals
                     : text.start[0] == ' ' || (text.start[0] == '\n' && !starts_line));
        census.strays += token.kind == TOKEN_STRAY || token.kind == TOKEN_STOP ||
                         token.kind == TOKEN_COMMA || is_equals || *token.text.start == '}';
        token.kind = is_v ? TOKEN_OR : token.kind;
    }
    return census;
}

/* Prose, or a heading with a colon. A line with a quantifier or a sign in it is never one. */
static bool cannot_be_formula(struct scope *scope, struct text line, struct text rest)
{
    (void)rest;
    struct census census = count_tokens(scope, line, LINE_WIDTH);
    return !census.quantifiers && census.sure_signs * 4 < census.names &&
           (census.names_in_a_row || census.strays ||
            (!census.operators && text_contains(line, ' ') && !text_contains(line, '(')));
}

static struct text after_titles(struct scope *scope, struct text text)
{
    struct text after = text;
    return !take_titles(scope, &after, cannot_be_formula).count || parses(scope, text) ? text
                                                                                       : after;
}

static bool ends_like_a_board(struct text text)
{
    const char *at = text.end;
    while (at > text.start && strchr("<>-^|vTxo.#", at[-1]))
        at--;
    return at == text.start || at[-1] == '\n';
}

/* It has an operator and parses, or is so full of operators that it must be a broken formula. */
static bool is_typed(struct scope *outer, struct text text, bool quantified)
{
    enum { SAMPLE_TOKENS = 400 };
    text = text_trim(after_titles(outer, text));
    struct census census = count_tokens(outer, text, SAMPLE_TOKENS);
    /* The sample may be all brackets, as when a formula is nested past the limit. */
    if (!quantified && census.brackets * 2 > SAMPLE_TOKENS)
        return true;
    if (quantified ? !census.quantifiers : !census.operators && !census.carets)
        return false;
    if (census.carets && census.carets == census.strays && census.names > 1 &&
        !census.names_in_a_row && !ends_like_a_board(text))
        return true;
    if (census.sure_signs && census.sure_signs * 3 >= census.names &&
        census.names_in_a_row * 8 <= census.names + 8 &&
        census.strays * 2 <= census.names + census.sure_signs && !ends_like_a_board(text))
        return true;
    return parses(outer, text);
}

static bool claims_plain(const struct reading *file)
{
    return is_typed(file->scope, file->text, false);
}

static bool claims_quantified(const struct reading *file)
{
    return is_typed(file->scope, file->text, true);
}

/* Lines of numbers are DIMACS that has lost its header. */
static bool ends_with_clause(struct text text)
{
    text = text_trim(text);
    return text_size(text) > 2 && memcmp(text.end - 2, " 0", 2) == 0 &&
           is_digit((unsigned char)text.end[-3]);
}

static void *read_text(struct reading *reading)
{
    struct text body = reading->text, line, key, value;
    for (struct text rest = body; text_take_content_line(&rest, &line) &&
                                  text_split_setting(line, &key, &value) && *key.end != '=' &&
                                  reading_take_label(reading, key, value);)
        body = rest;
    return formula_finish(reading,
                          is_dimacs(body) || ends_with_clause(body)
                              ? dimacs_read(reading, body)
                              : typed_read(reading, after_titles(reading->scope, body), NULL));
}

/* One that came from JSON may start like a setting or a title, or end in a comment like a clause.
 */
static bool would_be_misread(struct scope *scope, struct text text)
{
    struct text rest = text;
    bool starts_with_name = take_token(&rest).kind == TOKEN_NAME;
    return (starts_with_name && text_is_name(take_token(&rest).text, ":")) ||
           after_titles(scope, text).start != text.start || ends_with_clause(text);
}

/* A control character is white space or in a comment, and an escape would not be the same. */
static struct text without_controls(struct scope *scope, struct text text)
{
    struct buffer plain = {.scope = scope};
    for (uint32_t character; text_take_character(&text, &character);) {
        bool ends_line = character == '\n' || character == '\r' || character == '\0';
        bool is_blank = is_control(character) && !ends_line && character != '\t';
        buffer_add_character(&plain, is_blank ? ' ' : character);
    }
    return text_trim(buffer_text(&plain));
}

static void write_text(const struct writing *writing)
{
    const struct formula *formula = ((const struct choices *)writing->puzzle)->formula;
    if (!formula->expression) {
        dimacs_write(writing->out, formula, writing->reading->is_game);
        return;
    }
    struct text text = without_controls(writing->scope, formula->expression->text);
    if (would_be_misread(writing->scope, text))
        PUZZLE_FAIL(writing->reading, "the text format cannot hold this formula as it is typed");
    buffer_add(writing->out, text);
    buffer_add_string(writing->out, "\n");
}

const struct format CNF_TEXT = {.name = "text",
                                .by_shape = true,
                                .claims_text = claims_plain,
                                .read = read_text,
                                .write = write_text};
const struct format QBF_TEXT = {.name = "text",
                                .by_shape = true,
                                .claims_text = claims_quantified,
                                .read = read_text,
                                .write = write_text};
