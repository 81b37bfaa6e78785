/* Divides the alphabet into symbols by partition refinement. All the characters start in one class,
 * and each set that a regex tests splits every class into its members and the rest. Two characters
 * that end in the same class pass exactly the same tests. symbols.h says when they may be merged in
 * spite of backreferences. */
#include "regex/fixed_length/symbols.h"

#include <assert.h>

#include "base/containers/bits.h"

struct partition {
    struct scope *scope;
    const uint32_t *alphabet;
    size_t size;
    uint32_t *class_of;   /* by index in the alphabet */
    index_array split_to; /* by class: where the current set's members go, if >= first_new */
    uint32_t first_new;
};

static uint32_t new_class(struct partition *partition)
{
    ARRAY_PUSH(partition->scope, partition->split_to, 0);
    return (uint32_t)partition->split_to.count - 1;
}

static void split_by_set(struct partition *partition, struct unit_set set)
{
    partition->first_new = (uint32_t)partition->split_to.count;
    for (size_t r = 0; r < set.count; r++) {
        size_t i = sorted_search(partition->alphabet, partition->size, set.ranges[r].first);
        for (; i < partition->size && partition->alphabet[i] <= set.ranges[r].last; i++) {
            uint32_t old = partition->class_of[i];
            if (partition->split_to.items[old] < partition->first_new) {
                uint32_t fresh = new_class(partition);
                partition->split_to.items[old] = fresh;
            }
            partition->class_of[i] = partition->split_to.items[old];
            scope_tick(partition->scope, 1);
        }
    }
}

static void split_by_regexes(struct partition *partition, struct symbol_sources sources)
{
    struct interner seen = {.scope = partition->scope};
    for (size_t i = 0; i < sources.regex_count; i++) {
        const struct regex *regex = sources.regexes[i];
        for (uint32_t s = 0; s < regex->set_count + regex->has_word_boundary; s++) {
            struct unit_set set = s < regex->set_count ? regex->sets[s] : WORD_UNITS;
            uint32_t known = interner_count(&seen);
            if (interner_add(&seen, set.ranges, set.count * sizeof *set.ranges) == known)
                split_by_set(partition, set);
        }
    }
}

static bool may_merge(struct symbol_sources sources, enum merging merging)
{
    for (size_t i = 0; i < sources.regex_count; i++)
        if (merging == MERGE_TO_COUNT ? sources.regexes[i]->capture_count > 0
                                      : sources.regexes[i]->compares_in_lookaround)
            return false;
    return merging != MERGE_NOTHING;
}

/* Numbers the classes that are in use, going round the alphabet from A. */
static struct symbols collect(struct scope *scope, const struct partition *partition)
{
    size_t size = partition->size, start = sorted_search(partition->alphabet, size, 'A');
    struct symbols symbols = {
        .first = NEW(scope, uint32_t, size + 2),
        .members = NEW(scope, uint32_t, size),
        .has_astral = size > 0 && is_astral(partition->alphabet[size - 1]),
    };
    uint32_t *number = NEW(partition->scope, uint32_t, partition->split_to.count); /* from 1 */
    for (size_t i = 0; i < size; i++) {
        assert(i == 0 || partition->alphabet[i - 1] < partition->alphabet[i]);
        uint32_t class = partition->class_of[(start + i) % size];
        if (!number[class])
            number[class] = ++symbols.count;
        symbols.first[number[class] + 1]++;
    }
    for (uint32_t s = 1; s <= symbols.count; s++)
        symbols.first[s + 1] += symbols.first[s];
    for (size_t i = 0; i < size; i++) {
        size_t at = (start + i) % size;
        symbols.members[symbols.first[number[partition->class_of[at]]]++] = partition->alphabet[at];
    }
    assert(symbols.first[symbols.count] == size);
    symbols.words = MAX(bits_words(symbols.count), 1);
    return symbols;
}

struct symbols symbols_make(struct scope *scope, struct symbol_sources sources,
                            enum merging merging)
{
    struct scope *scratch = scope_open(scope);
    struct partition partition = {
        .scope = scratch,
        .alphabet = sources.alphabet,
        .size = sources.alphabet_size,
        .class_of = NEW(scratch, uint32_t, sources.alphabet_size),
    };
    new_class(&partition);
    bool merged = may_merge(sources, merging);
    if (merged)
        split_by_regexes(&partition, sources);
    for (size_t i = 0; i < partition.size; i++)
        if (!merged || is_astral(partition.alphabet[i]))
            partition.class_of[i] = new_class(&partition);
    for (size_t i = 0; i < sources.singled_out_count; i++) {
        size_t at = sorted_search(partition.alphabet, partition.size, sources.singled_out[i]);
        if (at < partition.size && partition.alphabet[at] == sources.singled_out[i])
            partition.class_of[at] = new_class(&partition);
    }
    struct symbols symbols = collect(scope, &partition);
    scope_close(scratch);
    return symbols;
}

uint32_t symbols_find(const struct symbols *symbols, uint32_t character)
{
    for (uint32_t symbol = 0; symbol < symbols->count; symbol++)
        for (uint32_t i = 0; i < symbol_size(symbols, symbol); i++)
            if (symbol_member(symbols, symbol, i) == character)
                return symbol;
    return NO_ID;
}
