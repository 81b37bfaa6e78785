/* A Crozzle's rules, for a grid that reaches the goal anywhere on the board.
 *
 * - Each word has at most one placement, and some word has one.
 * - A placement writes its letters, and the cells just before and after it are empty.
 * - A cell has at most one letter, and has one only if a placement covers it.
 * - Two letters lie side by side only if a placement covers both. So every run is a listed word.
 * - The letters form few enough groups (crozzle_encode_groups).
 * - The score reaches the goal. Each word that is used counts, and so does each letter of a word
 *   across whose cell a word down covers too. */
#include "logic/sat/weighted_sum.h"
#include "puzzles/crozzle/solver/exact/encode.h"
#include "reduce/exports/plain/encoders.h"

/* The placements that say something of one cell, by direction. */
struct cell {
    literal_array covers[2], joins[2]; /* that cover it; and that cover the next cell too */
    int covered_down;
};

struct crozzle_encoder {
    struct scope *scope;
    const struct crozzle *puzzle;
    struct cnf *cnf;
    int32_t height, width;
    int first_filled, first_letter; /* variables: by cell, and by cell and letter */
    struct cell *cells;
};

static int any_of(const struct crozzle_encoder *encoder, literal_array literals)
{
    return cnf_or(encoder->cnf, literals.items, literals.count);
}

/* The cell of a placement's letter, or -1 outside the board. */
static int cell_of(const struct crozzle_encoder *encoder, struct placement at, int32_t letter)
{
    int32_t row = at.row + at.down * letter, column = at.column + !at.down * letter;
    bool is_inside = row >= 0 && row < encoder->height && column >= 0 && column < encoder->width;
    return is_inside ? row * encoder->width + column : -1;
}

static int is_filled(const struct crozzle_encoder *encoder, int cell)
{
    return cell < 0 ? LITERAL_FALSE : encoder->first_filled + cell;
}

static int has_letter(const struct crozzle_encoder *encoder, int cell, int letter)
{
    return encoder->first_letter + cell * (int)encoder->puzzle->letter_count + letter - 1;
}

static struct placement placement_of(const struct fact *fact)
{
    return (struct placement){(uint32_t)fact->about[0], fact->about[1], fact->about[2],
                              fact->about[3]};
}

static void encode_placement(const struct crozzle_encoder *encoder, struct placement at, int laid)
{
    struct word word = word_at(encoder->puzzle, at.word);
    CNF_CLAUSE(encoder->cnf, -laid, -is_filled(encoder, cell_of(encoder, at, -1)));
    CNF_CLAUSE(encoder->cnf, -laid, -is_filled(encoder, cell_of(encoder, at, word.length)));
    for (int32_t i = 0; i < word.length; i++) {
        int cell = cell_of(encoder, at, i);
        CNF_CLAUSE(encoder->cnf, -laid, has_letter(encoder, cell, word.letters[i]));
        ARRAY_PUSH(encoder->scope, encoder->cells[cell].covers[at.down], laid);
        if (i + 1 < word.length)
            ARRAY_PUSH(encoder->scope, encoder->cells[cell].joins[at.down], laid);
    }
}

static void encode_cell(const struct crozzle_encoder *encoder, int number)
{
    struct cell *cell = &encoder->cells[number];
    int filled = is_filled(encoder, number), letters[MAX_LETTERS];
    for (uint32_t i = 0; i < encoder->puzzle->letter_count; i++)
        letters[i] = has_letter(encoder, number, (int)i + 1);
    cnf_at_most_one(encoder->cnf, letters, encoder->puzzle->letter_count);
    int across = any_of(encoder, cell->covers[false]);
    cell->covered_down = any_of(encoder, cell->covers[true]);
    CNF_CLAUSE(encoder->cnf, -filled, across, cell->covered_down);
    CNF_CLAUSE(encoder->cnf, filled, -across);
    CNF_CLAUSE(encoder->cnf, filled, -cell->covered_down);
    for (int down = 0; down < 2; down++) {
        struct placement here = {0, number / encoder->width, number % encoder->width, down};
        CNF_CLAUSE(encoder->cnf, -filled, -is_filled(encoder, cell_of(encoder, here, 1)),
                   any_of(encoder, cell->joins[down]));
    }
}

static void add_term(struct scope *scope, sum_array *terms, int64_t value, int literal)
{
    sum term = {0};
    ARRAY_PUSH(scope, term, (struct threshold){value, literal});
    if (value > 0)
        ARRAY_PUSH(scope, *terms, term);
}

/* Given the facts of one word's placements, adds what it scores. Returns whether it is used. */
static int encode_word(const struct crozzle_encoder *encoder, const struct fact *facts,
                       size_t count, sum_array *terms)
{
    struct word word = word_at(encoder->puzzle, placement_of(facts).word);
    literal_array laid = {0};
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(encoder->scope, laid, facts[i].literal);
    cnf_at_most_one(encoder->cnf, laid.items, laid.count);
    int used = any_of(encoder, laid);
    add_term(encoder->scope, terms, encoder->puzzle->points, used);
    for (int32_t letter = 0; letter < word.length; letter++) {
        int crossed = cnf_variable(encoder->cnf);
        CNF_CLAUSE(encoder->cnf, -crossed, used);
        for (size_t i = 0; i < count; i++) {
            struct placement at = placement_of(&facts[i]);
            CNF_CLAUSE(encoder->cnf, -crossed, -facts[i].literal,
                       at.down ? LITERAL_FALSE
                               : encoder->cells[cell_of(encoder, at, letter)].covered_down);
        }
        add_term(encoder->scope, terms, encoder->puzzle->letters[word.letters[letter]].value,
                 crossed);
    }
    return used;
}

static void encode_score(const struct crozzle_encoder *encoder, const struct link *link)
{
    const struct fact *facts = link->facts.items;
    int64_t goal = encoder->puzzle->goal;
    sum_array terms = {0};
    literal_array used = {0}, enough = {0};
    for (size_t first = 0, end = 0; first < link->facts.count; first = end) {
        while (end < link->facts.count && facts[end].about[0] == facts[first].about[0])
            end++;
        ARRAY_PUSH(encoder->scope, used, encode_word(encoder, facts + first, end - first, &terms));
    }
    cnf_add_clause(encoder->cnf, used.items, used.count);
    if (goal == 0)
        return;
    sum total = cnf_add_sums(encoder->scope, encoder->cnf, terms, goal, NULL);
    for (size_t i = 0; i < total.count; i++)
        if (total.items[i].value >= goal)
            ARRAY_PUSH(encoder->scope, enough, total.items[i].literal);
    cnf_add_clause(encoder->cnf, enough.items, enough.count);
}

void encode_plain_crozzle(struct link *link, struct cnf *cnf)
{
    const struct crozzle *puzzle = link->source.puzzle;
    struct scope *scope = scope_open(link->scope);
    struct crozzle_encoder encoder = {scope, puzzle, cnf, (int32_t)puzzle->height,
                                      (int32_t)puzzle->width};
    int cells = encoder.height * encoder.width;
    for (uint32_t word = 0; word < word_count(puzzle); word++) {
        for (int i = 0; i < 2 * cells; i++) {
            struct placement at = {word, i / 2 / encoder.width, i / 2 % encoder.width, i % 2};
            if (cell_of(&encoder, at, word_at(puzzle, word).length - 1) >= 0)
                add_fact(link, (struct fact){cnf_variable(cnf),
                                             {(int32_t)word, at.row, at.column, at.down}});
        }
    }
    encoder.first_filled = cnf_variables(cnf, (uint64_t)cells);
    encoder.first_letter = cnf_variables(cnf, (uint64_t)cells * puzzle->letter_count);
    encoder.cells = NEW(scope, struct cell, (size_t)cells);
    FOR_EACH_FACT (fact, link)
        encode_placement(&encoder, placement_of(fact), fact->literal);
    for (int cell = 0; cell < cells; cell++)
        encode_cell(&encoder, cell);
    crozzle_encode_groups(&(struct crozzle_encoding){
        scope, puzzle, cnf, encoder.height, encoder.width, .first_cell = encoder.first_filled});
    encode_score(&encoder, link);
    scope_close(scope);
}
