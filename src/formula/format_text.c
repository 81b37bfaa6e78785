/* Our text form: settings, and then a typed formula or DIMACS. */
#include <string.h>

#include "core/wrapper.h"
#include "formula/formats.h"
#include "logic/tokens.h"
#include "logic/typed.h"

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
    if (!scope_try(scope, run_parser, &parse) && scope->task->failure.kind != FAILURE_INPUT)
        scope_rethrow(scope);
    return parse.formula;
}

struct formula *typed_read(struct reading *reading, struct text text, const json_t *string)
{
    struct text trimmed = text_trim(text);
    struct formula *formula = try_parsing(reading->scope, trimmed);
    if (formula)
        return formula;
    struct failure failure = reading->scope->task->failure;
    const char *at = trimmed.start + failure.column;
    if (string)
        at = document_find_in_string(&reading->document, string,
                                     text_character_count((struct text){text.start, at}));
    READING_FAIL(reading, at, "%s", failure.message);
}

struct census {
    size_t names, operators, sure_signs, quantifiers, brackets, strays;
    bool names_in_a_row;
};

/* Sure signs are those that neither a word list nor a board has much use for. */
static struct census count_tokens(struct scope *scope, struct text text, size_t most)
{
    struct census census = {0};
    enum token_kind last = TOKEN_END;
    for (struct token token; most-- > 0 && (token = take_token(&text)).kind != TOKEN_END;
         last = token.kind) {
        bool quantifies = token.kind == TOKEN_EXISTS || token.kind == TOKEN_FORALL;
        bool is_v = text_size(token.text) == 1 && *token.text.start == 'v';
        bool is_sign = !is_ascii_letter((unsigned char)*token.text.start);
        bool starts_line = last == TOKEN_END || token.text.start[-1] == '\n';
        scope_tick(scope, 100);
        census.names_in_a_row |= token.kind == TOKEN_NAME && last == TOKEN_NAME && !is_v;
        census.names += token.kind == TOKEN_NAME && !is_v;
        census.quantifiers += quantifies;
        census.brackets += token.kind == TOKEN_OPEN && *token.text.start == '(';
        census.operators += is_binary_operator(token.kind) || token.kind == TOKEN_NOT || is_v;
        census.sure_signs +=
            (is_binary_operator(token.kind) || quantifies) &&
            (is_sign ? !strchr("*+", *token.text.start)
                     : text.start[0] == ' ' || (text.start[0] == '\n' && !starts_line));
        census.strays +=
            token.kind == TOKEN_STRAY || token.kind == TOKEN_STOP || token.kind == TOKEN_COMMA;
        token.kind = is_v ? TOKEN_OR : token.kind;
    }
    return census;
}

/* Prose, or a heading with a colon. A line with a quantifier or a sign in it is never one. */
static bool is_title(struct scope *scope, struct text line)
{
    struct census census = count_tokens(scope, line, LINE_WIDTH);
    return !census.quantifiers && census.sure_signs * 4 < census.names &&
           (census.names_in_a_row || census.strays ||
            (!census.operators && text_contains(line, ' ') && !text_contains(line, '(')));
}

static struct text after_titles(struct scope *scope, struct text text)
{
    struct text rest = text, line;
    for (int i = 0; i < MAX_TITLE_LINES && text_take_content_line(&rest, &line) &&
                    is_title(scope, line) && !text_is_empty(text_trim(rest));
         i++)
        text = rest;
    return text;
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
    if (quantified ? !census.quantifiers : !census.operators)
        return false;
    if (census.sure_signs && census.sure_signs * 3 >= census.names &&
        census.strays * 2 <= census.names + census.sure_signs && !ends_like_a_board(text))
        return true;
    struct scope *scope = scope_open(outer);
    bool parses = try_parsing(scope, text) != NULL;
    scope_close(scope);
    return parses;
}

static bool claims_plain(struct scope *scope, struct text text)
{
    return is_typed(scope, text, false);
}

static bool claims_quantified(struct scope *scope, struct text text)
{
    return is_typed(scope, text, true);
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

static void write_text(const struct writing *writing)
{
    const struct formula *formula = ((const struct choices *)writing->puzzle)->formula;
    if (!formula->expression) {
        dimacs_write(writing->out, formula, writing->reading->is_game);
        return;
    }
    if (would_be_misread(writing->scope, formula->expression->text))
        PUZZLE_FAIL(writing->reading, "the text format cannot hold this formula as it is typed");
    buffer_add(writing->out, formula->expression->text);
    buffer_add_string(writing->out, "\n");
}

const struct format CNF_TEXT = {"text", .by_shape = true, .claims_text = claims_plain,
                                .read = read_text, .write = write_text};
const struct format QBF_TEXT = {"text", .by_shape = true, .claims_text = claims_quantified,
                                .read = read_text, .write = write_text};
