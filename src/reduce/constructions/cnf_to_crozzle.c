/* The words form a lattice of N rows and N + 1 columns, with a D between each two of its letters.
 * Row i reads L..L E A..A with the E in column i, and column j reads A..A E L..L. An L stands for C
 * where a clause's row meets a true variable of that clause, and otherwise for B. A clause's row
 * has a word for each way to satisfy it, and a variable's column has one for each value.
 *
 * No word holds DD, so no two words can lie side by side, and a line has room for only one. Every
 * letter is worth the same, so only the full lattice reaches the goal. There the Es must run down
 * the diagonal, which puts each word in its own place, and the crossings make all the rows agree
 * with one assignment. The construction is this project's own; the proof is in
 * docs/proofs/crozzle.md. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "puzzles/crozzle/model.h"
#include "puzzles/crozzle/type.h"
#include "reduce/constructions/source_formula.h"

/* A clause of w variables has up to 2^w words, so longer ones are split. */
enum { MOST_VARIABLES = 3, SMALLEST_LATTICE = 3, LETTER_VALUE = 2 };

struct lattice {
    struct cnf cnf;
    struct clause_index index;
    index_array sources; /* by clause: the clause of the formula that it was split from */
    size_t variables, side;
};

/* Lists the clause's distinct variables, but stops at MOST_VARIABLES + 1 of them. Returns how many
 * it listed. */
static size_t list_variables(const int *clause, int *variables)
{
    size_t count = 0;
    for (; *clause && count <= MOST_VARIABLES; clause++) {
        size_t at = 0;
        while (at < count && variables[at] != literal_variable(*clause))
            at++;
        if (at == count)
            variables[count++] = literal_variable(*clause);
    }
    return count;
}

/* (a b c d e) becomes (a b y)(-y c z)(-z d e). */
static void add_split(struct lattice *lattice, const int *clause, uint32_t source)
{
    int variables[MOST_VARIABLES + 1], carried = LITERAL_FALSE;
    size_t left = (size_t)(clause_end(clause) - clause);
    if (list_variables(clause, variables) <= MOST_VARIABLES) {
        cnf_add_clause(&lattice->cnf, clause, left);
    } else {
        assert(left > MOST_VARIABLES);
        for (carried = *clause++, left--; left > 2; left--) {
            int fresh = cnf_variable(&lattice->cnf);
            CNF_CLAUSE(&lattice->cnf, carried, *clause, fresh);
            clause++;
            carried = -fresh;
        }
        CNF_CLAUSE(&lattice->cnf, carried, clause[0], clause[1]);
    }
    while (lattice->sources.count < lattice->cnf.clause_count)
        ARRAY_PUSH(lattice->cnf.scope, lattice->sources, source);
}

static const int *clause_of_row(const struct lattice *lattice, size_t row)
{
    bool has_one = row >= lattice->variables && row - lattice->variables < lattice->index.count;
    return has_one ? lattice->index.clauses[row - lattice->variables] : NULL;
}

static char letter_at(const struct lattice *lattice, const int8_t *values, size_t row,
                      size_t column)
{
    assert(row < lattice->side && column <= lattice->side);
    const int *clause = clause_of_row(lattice, row);
    int variable = (int)column + 1;
    if (column >= row)
        return column == row ? 'E' : 'A';
    return clause && column < lattice->variables && values[variable] == IS_TRUE &&
                   (clause_has(clause, variable) || clause_has(clause, -variable))
               ? 'C'
               : 'B';
}

static const char *spell(struct scope *scope, const struct lattice *lattice, const int8_t *values,
                         size_t line, bool down)
{
    size_t count = lattice->side + !down;
    char *word = NEW(scope, char, 2 * count);
    memset(word, 'D', 2 * count - 1);
    for (size_t i = 0; i < count; i++)
        word[2 * i] = letter_at(lattice, values, down ? i : line, down ? line : i);
    scope_tick(scope, 10 * count);
    return word;
}

static bool is_satisfied(const int *clause, const int8_t *values)
{
    while (*clause && literal_truth(values, *clause) != IS_TRUE)
        clause++;
    return *clause != 0;
}

static int compare_words(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void list_words(struct scope *scope, const struct lattice *lattice, json_t *list)
{
    ARRAY(const char *) words = {0};
    int8_t *values = NEW(scope, int8_t, lattice->side + 2);
    for (size_t row = 0; row < lattice->side; row++) {
        const int *clause = clause_of_row(lattice, row);
        int variables[MOST_VARIABLES + 1];
        size_t count = clause ? list_variables(clause, variables) : 0;
        assert(count <= MOST_VARIABLES);
        for (unsigned bits = 0; bits < 1U << count; bits++) {
            for (size_t i = 0; i < count; i++)
                values[variables[i]] = bits >> i & 1 ? IS_TRUE : IS_FALSE;
            if (!clause || is_satisfied(clause, values))
                ARRAY_PUSH(scope, words, spell(scope, lattice, values, row, false));
        }
    }
    for (size_t i = 0; i < 2 * (lattice->side + 1); i++) {
        values[i / 2 + 1] = i % 2 ? IS_TRUE : IS_FALSE;
        ARRAY_PUSH(scope, words, spell(scope, lattice, values, i / 2, true));
    }
    if (words.items)
        qsort(words.items, words.count, sizeof *words.items, compare_words);
    for (size_t i = 0; i < words.count; i++)
        if (i == 0 || strcmp(words.items[i - 1], words.items[i]) != 0)
            json_push(scope, list, json_string(words.items[i]));
}

static json_t *construct(struct link *link)
{
    struct scope *scope = link->scope;
    const struct cnf *cnf = &formula_of(link)->cnf;
    struct lattice *lattice = link->plan = NEW(scope, struct lattice, 1);
    lattice->cnf = (struct cnf){scope, cnf->variable_count};
    uint32_t source = 0;
    FOR_EACH_CLAUSE (clause, cnf)
        add_split(lattice, distinct_literals(scope, clause), source++);
    lattice->variables = (size_t)lattice->cnf.variable_count;
    json_int_t n =
        (json_int_t)MAX(lattice->variables + lattice->cnf.clause_count, SMALLEST_LATTICE);
    link_check_size(link, 2 * (double)n + 1, MAX_WORD_LENGTH, "letters a word");
    link_check_size(link, 2 * (double)n * (2 * (double)n + 7 * (double)lattice->cnf.clause_count),
                    MAX_REDUCED_SIZE, "letters");
    lattice->side = (size_t)n;
    lattice->index = clause_index_make(scope, &lattice->cnf);
    json_t *puzzle = json_owned(
        scope, json_pack("{s:I,s:I,s:I}", "height", 2 * n - 1, "width", 2 * n + 1, "goal",
                         DEFAULT_POINTS * (2 * n + 1) + LETTER_VALUE * n * (n + 1)));
    list_words(scope, lattice, json_put(scope, puzzle, "words", json_array()));
    return puzzle;
}

/* A variable that splits a clause is true while the clause is not satisfied yet. */
static int8_t *extend_values(const struct link *link, const int8_t *given)
{
    const struct lattice *lattice = link->plan;
    int8_t *values = NEW(link->scope, int8_t, lattice->side + 2);
    memcpy(values, given, (size_t)formula_of(link)->cnf.variable_count + 1);
    FOR_EACH_CLAUSE (clause, &lattice->cnf) {
        int last = *clause ? clause_end(clause)[-1] : 0;
        if (last > formula_of(link)->cnf.variable_count)
            values[last] = is_satisfied(clause, values) ? IS_FALSE : IS_TRUE;
    }
    return values;
}

static const void *embed(const struct link *link, const void *solution)
{
    const struct lattice *lattice = link->plan;
    const struct crozzle *puzzle = link->target.puzzle;
    const int8_t *values = extend_values(link, solution);
    placement_array *grid = NEW(link->scope, placement_array, 1);
    for (size_t i = 0; i <= 2 * lattice->side; i++) {
        bool down = i % 2 == 0;
        const char *word = spell(link->scope, lattice, values, i / 2, down);
        size_t length = strlen(word);
        uint8_t *letters = NEW(link->scope, uint8_t, length);
        for (size_t j = 0; j < length; j++)
            letters[j] = letter_of(puzzle, (uint32_t)word[j]);
        int32_t place = (int32_t)(i / 2 * 2);
        uint32_t id = interner_find(&puzzle->words, letters, length);
        if (id != NO_ID) /* a false clause has no word */
            ARRAY_PUSH(link->scope, *grid,
                       (struct placement){id, down ? 0 : place, down ? place : 0, down});
    }
    return grid;
}

static const void *lift(const struct link *link, const void *solution)
{
    const struct crozzle *puzzle = link->target.puzzle;
    const placement_array *grid = solution;
    int8_t *values = source_values(link);
    for (size_t i = 0; i < grid->count; i++) {
        struct placement placement = grid->items[i];
        struct word word = word_at(puzzle, placement.word);
        int variable = placement.column / 2 + 1;
        if (placement.down && placement.column % 2 == 0 &&
            variable <= formula_of(link)->cnf.variable_count)
            values[variable] = memchr(word.letters, letter_of(puzzle, 'C'), (size_t)word.length)
                                   ? IS_TRUE
                                   : IS_FALSE;
    }
    return values;
}

static void explain_link(const struct link *link, struct explanation *explanation)
{
    const struct lattice *lattice = link->plan;
    const struct formula *formula = formula_of(link);
    struct scope *scope = explanation->scope;
    int64_t n = (int64_t)lattice->side;
    explain_clauses(link, explanation);
    if (lattice->cnf.variable_count > formula->cnf.variable_count)
        explain(explanation, "Clauses of more than three variables are split, "
                             "with new variables to join the parts.");
    explain(explanation,
            "Every other letter of a word is D, and no word holds DD, "
            "so no two words can lie side by side. "
            "A line has room for one word, and every letter is worth 2. "
            "So the goal takes a full lattice: %lld words across and %lld down, "
            "in every other line, and all crossing. Each row has one E, with As above it, "
            "which forces the Es onto the diagonal and each word into its own line.",
            (long long)n, (long long)n + 1);
    explain(explanation,
            "Where a clause's row meets the column of one of its variables, "
            "C means true and B false. A variable has a word for each value, "
            "and a clause a word for each way to satisfy it. "
            "So the lattice can be filled exactly when one assignment satisfies every clause.");
    for (int variable = 1; variable <= formula->cnf.variable_count; variable++)
        explain_region(
            explanation,
            (struct region){"variable", {0, 2 * (int64_t)variable - 2, 2 * n - 1, 1}, variable},
            "%s, true if its word has a C", variable_words(scope, formula, variable));
    struct clause_index given = clause_index_make(scope, &formula->cnf);
    for (uint32_t i = 0; i < lattice->index.count; i++) {
        uint32_t source = lattice->sources.items[i];
        bool is_part = (i && lattice->sources.items[i - 1] == source) ||
                       (i + 1 < lattice->index.count && lattice->sources.items[i + 1] == source);
        explain_region(explanation,
                       (struct region){"clause",
                                       {2 * (int64_t)(lattice->variables + i), 0, 1, 2 * n + 1},
                                       .clause = source + 1},
                       "%s%s", is_part ? "a part of " : "",
                       clause_words(scope, formula, source, given.clauses[source]));
    }
}

const struct reduction CNF_TO_CROZZLE = {
    .name = "cnf-to-crozzle",
    .from = &CNF_TYPE,
    .to = &CROZZLE_TYPE,
    .summary = "A lattice of words, and a goal that only it reaches",
    .construct = construct,
    .embed = embed,
    .lift = lift,
    .explain = explain_link,
};
