/* An operator-precedence parser, in the manner of Dijkstra's shunting-yard algorithm. Operands wait
 * on one stack and open brackets on another, so deep nesting needs no recursion.
 *
 * Operands that are joined by the same operator form a *row*, such as a & b & c, which becomes one
 * gate. A row ends when a looser operator, a closing bracket or the end of the formula comes. */
#include "logic/formula/formula.h"

#include <assert.h>
#include <string.h>

#include "logic/formula/lexer.h"

enum { MAX_FORMULA_NESTING = 1000 };

/* From the loosest to the tightest. */
enum level { LEVEL_IFF, LEVEL_IMPLIES, LEVEL_OR, LEVEL_XOR, LEVEL_AND, LEVEL_UNARY };

/* An open bracket, or the formula as a whole. At each level of precedence it may have an unfinished
 * row, whose `count` operands are on the stack and which waits for one more. */
struct group {
    const char *open;
    bool is_negated;
    struct row {
        enum token_kind kind;
        size_t count;
    } rows[LEVEL_UNARY];
};

struct parser {
    struct scope *scope;
    struct formula *formula;
    struct expression *expression;
    struct text rest;
    struct token token;
    const char *last_end;          /* of the token before */
    ARRAY(struct signal) operands; /* of the gates in the making */
    ARRAY(struct group) groups;
    struct buffer name;
    int depth;
    bool past_prefix;       /* something has come that is neither a quantifier nor a bracket */
    const char *quantifier; /* the first that stands inside brackets */
    int quantifier_depth;   /* of the last one */
};

#define PARSER_FAIL(parser, at, ...)                                                               \
    scope_fail((parser)->scope,                                                                    \
               (struct location){.column = (size_t)((at) - (parser)->expression->text.start)},     \
               __VA_ARGS__)

static void advance(struct parser *parser)
{
    scope_tick(parser->scope, 100);
    parser->last_end = parser->token.text.end;
    parser->token = take_token(&parser->rest);
}

static bool accept(struct parser *parser, enum token_kind kind)
{
    if (parser->token.kind != kind)
        return false;
    advance(parser);
    return true;
}

static _Noreturn void fail_expecting(struct parser *parser, const char *wanted)
{
    struct text text = parser->token.text;
    if (parser->token.kind == TOKEN_END)
        PARSER_FAIL(parser, parser->last_end, "the formula ends where it needs %s", wanted);
    if (*text.start == '^')
        PARSER_FAIL(parser, text.start, "^ means AND to some and XOR to others; write & or xor");
    if (is_digit((unsigned char)*text.start) && parser->token.kind == TOKEN_STRAY)
        PARSER_FAIL(parser, text.start, "a variable's name cannot start with a digit; write x%.*s",
                    TEXT_ARGUMENTS(text));
    bool is_tight_v = text.start == parser->last_end &&
                      text.start > parser->expression->text.start &&
                      (text.start[-1] == 'v' || *text.start == 'v');
    PARSER_FAIL(parser, text.start, "expected %s, not \"%.*s\"%s", wanted, TEXT_ARGUMENTS(text),
                is_tight_v ? "; if the v here means OR, put spaces around it" : "");
}

/* Its inputs are the last `count` operands. */
static struct signal add_gate(struct parser *parser, enum gate_kind kind, size_t count)
{
    assert(count <= parser->operands.count);
    struct expression *expression = parser->expression;
    ARRAY_PUSH(parser->scope, expression->gates,
               (struct gate){kind, 0, (uint32_t)expression->inputs.count, (uint32_t)count});
    parser->operands.count -= count;
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(parser->scope, expression->inputs,
                   parser->operands.items[parser->operands.count + i]);
    return (struct signal){(uint32_t)expression->gates.count - 1};
}

static int variable_named(struct parser *parser, struct token token)
{
    struct text name = token_name(token, &parser->name);
    return (int)interner_add(&parser->formula->names, name.start, text_size(name)) + 1;
}

/* Between two operands, a lone v can only be the sign for OR. */
static enum token_kind operator_of(struct token token)
{
    bool is_v = token.kind == TOKEN_NAME && text_is_name(token.text, "v");
    return is_v ? TOKEN_OR : token.kind;
}

static enum level level_of(enum token_kind kind)
{
    return kind == TOKEN_IFF                                ? LEVEL_IFF
           : kind == TOKEN_IMPLIES || kind == TOKEN_IMPLIED ? LEVEL_IMPLIES
           : kind == TOKEN_OR || kind == TOKEN_NOR          ? LEVEL_OR
           : kind == TOKEN_XOR                              ? LEVEL_XOR
           : kind == TOKEN_AND || kind == TOKEN_NAND        ? LEVEL_AND
                                                            : LEVEL_UNARY;
}

/* In "forall x y | x", the y already belongs to the formula. */
static bool binds_another(const struct parser *parser)
{
    struct text rest = parser->rest;
    struct token next = take_token(&rest);
    bool starts_line = memchr(parser->last_end, '\n',
                              (size_t)(parser->token.text.start - parser->last_end)) != NULL;
    return parser->token.kind == TOKEN_NAME && !parser->token.is_barred && !starts_line &&
           !is_binary_operator(next.kind) && next.kind != TOKEN_END && next.kind != TOKEN_CLOSE &&
           next.kind != TOKEN_PRIME;
}

static void parse_quantifier(struct parser *parser)
{
    struct token quantifier = parser->token;
    if (parser->past_prefix)
        PARSER_FAIL(parser, quantifier.text.start,
                    "quantifiers must all come first, in the order of play");
    advance(parser);
    bool comma;
    do {
        struct text name = parser->token.text;
        if (parser->token.kind != TOKEN_NAME || parser->token.is_barred)
            fail_expecting(parser, "a variable");
        /* Nothing but quantifiers has named a variable yet. */
        int variable = variable_named(parser, parser->token);
        if ((size_t)variable <= parser->formula->prefix.count)
            PARSER_FAIL(parser, name.start, "the variable %.*s is quantified twice",
                        TEXT_ARGUMENTS(name));
        ARRAY_PUSH(parser->scope, parser->formula->prefix,
                   quantifier.kind == TOKEN_FORALL ? -variable : variable);
        advance(parser);
        comma = accept(parser, TOKEN_COMMA);
    } while (binds_another(parser) ||
             (comma && parser->token.kind == TOKEN_NAME &&
              take_token(&(struct text){parser->rest.start, parser->rest.end}).kind == TOKEN_STOP));
    accept(parser, TOKEN_STOP);
}

/* Whether the bracket ahead holds only a quantifier, as in (∀x)(∃y). */
static bool brackets_quantifier(const struct parser *parser)
{
    struct text rest = parser->rest;
    if (parser->token.kind != TOKEN_OPEN || !is_quantifier(take_token(&rest).kind))
        return false;
    enum token_kind kind;
    do
        kind = take_token(&rest).kind == TOKEN_NAME ? take_token(&rest).kind : TOKEN_END;
    while (kind == TOKEN_COMMA);
    return kind == TOKEN_CLOSE;
}

static void parse_prefix(struct parser *parser)
{
    for (;;) {
        bool bracketed = brackets_quantifier(parser);
        if (bracketed)
            advance(parser);
        if (!is_quantifier(parser->token.kind))
            return;
        if (parser->depth > 0 && !bracketed) {
            parser->quantifier = parser->token.text.start;
            parser->quantifier_depth = parser->depth;
        }
        parse_quantifier(parser);
        if (bracketed && !accept(parser, TOKEN_CLOSE))
            fail_expecting(parser, "a closing bracket");
    }
}

static void open_group(struct parser *parser, bool is_negated)
{
    const char *open = parser->token.text.start;
    if (++parser->depth > MAX_FORMULA_NESTING)
        PARSER_FAIL(parser, open, "the formula is nested past the limit of %d",
                    MAX_FORMULA_NESTING);
    ARRAY_PUSH(parser->scope, parser->groups, (struct group){open, is_negated});
    advance(parser);
}

/* Returns whether the group is negated. */
static bool close_group(struct parser *parser)
{
    assert(parser->depth > 0 && parser->groups.count == (size_t)parser->depth + 1);
    struct group group = parser->groups.items[--parser->groups.count];
    const char *close = *group.open == '(' ? ")" : *group.open == '[' ? "]" : "}";
    if (parser->token.kind == TOKEN_END)
        PARSER_FAIL(parser, group.open, "this bracket is never closed");
    if (parser->token.kind != TOKEN_CLOSE)
        fail_expecting(parser, "an operator or a closing bracket");
    if (*parser->token.text.start != *close)
        fail_expecting(parser, close);
    advance(parser);
    if (parser->depth-- <= parser->quantifier_depth &&
        (is_binary_operator(operator_of(parser->token)) || parser->token.kind == TOKEN_OPEN))
        PARSER_FAIL(parser, parser->quantifier,
                    "a quantifier must govern the whole formula; move it to the front");
    return group.is_negated;
}

/* Goes through any quantifiers, negations and opening brackets to the next variable or constant. */
static struct signal parse_operand(struct parser *parser)
{
    bool negated = false;
    for (parse_prefix(parser); parser->token.kind == TOKEN_NOT || parser->token.kind == TOKEN_OPEN;
         parse_prefix(parser)) {
        if (accept(parser, TOKEN_NOT)) {
            negated = !negated;
            parser->past_prefix = true;
        } else {
            open_group(parser, negated);
            negated = false;
        }
    }
    struct token token = parser->token;
    if (token.kind != TOKEN_NAME && token.kind != TOKEN_TRUE && token.kind != TOKEN_FALSE)
        fail_expecting(parser, "a variable or a bracket");
    struct signal signal = add_gate(parser,
                                    token.kind == TOKEN_NAME   ? GATE_VARIABLE
                                    : token.kind == TOKEN_TRUE ? GATE_AND
                                                               : GATE_OR,
                                    0);
    if (token.kind == TOKEN_NAME)
        ARRAY_LAST(parser->expression->gates).variable = variable_named(parser, token);
    advance(parser);
    parser->past_prefix = true;
    return signal_negated(signal, negated != token.is_barred);
}

/* The parity of the last `count` operands, as a balanced tree so that it is never deep. */
static struct signal add_parity(struct parser *parser, size_t count)
{
    if (count == 1)
        return parser->operands.items[--parser->operands.count];
    struct signal right = add_parity(parser, count / 2);
    struct signal left = add_parity(parser, count - count / 2);
    ARRAY_PUSH(parser->scope, parser->operands, left);
    ARRAY_PUSH(parser->scope, parser->operands, right);
    return add_gate(parser, GATE_XOR, 2);
}

/* Joins the last `count` operands. a -> b -> c is a -> (b -> c), and a <- b <- c its mirror. */
static struct signal join(struct parser *parser, enum token_kind kind, size_t count)
{
    assert(count >= 2 && count <= parser->operands.count);
    struct signal *operands = parser->operands.items + parser->operands.count - count;
    if (kind == TOKEN_XOR || kind == TOKEN_IFF)
        return signal_negated(add_parity(parser, count), kind == TOKEN_IFF && count % 2 == 0);
    for (size_t i = 0; i < count; i++)
        operands[i] = signal_negated(operands[i], (kind == TOKEN_IMPLIES && i + 1 < count) ||
                                                      (kind == TOKEN_IMPLIED && i > 0));
    return signal_negated(add_gate(parser, level_of(kind) == LEVEL_AND ? GATE_AND : GATE_OR, count),
                          kind == TOKEN_NAND || kind == TOKEN_NOR);
}

/* Ends each row that binds at least as tightly as `level`, the tightest first. `operand` completes
 * the first of them, and each result completes the next. Returns the last result. */
static struct signal end_rows(struct parser *parser, struct signal operand, enum level level)
{
    struct row *rows = ARRAY_LAST(parser->groups).rows;
    for (struct row *row = rows + LEVEL_UNARY; row > rows + level; row->count = 0) {
        if ((--row)->count == 0)
            continue;
        ARRAY_PUSH(parser->scope, parser->operands, operand);
        operand = join(parser, row->kind, row->count + 1);
    }
    return operand;
}

static void lengthen_row(struct parser *parser, struct signal operand, enum token_kind kind)
{
    assert(level_of(kind) < LEVEL_UNARY);
    ARRAY_PUSH(parser->scope, parser->operands, end_rows(parser, operand, level_of(kind) + 1));
    struct row *row = &ARRAY_LAST(parser->groups).rows[level_of(kind)];
    if (row->count && (row->kind != kind || kind == TOKEN_NAND || kind == TOKEN_NOR))
        PARSER_FAIL(parser, parser->token.text.start,
                    "it is not clear which operator comes first; add brackets");
    *row = (struct row){kind, row->count + 1};
}

static struct signal parse_formula(struct parser *parser)
{
    ARRAY_PUSH(parser->scope, parser->groups, (struct group){0});
    struct signal operand = parse_operand(parser);
    for (bool after_bracket = false;;) {
        while (accept(parser, TOKEN_PRIME))
            operand = signal_negated(operand, true);
        bool is_side_by_side = after_bracket && parser->token.kind == TOKEN_OPEN;
        enum token_kind kind = is_side_by_side ? TOKEN_AND : operator_of(parser->token);
        after_bracket = !is_binary_operator(kind);
        if (is_binary_operator(kind)) {
            lengthen_row(parser, operand, kind);
            if (!is_side_by_side)
                advance(parser);
            operand = parse_operand(parser);
            continue;
        }
        operand = end_rows(parser, operand, LEVEL_IFF);
        if (parser->depth == 0)
            return operand;
        operand = signal_negated(operand, close_group(parser));
    }
}

/* The number at the end of a name, if the rest is like that of the first name; else 0. */
static uint64_t name_number(const struct interner *names, uint32_t index)
{
    const char *first = interner_key(names, 0), *name = interner_key(names, index);
    size_t stem = interner_size(names, 0), size = interner_size(names, index);
    while (is_digit((unsigned char)first[stem - 1]))
        stem--;
    uint64_t number;
    return size > stem && memcmp(name, first, stem) == 0 && name[stem] != '0' &&
                   text_to_number((struct text){name + stem, name + size}, &number)
               ? number
               : 0;
}

/* Names that are exactly x1 to xn get those numbers. Others keep the order of first sight. */
static void renumber(struct parser *parser)
{
    struct formula *formula = parser->formula;
    uint32_t count = interner_count(&formula->names);
    uint32_t *old_index = NEW(parser->scope, uint32_t, count + 1);
    int *number = NEW(parser->scope, int, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t wanted = name_number(&formula->names, i);
        if (wanted == 0 || wanted > count)
            return;
        old_index[wanted] = i;
        number[i + 1] = (int)wanted;
    }
    struct interner names = {.scope = parser->scope};
    for (uint32_t i = 1; i <= count; i++)
        interner_add(&names, interner_key(&formula->names, old_index[i]),
                     interner_size(&formula->names, old_index[i]));
    assert(interner_count(&names) == count);
    formula->names = names;
    for (size_t i = 0; i < parser->expression->gates.count; i++) {
        int *variable = &parser->expression->gates.items[i].variable;
        *variable = number[*variable];
    }
    for (size_t i = 0; i < formula->prefix.count; i++) {
        int *bound = &formula->prefix.items[i];
        *bound = *bound < 0 ? -number[-*bound] : number[*bound];
    }
}

struct formula *formula_parse(struct scope *scope, struct text text)
{
    struct parser parser = {scope,
                            formula_new(scope),
                            NEW(scope, struct expression, 1),
                            text,
                            .token.text = {text.start, text.start},
                            .name.scope = scope};
    struct formula *formula = parser.formula;
    parser.expression->text = text;
    advance(&parser);
    parser.expression->root = parse_formula(&parser);
    assert(parser.operands.count == 0 && parser.groups.count == 1);
    if (parser.token.kind == TOKEN_CLOSE)
        PARSER_FAIL(&parser, parser.token.text.start, "this bracket was never opened");
    bool stopped = accept(&parser, TOKEN_STOP);
    if (parser.token.kind != TOKEN_END)
        fail_expecting(&parser, stopped ? "the end, as a file holds one formula" : "an operator");
    renumber(&parser);
    formula->shown = formula->cnf.variable_count = (int)interner_count(&formula->names);
    expression_encode(parser.expression, &formula->cnf);
    formula->expression = parser.expression;
    return formula;
}
