/* A recursive-descent parser for patterns. Its depth is bounded by MAX_REGEX_NESTING. */
#include <assert.h>

#include "regex/parse/scanner.h"

/* A \k<name>, which may come before its group. */
struct named_reference {
    uint32_t node, name;
    size_t offset;
};

struct parser {
    struct scanner scanner;
    struct scope *scope;
    struct syntax syntax;
    uint32_t total_groups; /* \7 is a backreference only if the whole pattern has 7 groups */
    uint32_t depth;
    index_array pending; /* children of the nodes under construction */
    struct buffer name;
    struct interner names;
    index_array group_of_name;
    ARRAY(struct named_reference) references;
};

static uint32_t parse_choice(struct parser *parser);

static void count_groups(struct parser *parser)
{
    struct scanner *scanner = &parser->scanner;
    for (bool in_class = false; scanner->at < scanner->units.count; scanner->at++) {
        uint32_t unit = scanner_peek(scanner, 0);
        scope_tick(parser->scope, 1);
        if (unit == '\\') {
            scanner->at++;
        } else if (unit == '[' || unit == ']') {
            in_class = unit == '[';
        } else if (unit == '(' && !in_class) {
            bool special = scanner_peek(scanner, 1) == '?';
            bool named = special && scanner_peek(scanner, 2) == '<' &&
                         scanner_peek(scanner, 3) != '=' && scanner_peek(scanner, 3) != '!';
            scanner->has_named_groups |= named;
            if ((named || !special) && ++parser->total_groups > MAX_REGEX_GROUPS)
                SCANNER_FAIL(scanner, scanner->at, "the clue has more than %d groups",
                             MAX_REGEX_GROUPS);
        }
    }
    scanner->at = 0;
}

/* Adds a node whose children are the last `child_count` pending ones. */
static uint32_t add_node(struct parser *parser, struct syntax_node node, size_t child_count)
{
    assert(child_count <= parser->pending.count);
    struct syntax *syntax = &parser->syntax;
    node.first_child = (uint32_t)syntax->children.count;
    node.child_count = (uint32_t)child_count;
    node.end_group = syntax->group_count;
    bool all_empty = true, any_empty = false;
    parser->pending.count -= child_count;
    for (size_t i = 0; i < child_count; i++) {
        uint32_t child = parser->pending.items[parser->pending.count + i];
        ARRAY_PUSH(parser->scope, syntax->children, child);
        all_empty &= syntax->nodes.items[child].may_be_empty;
        any_empty |= syntax->nodes.items[child].may_be_empty;
    }
    switch (node.kind) {
    case SYNTAX_SET: node.may_be_empty = false; break;
    case SYNTAX_CHOICE: node.may_be_empty = any_empty; break;
    case SYNTAX_REPEAT: node.may_be_empty = all_empty || node.least == 0; break;
    case SYNTAX_LOOKAROUND: node.may_be_empty = true; break;
    default: node.may_be_empty = all_empty; break;
    }
    ARRAY_PUSH(parser->scope, syntax->nodes, node);
    scope_tick(parser->scope, 10);
    return (uint32_t)syntax->nodes.count - 1;
}

static uint32_t add_parent(struct parser *parser, struct syntax_node node, uint32_t child)
{
    ARRAY_PUSH(parser->scope, parser->pending, child);
    return add_node(parser, node, 1);
}

/* Joins the children pending since `start`. A single child needs no node. */
static uint32_t add_list(struct parser *parser, enum syntax_kind kind, size_t start)
{
    if (parser->pending.count == start + 1)
        return parser->pending.items[--parser->pending.count];
    return add_node(parser, (struct syntax_node){.kind = kind}, parser->pending.count - start);
}

static uint32_t parse_name(struct parser *parser)
{
    scan_group_name(&parser->scanner, &parser->name);
    uint32_t name =
        interner_add(&parser->names, parser->name.bytes.items, parser->name.bytes.count);
    if (name == parser->group_of_name.count)
        ARRAY_PUSH(parser->scope, parser->group_of_name, NO_ID);
    return name;
}

static void name_next_group(struct parser *parser)
{
    size_t start = parser->scanner.at;
    uint32_t name = parse_name(parser);
    if (parser->group_of_name.items[name] != NO_ID)
        SCANNER_FAIL(&parser->scanner, start, "two groups are named %.*s",
                     TEXT_ARGUMENTS(buffer_text(&parser->name)));
    parser->group_of_name.items[name] = parser->syntax.group_count;
}

static uint32_t parse_group(struct parser *parser, bool *repeatable)
{
    struct scanner *scanner = &parser->scanner;
    size_t start = scanner->at++;
    if (++parser->depth > MAX_REGEX_NESTING)
        SCANNER_FAIL(scanner, start, "groups are nested more than %d deep", MAX_REGEX_NESTING);

    struct syntax_node node = {.kind = SYNTAX_GROUP, .first_group = parser->syntax.group_count};
    if (scanner_accept(scanner, "?")) {
        node.behind = scanner_accept(scanner, "<");
        node.negative = scanner_accept(scanner, "!");
        if (node.negative || scanner_accept(scanner, "="))
            node.kind = SYNTAX_LOOKAROUND;
        else if (node.behind)
            name_next_group(parser);
        else if (scanner_accept(scanner, ":"))
            node.kind = SYNTAX_SEQUENCE;
        else
            SCANNER_FAIL(scanner, start,
                         "(? must go on with :, =, !, <=, <! or <name>; there are no flags");
    }
    if (node.kind == SYNTAX_GROUP)
        node.value = parser->syntax.group_count++;
    *repeatable = !(node.kind == SYNTAX_LOOKAROUND && node.behind);

    uint32_t body = parse_choice(parser);
    if (!scanner_accept(scanner, ")"))
        SCANNER_FAIL(scanner, start, "this ( is never closed");
    parser->depth--;
    return node.kind == SYNTAX_SEQUENCE ? body : add_parent(parser, node, body);
}

/* NO_ID, having read nothing, if no backreference comes next. */
static uint32_t parse_backreference(struct parser *parser)
{
    struct scanner *scanner = &parser->scanner;
    size_t start = scanner->at;
    struct syntax_node node = {.kind = SYNTAX_BACKREFERENCE};
    if (scanner->has_named_groups && scanner_accept(scanner, "\\k")) {
        if (!scanner_accept(scanner, "<"))
            SCANNER_FAIL(scanner, start, "\\k must go on with <name>");
        uint32_t name = parse_name(parser), reference = add_node(parser, node, 0);
        ARRAY_PUSH(parser->scope, parser->references,
                   (struct named_reference){reference, name, start});
        return reference;
    }
    if (scanner_accept(scanner, "\\") && scanner_peek(scanner, 0) != '0' &&
        scan_number(scanner, &node.value) && node.value-- <= parser->total_groups)
        return add_node(parser, node, 0);
    scanner->at = start;
    return NO_ID;
}

/* NO_ID, having read nothing, if no anchor or word boundary comes next. */
static uint32_t parse_assertion(struct parser *parser)
{
    struct scanner *scanner = &parser->scanner;
    struct syntax_node node = {.kind = SYNTAX_WORD_BOUNDARY};
    if (scanner_accept(scanner, "^"))
        node.kind = SYNTAX_LINE_START;
    else if (scanner_accept(scanner, "$"))
        node.kind = SYNTAX_LINE_END;
    else if (scanner_accept(scanner, "\\B"))
        node.negative = true;
    else if (!scanner_accept(scanner, "\\b"))
        return NO_ID;
    return add_node(parser, node, 0);
}

static uint32_t parse_atom(struct parser *parser, bool *repeatable)
{
    if (scanner_peek(&parser->scanner, 0) == '(')
        return parse_group(parser, repeatable);
    uint32_t atom = parse_assertion(parser);
    *repeatable = atom == NO_ID;
    if (atom == NO_ID)
        atom = parse_backreference(parser);
    if (atom != NO_ID)
        return atom;
    struct unit_set set = scan_set(&parser->scanner);
    uint32_t id = interner_add(&parser->syntax.sets, set.ranges, set.count * sizeof *set.ranges);
    return add_node(parser, (struct syntax_node){.kind = SYNTAX_SET, .value = id}, 0);
}

static uint32_t parse_term(struct parser *parser)
{
    struct scanner *scanner = &parser->scanner;
    struct syntax_node repeat = {.kind = SYNTAX_REPEAT, .first_group = parser->syntax.group_count};
    size_t start = scanner->at;
    if (scan_quantifier(scanner, &repeat.least, &repeat.most))
        SCANNER_FAIL(scanner, start, "this %c has nothing to repeat",
                     (char)scanner->units.items[start]);
    bool repeatable;
    uint32_t atom = parse_atom(parser, &repeatable);
    if (!repeatable || !scan_quantifier(scanner, &repeat.least, &repeat.most))
        return atom;
    repeat.lazy = scanner_accept(scanner, "?");
    return add_parent(parser, repeat, atom);
}

static bool ends_sequence(uint32_t unit)
{
    return unit == '|' || unit == ')' || unit == END_OF_PATTERN;
}

static uint32_t parse_choice(struct parser *parser)
{
    size_t first_alternative = parser->pending.count;
    do {
        size_t first_term = parser->pending.count;
        while (!ends_sequence(scanner_peek(&parser->scanner, 0)))
            ARRAY_PUSH(parser->scope, parser->pending, parse_term(parser));
        ARRAY_PUSH(parser->scope, parser->pending, add_list(parser, SYNTAX_SEQUENCE, first_term));
    } while (scanner_accept(&parser->scanner, "|"));
    return add_list(parser, SYNTAX_CHOICE, first_alternative);
}

static void resolve_names(struct parser *parser)
{
    for (size_t i = 0; i < parser->references.count; i++) {
        struct named_reference reference = parser->references.items[i];
        uint32_t group = parser->group_of_name.items[reference.name];
        if (group == NO_ID)
            SCANNER_FAIL(&parser->scanner, reference.offset, "no group has the name after \\k");
        parser->syntax.nodes.items[reference.node].value = group;
    }
}

struct syntax syntax_parse(struct scope *scope, struct text pattern)
{
    struct parser parser = {
        .scanner = {.scope = scope},
        .scope = scope,
        .syntax = {.sets = {.scope = scope}},
        .name = {.scope = scope},
        .names = {.scope = scope},
    };
    struct scanner *scanner = &parser.scanner;
    if (text_size(pattern) > MAX_REGEX_BYTES)
        SCANNER_FAIL(scanner, 0, "the clue is longer than %d MB", MAX_REGEX_BYTES >> 20);
    ARRAY_RESERVE(scope, scanner->units, text_size(pattern));
    for (uint32_t character; text_take_character(&pattern, &character);) {
        units_add_character(scope, &scanner->units, character);
        scope_tick(scope, 1);
    }

    count_groups(&parser);
    parser.syntax.root = parse_choice(&parser);
    if (scanner->at < scanner->units.count)
        SCANNER_FAIL(scanner, scanner->at, "this ) closes nothing");
    assert(parser.pending.count == 0 && parser.depth == 0);
    assert(parser.syntax.group_count == parser.total_groups);
    resolve_names(&parser);
    parser.syntax.written = scanner->written;
    return parser.syntax;
}
