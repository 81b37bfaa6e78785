#include "reduce/constructions/pasted_clue.h"

struct pasting {
    const struct link *link;
    struct buffer *out;
    enum spelling spelling;
    uint32_t length; /* of the line */
    struct syntax syntax;
    bool is_refused; /* the clue has something whose meaning depends on what surrounds it */
};

void require_two_symbols(const struct link *link)
{
    const index_array *alphabet = &((const struct crossword *)link->source.puzzle)->alphabet;
    if (alphabet->count != 2 || alphabet->items[0] != '0' || alphabet->items[1] != '1')
        LINK_FAIL(link, "%s needs a game whose alphabet is 01", link->reduction->variant.option);
}

/* The paper has no sign for "matches nothing", but a word that is too long does the same. */
static void add_impossible(const struct pasting *pasting)
{
    if (pasting->spelling == SPELLING_WITH_COUNTS) {
        buffer_add_string(pasting->out, "[]");
        return;
    }
    buffer_add_string(pasting->out, "(");
    buffer_repeat(pasting->out, '0', (size_t)pasting->length + 1);
    buffer_add_string(pasting->out, ")");
}

static void add_node(struct pasting *pasting, uint32_t index);

static void add_child(struct pasting *pasting, const struct syntax_node *parent, uint32_t place)
{
    uint32_t child = syntax_child(&pasting->syntax, parent, place);
    enum syntax_kind kind = pasting->syntax.nodes.items[child].kind;
    bool brackets = parent->kind == SYNTAX_REPEAT
                        ? kind != SYNTAX_SET && kind != SYNTAX_GROUP
                        : parent->kind == SYNTAX_GROUP || kind == SYNTAX_CHOICE;
    buffer_add_string(pasting->out, brackets ? "(" : "");
    add_node(pasting, child);
    buffer_add_string(pasting->out, brackets ? ")" : "");
}

/* X{2,4} is XX(X|)(X|). A line has room for only so many Xs that are not empty, so a count past its
 * length is never written out. */
static void add_copies(struct pasting *pasting, const struct syntax_node *node)
{
    const struct syntax *syntax = &pasting->syntax;
    uint32_t least =
        syntax->nodes.items[syntax_child(syntax, node, 0)].may_be_empty ? 0 : node->least;
    if (least > pasting->length) {
        add_impossible(pasting);
        return;
    }
    for (uint32_t i = 0; i < least; i++)
        add_child(pasting, node, 0);
    if (node->most >= pasting->length) {
        add_child(pasting, node, 0);
        buffer_add_string(pasting->out, "*");
        return;
    }
    for (uint32_t i = least; i < node->most; i++) {
        buffer_add_string(pasting->out, "(");
        add_child(pasting, node, 0);
        buffer_add_string(pasting->out, "|)");
    }
}

static void add_repeat(struct pasting *pasting, const struct syntax_node *node)
{
    if (pasting->spelling == SPELLING_OF_THE_PAPER) {
        add_copies(pasting, node);
        return;
    }
    add_child(pasting, node, 0);
    if (node->most == UNBOUNDED)
        buffer_print(pasting->out, node->least ? "{%u,}" : "*", node->least);
    else
        buffer_print(pasting->out, "{%u,%u}", node->least, node->most);
}

static void add_node(struct pasting *pasting, uint32_t index)
{
    const struct syntax_node *node = &pasting->syntax.nodes.items[index];
    scope_tick(pasting->link->scope, 10);
    link_check_size(pasting->link, (double)pasting->out->bytes.count, MAX_REGEX_BYTES,
                    "characters of clues");
    if (node->kind == SYNTAX_SET) {
        bool zero = unit_set_has(syntax_set(&pasting->syntax, node->value), '0');
        bool one = unit_set_has(syntax_set(&pasting->syntax, node->value), '1');
        if (zero || one)
            buffer_add_string(pasting->out, zero ? (one ? "(0|1)" : "0") : "1");
        else
            add_impossible(pasting);
    } else if (node->kind == SYNTAX_REPEAT) {
        add_repeat(pasting, node);
    } else if (node->kind > SYNTAX_REPEAT) {
        pasting->is_refused = true;
    } else {
        for (uint32_t i = 0; i < node->child_count; i++) {
            buffer_add_string(pasting->out, i && node->kind == SYNTAX_CHOICE ? "|" : "");
            add_child(pasting, node, i);
        }
    }
}

void add_pasted_clue(const struct link *link, struct buffer *out, enum axis axis, uint32_t index,
                     enum spelling spelling)
{
    const struct crossword *game = link->source.puzzle;
    struct clue_list list = clues_of(game, axis, index);
    if (list.count == 0) {
        buffer_add_string(out, "(0|1)*");
        return;
    }
    const struct clue *clue = &game->clues.items[clue_id(game, list, 0)];
    const char *fault = list.count > 1 ? "has several clues" : NULL;
    for (size_t i = 0; spelling == SPELLING_WITH_COUNTS && i < clue->regex->written_count; i++)
        if (clue->regex->written[i] == '2')
            fault = "mentions 2, which the construction needs for itself";
    struct text rest = clue->text, other;
    if (!text_take_token(&rest, "01|*()", &other)) {
        buffer_add(out, clue->text);
    } else {
        struct scope *scope = scope_open(link->scope);
        struct pasting pasting = {link, out, spelling,
                                  axis == AXIS_ROW ? game->width : game->height,
                                  syntax_parse(scope, clue->text)};
        add_node(&pasting, pasting.syntax.root);
        if (pasting.is_refused)
            fault = "has an anchor, \\b, a lookaround or a backreference, "
                    "which would mean something else inside a larger clue";
        scope_close(scope);
    }
    if (fault)
        LINK_FAIL(link, "%s cannot take this game: %s %u %s", link->reduction->variant.option,
                  axis_name(game, axis), index + 1, fault);
    link_check_size(link, (double)out->bytes.count, MAX_REGEX_BYTES, "characters of clues");
}
