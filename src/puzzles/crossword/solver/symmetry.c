/* Finds groups of interchangeable lines, and lists or counts the members of an orbit.
 *
 * Two parallel lines are interchangeable if their cells have the same domains, their clues match
 * the same texts, and every crossing clue gives the same answer when the two positions are
 * exchanged. Then exchanging the two lines maps solutions to solutions. The tests on clues use
 * decision diagrams, which are canonical. If a diagram is too large to build, or a line is not
 * compared with its group, a symmetry is missed, which costs time but never an answer. Only one
 * direction is used, so that sorting one group cannot disturb the order of another.
 *
 * This is known as row symmetry in a matrix model (Flener and others, "Breaking Row and Column
 * Symmetries in Matrix Models", 2002). Detecting it from the clues is particular to this
 * problem. */
#include "puzzles/crossword/solver/symmetry.h"

#include <assert.h>
#include <string.h>

#include "regex/fixed_length/diagram.h"

enum {
    DIAGRAM_WORK = 3000000,
    RECENT_GROUPS = 4, /* how many groups a line is compared with before it starts its own */
};

static bool same_domains(const struct network *network, const struct line *a, const struct line *b)
{
    assert(a->axis == b->axis && a->length == b->length);
    for (uint32_t i = 0; i < a->length; i++)
        if (memcmp(domain_of(network, a->cells[i]), domain_of(network, b->cells[i]),
                   network->words * sizeof(uint64_t)) != 0)
            return false;
    return true;
}

static bool same_language(struct network *network, struct form *a, struct form *b)
{
    return a->circuit == b->circuit || (network_diagram(network, a, DIAGRAM_WORK) != NO_ID &&
                                        a->diagram == network_diagram(network, b, DIAGRAM_WORK));
}

/* Whether each clue of line `a` has an equivalent on line `b`. */
static bool clues_included(struct network *network, uint32_t a, uint32_t b)
{
    const struct constraint *constraints = network->constraints;
    for (uint32_t i = network->first_constraint[a]; i < network->first_constraint[a + 1]; i++) {
        bool found = !constraints[i].enabled;
        for (uint32_t j = network->first_constraint[b];
             !found && j < network->first_constraint[b + 1]; j++)
            found = constraints[j].enabled &&
                    same_language(network, constraints[i].form, constraints[j].form);
        if (!found)
            return false;
    }
    return true;
}

/* The distinct forms of the constraints that cross the lines of an axis. */
struct crossing {
    struct form **forms;
    uint32_t count;
};

static struct crossing crossing_forms(struct scope *scope, const struct network *network,
                                      enum axis axis)
{
    struct crossing crossing = {NEW(scope, struct form *, network->constraint_count)};
    struct interner seen = {.scope = scope};
    for (uint32_t i = 0; i < network->constraint_count; i++) {
        const struct constraint *constraint = &network->constraints[i];
        if (constraint->enabled && line_of(network, i)->axis != axis &&
            interner_add(&seen, &constraint->form->circuit, sizeof(uint32_t)) == crossing.count)
            crossing.forms[crossing.count++] = constraint->form;
    }
    return crossing;
}

static bool interchangeable(struct network *network, struct crossing crossing, uint32_t a,
                            uint32_t b)
{
    const struct line *first = &network->layout->lines[a], *second = &network->layout->lines[b];
    if (!same_domains(network, first, second))
        return false;
    for (uint32_t i = 0; i < crossing.count; i++) {
        uint32_t diagram = network_diagram(network, crossing.forms[i], DIAGRAM_WORK);
        if (diagram == NO_ID ||
            !diagram_is_symmetric(network->circuits, diagram, first->index, second->index)) {
            /* The clue that told these two apart will likely tell the next two apart. */
            struct form *separating = crossing.forms[i];
            crossing.forms[i] = crossing.forms[0];
            crossing.forms[0] = separating;
            return false;
        }
    }
    return clues_included(network, a, b) && clues_included(network, b, a);
}

/* Exchanging neighbours in a list can produce every permutation of it. So a line need only be
 * compared with the latest line of a group. */
static struct symmetry find_on_axis(struct scope *scope, struct network *network, enum axis axis)
{
    const struct layout *layout = network->layout;
    uint32_t first = axis == AXIS_ROW ? 0 : layout->height;
    uint32_t count = axis == AXIS_ROW ? layout->height : layout->width;
    struct crossing crossing = crossing_forms(scope, network, axis);
    uint32_t *next = NEW(scope, uint32_t, count); /* in its group, or 0 */
    bool *joined = NEW(scope, bool, count);
    uint32_t recent[RECENT_GROUPS], recent_count = 0; /* their latest lines, newest first */
    for (uint32_t line = 0; line < count; line++) {
        uint32_t at = 0;
        while (at < recent_count &&
               !interchangeable(network, crossing, first + recent[at], first + line))
            at++;
        joined[line] = at < recent_count;
        if (joined[line])
            next[recent[at]] = line;
        else if (recent_count < RECENT_GROUPS)
            recent_count++;
        else
            at--;
        assert(at < recent_count && recent_count <= RECENT_GROUPS);
        memmove(recent + 1, recent, at * sizeof *recent);
        recent[0] = line;
    }

    struct symmetry symmetry = {layout};
    ARRAY_PUSH(scope, symmetry.starts, 0);
    for (uint32_t head = 0; head < count; head++) {
        if (joined[head] || !next[head])
            continue;
        ARRAY_PUSH(scope, symmetry.lines, first + head);
        for (uint32_t line = next[head]; line; line = next[line])
            ARRAY_PUSH(scope, symmetry.lines, first + line);
        ARRAY_PUSH(scope, symmetry.starts, (uint32_t)symmetry.lines.count);
    }
    symmetry.sources = NEW(scope, uint32_t, symmetry.lines.count);
    return symmetry;
}

/* The number of pairs of interchangeable lines. */
static uint64_t pair_count(const struct symmetry *symmetry)
{
    uint64_t pairs = 0;
    for (size_t group = 1; group < symmetry->starts.count; group++) {
        uint64_t size = symmetry->starts.items[group] - symmetry->starts.items[group - 1];
        pairs += size * (size - 1) / 2;
    }
    return pairs;
}

struct symmetry symmetry_find(struct scope *scope, struct network *network)
{
    if (network->layout->puzzle->hexagon)
        return (struct symmetry){network->layout};
    struct symmetry rows = find_on_axis(scope, network, AXIS_ROW);
    struct symmetry columns = find_on_axis(scope, network, AXIS_COLUMN);
    return pair_count(&columns) > pair_count(&rows) ? columns : rows;
}

static bool same_text(const struct layout *layout, const uint32_t *cells, uint32_t a, uint32_t b)
{
    for (uint32_t i = 0; i < layout->lines[a].length; i++)
        if (cells[layout->lines[a].cells[i]] != cells[layout->lines[b].cells[i]])
            return false;
    return true;
}

/* In a sorted solution equal lines are neighbours. They get the same source, so that permuting the
 * sources never gives the same grid twice. */
void orbit_begin(struct symmetry *symmetry, const uint32_t *sorted)
{
    const uint32_t *lines = symmetry->lines.items, *starts = symmetry->starts.items;
    for (size_t group = 1; group < symmetry->starts.count; group++)
        for (uint32_t i = starts[group - 1]; i < starts[group]; i++)
            symmetry->sources[i] =
                i > starts[group - 1] && same_text(symmetry->layout, sorted, lines[i - 1], lines[i])
                    ? symmetry->sources[i - 1]
                    : lines[i];
}

static void exchange(uint32_t *a, uint32_t *b)
{
    uint32_t kept = *a;
    *a = *b;
    *b = kept;
}

/* The next arrangement in lexicographic order; after the last, the first again, and false. */
static bool next_permutation(uint32_t *items, size_t count)
{
    assert(count > 1);
    size_t tail = count - 1;
    while (tail > 0 && items[tail - 1] >= items[tail])
        tail--;
    for (size_t low = tail, high = count - 1; low < high; low++, high--)
        exchange(&items[low], &items[high]);
    if (tail == 0)
        return false;
    size_t larger = tail;
    while (items[larger] <= items[tail - 1])
        larger++;
    assert(larger < count);
    exchange(&items[tail - 1], &items[larger]);
    return true;
}

bool orbit_next(struct symmetry *symmetry, const uint32_t *sorted, uint32_t *member)
{
    const uint32_t *starts = symmetry->starts.items;
    bool advanced = false;
    for (size_t group = 1; !advanced && group < symmetry->starts.count; group++)
        advanced = next_permutation(symmetry->sources + starts[group - 1],
                                    starts[group] - starts[group - 1]);
    for (size_t i = 0; advanced && i < symmetry->lines.count; i++) {
        const struct line *to = &symmetry->layout->lines[symmetry->lines.items[i]];
        const struct line *from = &symmetry->layout->lines[symmetry->sources[i]];
        for (uint32_t j = 0; j < to->length; j++)
            member[to->cells[j]] = sorted[from->cells[j]];
    }
    return advanced;
}

/* A multinomial coefficient for each group, built so that every division is exact. */
void orbit_scale(struct scope *scope, const struct symmetry *symmetry, bignum *number)
{
    const uint32_t *starts = symmetry->starts.items;
    for (size_t group = 1; group < symmetry->starts.count; group++) {
        uint32_t run = 1;
        for (uint32_t i = starts[group - 1] + 1; i < starts[group]; i++) {
            assert(symmetry->sources[i - 1] <= symmetry->sources[i]);
            run = symmetry->sources[i] == symmetry->sources[i - 1] ? run + 1 : 1;
            bignum_scale(scope, number, i - starts[group - 1] + 1);
            bignum_divide(number, run);
        }
    }
}
