#include "puzzles/crossword/game/game.h"

#include <string.h>

static void add_escaped(struct buffer *out, uint32_t character)
{
    if (character && character < 0x80 && strchr("\\.[]^-", (int)character))
        buffer_add_string(out, "\\");
    buffer_add_character(out, character);
}

static void write_class(const struct move_walk *walk, uint32_t cell, struct buffer *out)
{
    const struct symbols *symbols = &walk->generator->symbols;
    size_t allowed = 0, total = walk->generator->puzzle->alphabet.count;
    for (uint32_t symbol = 0; symbol < symbols->count; symbol++)
        allowed += walk_allows(walk, cell, symbol) ? symbol_size(symbols, symbol) : 0;
    if (allowed == total) {
        buffer_add_string(out, ".");
        return;
    }
    bool negated = allowed > 2 * (total - allowed);
    buffer_add_string(out, negated ? "[^" : "[");
    for (uint32_t symbol = 0; symbol < symbols->count; symbol++)
        for (uint32_t i = 0;
             walk_allows(walk, cell, symbol) != negated && i < symbol_size(symbols, symbol); i++)
            add_escaped(out, symbol_member(symbols, symbol, i));
    buffer_add_string(out, "]");
}

void walk_write_pattern(const struct move_walk *walk, struct buffer *out)
{
    struct automaton *automaton = walk->generator->automaton;
    const struct symbols *symbols = &walk->generator->symbols;
    uint32_t own = walk->lines[0], length = automaton_cells_left(automaton, own);
    bool is_one_word = true;
    for (uint32_t cell = 0; cell < length; cell++) {
        uint32_t next = STATE_DEAD, characters = 0, only = 0;
        for (uint32_t symbol = 0; symbol < symbols->count; symbol++) {
            if (!walk_allows(walk, cell, symbol) ||
                automaton_step(automaton, own, symbol) == STATE_DEAD)
                continue;
            next = automaton_union(automaton, next, automaton_step(automaton, own, symbol));
            characters += symbol_size(symbols, symbol);
            only = symbol_member(symbols, symbol, 0);
        }
        if (characters == 1)
            add_escaped(out, only);
        else
            write_class(walk, cell, out);
        is_one_word &= characters == 1;
        own = next;
    }
    if (is_one_word)
        out->bytes.count = 0;
}

static bool take_member(struct text *rest, bool escapes, const index_array *alphabet, uint64_t *set)
{
    uint32_t character;
    if (escapes)
        text_take_prefix(rest, "\\");
    if (!text_take_character(rest, &character))
        return false;
    if (sorted_has(alphabet, character))
        bits_add(set, sorted_search(alphabet->items, alphabet->count, character));
    return true;
}

const uint64_t *label_sets(struct scope *scope, const index_array *alphabet,
                           struct branch_label label, uint32_t length)
{
    size_t words = bits_words(alphabet->count);
    uint64_t *sets = scope_alloc(scope, length, words * sizeof *sets);
    bool is_pattern = !text_is_empty(label.like);
    struct text rest = is_pattern ? label.like : label.move;
    for (uint64_t *set = sets; set < sets + length * words; set += words) {
        bool negated = is_pattern && text_take_prefix(&rest, ".");
        if (!negated && is_pattern && text_take_prefix(&rest, "[")) {
            negated = text_take_prefix(&rest, "^");
            while (!text_take_prefix(&rest, "]"))
                if (!take_member(&rest, true, alphabet, set))
                    return NULL;
        } else if (!negated && !take_member(&rest, is_pattern, alphabet, set)) {
            return NULL;
        }
        for (size_t i = 0; negated && i < words; i++)
            set[i] = ~set[i];
    }
    return text_is_empty(rest) ? sets : NULL;
}
