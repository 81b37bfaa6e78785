/* Compiles a syntax tree to a program. Each node is compiled after the code that follows it, and is
 * told where that code starts, so the program needs no jump instructions. A backward liveness
 * analysis then finds the captures that may still be read at each instruction. The machine clears
 * the others, so that states which differ only in those become equal. */
#include <assert.h>

#include "regex/match/program.h"

struct compiler {
    struct scope *scope;
    const struct syntax *syntax;
    struct regex *regex;
    ARRAY(struct instruction) code;
    uint32_t *captures_before; /* for each group: how many earlier groups are referenced */
    uint32_t loop_depth, lookaround_depth;
};

static uint32_t compile_node(struct compiler *compiler, uint32_t id, uint32_t next, bool backward);

static uint32_t emit(struct compiler *compiler, enum opcode opcode, struct instruction instruction,
                     uint32_t next)
{
    instruction.opcode = opcode;
    instruction.next = next;
    ARRAY_PUSH(compiler->scope, compiler->code, instruction);
    return (uint32_t)compiler->code.count - 1;
}

static void number_captures(struct compiler *compiler)
{
    const struct syntax *syntax = compiler->syntax;
    uint32_t *before = NEW(compiler->scope, uint32_t, syntax->group_count + 1);
    for (size_t i = 0; i < syntax->nodes.count; i++)
        if (syntax->nodes.items[i].kind == SYNTAX_BACKREFERENCE)
            before[syntax->nodes.items[i].value + 1] = 1;
    for (uint32_t group = 0; group < syntax->group_count; group++)
        before[group + 1] += before[group];
    compiler->captures_before = before;
    compiler->regex->capture_count = before[syntax->group_count];
}

/* A balanced tree of splits, so that joining n alternatives costs n log n, not n squared. */
static uint32_t compile_choice(struct compiler *compiler, const uint32_t *alternatives,
                               uint32_t count, uint32_t next, bool backward)
{
    assert(count > 0);
    if (count == 1)
        return compile_node(compiler, *alternatives, next, backward);
    uint32_t half = count / 2;
    uint32_t second = compile_choice(compiler, alternatives + half, count - half, next, backward);
    uint32_t first = compile_choice(compiler, alternatives, half, next, backward);
    return emit(compiler, OP_SPLIT, (struct instruction){.other = second}, first);
}

static uint32_t compile_repeat(struct compiler *compiler, const struct syntax_node *node,
                               struct instruction common, uint32_t next)
{
    uint32_t child = syntax_child(compiler->syntax, node, 0);
    common.may_be_empty = compiler->syntax->nodes.items[child].may_be_empty;
    common.argument = compiler->loop_depth++;
    compiler->regex->counter_count = MAX(compiler->regex->counter_count, compiler->loop_depth);

    uint32_t loop = emit(compiler, OP_LOOP, common, emit(compiler, OP_LEAVE, common, next));
    uint32_t iterated = emit(compiler, OP_ITERATED, common, loop);
    uint32_t body = compile_node(compiler, child, iterated, common.backward);
    uint32_t iterate = emit(compiler, OP_ITERATE, common, body);
    compiler->code.items[loop].other = iterate;
    compiler->loop_depth--;
    return loop;
}

static uint32_t compile_lookaround(struct compiler *compiler, const struct syntax_node *node,
                                   struct instruction common, uint32_t next)
{
    if (node->negative)
        common.end_capture = common.first_capture;
    compiler->lookaround_depth++;
    compiler->regex->looks_behind |= node->behind;
    uint32_t accept = emit(compiler, OP_ACCEPT, common, next);
    common.other =
        compile_node(compiler, syntax_child(compiler->syntax, node, 0), accept, node->behind);
    compiler->lookaround_depth--;
    return emit(compiler, OP_LOOKAROUND, common, next);
}

static uint32_t compile_group(struct compiler *compiler, const struct syntax_node *node,
                              struct instruction common, uint32_t next)
{
    uint32_t child = syntax_child(compiler->syntax, node, 0);
    common.argument = compiler->captures_before[node->value];
    if (common.argument == compiler->captures_before[node->value + 1])
        return compile_node(compiler, child, next, common.backward);
    next = emit(compiler, OP_CLOSE, common, next);
    return emit(compiler, OP_OPEN, common, compile_node(compiler, child, next, common.backward));
}

/* Returns where the node's code starts. */
static uint32_t compile_node(struct compiler *compiler, uint32_t id, uint32_t next, bool backward)
{
    const struct syntax *syntax = compiler->syntax;
    const struct syntax_node *node = &syntax->nodes.items[id];
    struct instruction common = {
        .backward = backward,
        .negative = node->negative,
        .lazy = node->lazy,
        .argument = node->value,
        .least = node->least,
        .most = node->most,
        .first_capture = compiler->captures_before[node->first_group],
        .end_capture = compiler->captures_before[node->end_group],
    };
    scope_tick(compiler->scope, 10);
    switch (node->kind) {
    case SYNTAX_SET: return emit(compiler, OP_UNIT, common, next);
    case SYNTAX_LINE_START: return emit(compiler, OP_LINE_START, common, next);
    case SYNTAX_LINE_END: return emit(compiler, OP_LINE_END, common, next);
    case SYNTAX_GROUP: return compile_group(compiler, node, common, next);
    case SYNTAX_REPEAT: return compile_repeat(compiler, node, common, next);
    case SYNTAX_LOOKAROUND: return compile_lookaround(compiler, node, common, next);
    case SYNTAX_CHOICE:
        return compile_choice(compiler, syntax->children.items + node->first_child,
                              node->child_count, next, backward);
    case SYNTAX_WORD_BOUNDARY:
        compiler->regex->has_word_boundary = true;
        return emit(compiler, OP_WORD_BOUNDARY, common, next);
    case SYNTAX_BACKREFERENCE:
        compiler->regex->compares_in_lookaround |= compiler->lookaround_depth > 0;
        assert(node->value < syntax->group_count);
        common.argument = compiler->captures_before[node->value];
        return emit(compiler, OP_BACKREFERENCE, common, next);
    case SYNTAX_SEQUENCE: break;
    }
    for (uint32_t i = 0; i < node->child_count; i++) {
        uint32_t child = syntax_child(syntax, node, backward ? i : node->child_count - 1 - i);
        next = compile_node(compiler, child, next, backward);
    }
    return next;
}

static uint64_t captures_below(uint32_t end)
{
    return end >= 64 ? ~(uint64_t)0 : ((uint64_t)1 << end) - 1;
}

static uint64_t captures_between(uint32_t first, uint32_t end)
{
    return captures_below(end) & ~captures_below(first);
}

static uint64_t live_before(const struct instruction *code, const struct instruction *instruction)
{
    uint64_t after = code[instruction->next].live;
    uint64_t own = captures_between(instruction->argument, instruction->argument + 1);
    uint64_t inside = captures_between(instruction->first_capture, instruction->end_capture);
    switch (instruction->opcode) {
    case OP_BACKREFERENCE: return after | own;
    case OP_CLOSE: return after & ~own;
    case OP_ITERATE: return after & ~inside;
    case OP_ACCEPT: return after & inside;
    case OP_SPLIT:
    case OP_LOOP:
    case OP_LOOKAROUND: return after | code[instruction->other].live;
    default: return after;
    }
}

static void find_live_captures(struct compiler *compiler)
{
    struct instruction *code = compiler->code.items;
    for (bool changed = compiler->regex->capture_count > 0; changed;) {
        changed = false;
        scope_tick(compiler->scope, compiler->code.count);
        for (size_t i = 0; i < compiler->code.count; i++) {
            uint64_t live = live_before(code, &code[i]);
            assert((code[i].live & ~live) == 0);
            changed |= live != code[i].live;
            code[i].live = live;
        }
    }
}

static void copy_sets(struct scope *scope, const struct syntax *syntax, struct regex *regex)
{
    regex->set_count = interner_count(&syntax->sets);
    regex->sets = NEW(scope, struct unit_set, regex->set_count);
    const uint64_t *words =
        scope_copy(scope, syntax->sets.words.items, syntax->sets.words.count, sizeof *words);
    for (uint32_t i = 0; i < regex->set_count; i++) {
        const void *ranges = words + syntax->sets.keys.items[i].offset;
        regex->sets[i] = (struct unit_set){ranges, syntax_set(syntax, i).count};
    }
}

const struct regex *regex_compile(struct scope *scope, struct text pattern)
{
    struct regex *regex = NEW(scope, struct regex, 1);
    struct scope *scratch = scope_open(scope);
    struct syntax syntax = syntax_parse(scratch, pattern);
    struct compiler compiler = {.scope = scratch, .syntax = &syntax, .regex = regex};
    number_captures(&compiler);
    uint32_t accept = emit(&compiler, OP_ACCEPT, (struct instruction){0}, 0);
    uint32_t line_end = emit(&compiler, OP_LINE_END, (struct instruction){0}, accept);
    regex->start = compile_node(&compiler, syntax.root, line_end, false);
    assert(compiler.loop_depth == 0 && compiler.lookaround_depth == 0);
    find_live_captures(&compiler);

    regex->code = scope_copy(scope, compiler.code.items, compiler.code.count, sizeof *regex->code);
    copy_sets(scope, &syntax, regex);
    regex->written_count = syntax.written.count;
    regex->written =
        scope_copy(scope, syntax.written.items, syntax.written.count, sizeof *regex->written);
    scope_close(scratch);
    return regex;
}
