/* Encodes a Crozzle as CNF. There is a variable for each placement of each word, and one for each
 * cell. The clauses say that a word has at most one placement, that the cells at its ends are
 * empty, that a cell has at most one letter and has one only if a placement covers it, and that two
 * letters touch only inside a word. Together these make every maximal run a listed word. The score
 * is added up by logic/sat/weighted_sum.c.
 *
 * Any legal grid can be slid until it touches the top row and the left column, and it then
 * satisfies the clauses. So if the formula has no model, no grid reaches the goal. The encoding is
 * particular to this problem. */
#include "puzzles/crozzle/solver/exact/encode.h"

#include <assert.h>

enum { LITERALS_PER_LETTER = 5, LITERALS_PER_CELL = 400 };

/* One group fits a square whose side is the total length of the words. */
static int64_t reach_of(const struct crozzle *puzzle, bool down)
{
    int64_t side = down ? puzzle->height : puzzle->width, total = 0;
    for (uint32_t word = 0; word < word_count(puzzle); word++)
        total += word_at(puzzle, word).length;
    return puzzle->groups == 1 ? MIN(side, total) : side;
}

static int64_t common_divisor(int64_t a, int64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

double crozzle_encoding_size(const struct crozzle *puzzle, bool whole_board)
{
    double height = (double)(whole_board ? puzzle->height : reach_of(puzzle, true)),
           width = (double)(whole_board ? puzzle->width : reach_of(puzzle, false));
    double size = LITERALS_PER_CELL * height * width, most = 0;
    int64_t unit = puzzle->points;
    for (uint32_t index = 0; index < word_count(puzzle); index++) {
        struct word word = word_at(puzzle, index);
        size +=
            LITERALS_PER_LETTER * word.length *
            (height * MAX(width - word.length + 1, 0) + width * MAX(height - word.length + 1, 0));
        most += (double)puzzle->points;
        for (int32_t i = 0; i < word.length; i++) {
            unit = common_divisor(unit, puzzle->letters[word.letters[i]].value);
            most += (double)puzzle->letters[word.letters[i]].value;
        }
    }
    double steps = MIN((double)puzzle->goal, most) / (double)MAX(unit, 1);
    return size + steps * steps * (height + width);
}

/* What the placements say of one cell. */
struct cell_lists {
    literal_array starts[2]; /* by direction: the placements that start here */
    literal_array joins[2];  /* by direction: those that cover this cell and the next */
    index_array letters;
    ARRAY(literal_array) spellers; /* for each of `letters`, the placements that put it here */
};

/* The literal which says that a cell holds a letter. It is false outside the board. */
static int filled(const struct crozzle_encoding *encoding, int32_t row, int32_t column)
{
    bool inside = row >= 0 && row < encoding->height && column >= 0 && column < encoding->width;
    return inside ? encoding->first_cell + row * encoding->width + column : LITERAL_FALSE;
}

static void list_placements(struct crozzle_encoding *encoding)
{
    literal_array literals = {0};
    encoding->first_placement = encoding->cnf->variable_count + 1;
    for (uint32_t word = 0; word < word_count(encoding->puzzle); word++) {
        int32_t last = word_at(encoding->puzzle, word).length - 1;
        for (int down = 0; down < 2; down++)
            for (int32_t row = 0; row + (down ? last : 0) < encoding->height; row++)
                for (int32_t column = 0; column + (down ? 0 : last) < encoding->width; column++)
                    ARRAY_PUSH(encoding->scope, encoding->placements,
                               (struct placement){word, row, column, down});
    }
    cnf_variables(encoding->cnf, encoding->placements.count);
    encoding->first_cell =
        cnf_variables(encoding->cnf, (uint64_t)encoding->height * (uint64_t)encoding->width);
    for (size_t i = 0; i < encoding->placements.count; i++) {
        ARRAY_PUSH(encoding->scope, literals, encoding->first_placement + (int)i);
        if (i + 1 == encoding->placements.count ||
            encoding->placements.items[i + 1].word != encoding->placements.items[i].word) {
            cnf_at_most_one(encoding->cnf, literals.items, literals.count);
            literals.count = 0;
        }
    }
}

static void file_placement(const struct crozzle_encoding *encoding, struct scope *scope,
                           struct cell_lists *cells, struct placement placement, int literal)
{
    struct word word = word_at(encoding->puzzle, placement.word);
    int32_t down = placement.down, right = !placement.down;
    assert(placement.row + down * (word.length - 1) < encoding->height);
    assert(placement.column + right * (word.length - 1) < encoding->width);
    CNF_CLAUSE(encoding->cnf, -literal,
               -filled(encoding, placement.row - down, placement.column - right));
    CNF_CLAUSE(encoding->cnf, -literal,
               -filled(encoding, placement.row + down * word.length,
                       placement.column + right * word.length));
    for (int32_t i = 0; i < word.length; i++) {
        struct cell_lists *cell =
            &cells[(placement.row + down * i) * encoding->width + placement.column + right * i];
        if (i == 0)
            ARRAY_PUSH(scope, cell->starts[down], literal);
        if (i + 1 < word.length)
            ARRAY_PUSH(scope, cell->joins[down], literal);
        size_t at = 0;
        while (at < cell->letters.count && cell->letters.items[at] != word.letters[i])
            at++;
        if (at == cell->spellers.count) {
            ARRAY_PUSH(scope, cell->letters, word.letters[i]);
            ARRAY_PUSH(scope, cell->spellers, (literal_array){0});
        }
        ARRAY_PUSH(scope, cell->spellers.items[at], literal);
    }
}

static int any_of(struct cnf *cnf, literal_array literals)
{
    return cnf_or(cnf, literals.items, literals.count);
}

/* Gives the cell one letter if it is filled, and none if not. Returns what it scores: its letter's
 * value if it is `crossed`, and otherwise nothing. */
static sum encode_letter(const struct crozzle_encoding *encoding, struct scope *scope,
                         const struct cell_lists *cell, int is_filled, int crossed)
{
    assert(cell->letters.count == cell->spellers.count);
    struct cnf *cnf = encoding->cnf;
    literal_array letters = {0}, worthy = {0};
    for (size_t i = 0; i < cell->spellers.count; i++)
        ARRAY_PUSH(scope, letters, any_of(cnf, cell->spellers.items[i]));
    cnf_at_most_one(cnf, letters.items, letters.count);
    int has_letter = any_of(cnf, letters);
    CNF_CLAUSE(cnf, is_filled, -has_letter);
    CNF_CLAUSE(cnf, -is_filled, has_letter);
    sum gain = {0};
    for (int64_t passed = 0, value; crossed != LITERAL_FALSE; passed = value) {
        value = INT64_MAX;
        worthy.count = 0;
        for (size_t i = 0; i < letters.count; i++) {
            int64_t own = encoding->puzzle->letters[cell->letters.items[i]].value;
            if (own > passed) {
                value = MIN(value, own);
                ARRAY_PUSH(scope, worthy, letters.items[i]);
            }
        }
        if (worthy.count == 0)
            break;
        ARRAY_PUSH(scope, gain,
                   (struct threshold){value, worthy.count == letters.count
                                                 ? crossed
                                                 : cnf_and(cnf, crossed, any_of(cnf, worthy))});
    }
    return gain;
}

/* Returns a literal for each cell and direction, which says that a word covers both that cell and
 * the next. Two letters may touch only where it is true. */
static const int *encode_joins(const struct crozzle_encoding *encoding, struct scope *scope,
                               const struct cell_lists *cells)
{
    int *joins = NEW(scope, int, 2 * (size_t)encoding->height * (size_t)encoding->width);
    for (int32_t i = 0; i < 2 * encoding->height * encoding->width; i++) {
        int32_t row = i / 2 / encoding->width, column = i / 2 % encoding->width, down = i % 2;
        joins[i] = any_of(encoding->cnf, cells[i / 2].joins[down]);
        CNF_CLAUSE(encoding->cnf, -filled(encoding, row, column),
                   -filled(encoding, row + down, column + !down), joins[i]);
    }
    return joins;
}

/* Encodes the cells and the score, which has three parts: the words across, the words down and the
 * crossings. Each is added up line by line, because the terms of one line limit each other most. */
static void encode_cells(struct crozzle_encoding *encoding, struct scope *scope,
                         const struct cell_lists *cells)
{
    struct cnf *cnf = encoding->cnf;
    const int *joins = encode_joins(encoding, scope, cells);
    int64_t goal = encoding->puzzle->goal, points = encoding->puzzle->points;
    int32_t width = encoding->width;
    sum_array parts = {0};
    for (int kind = 0; kind < 3; kind++) {
        bool down = kind == 1, crossings = kind == 2;
        sum_array lines = {0};
        for (int32_t line = 0; line < (down ? width : encoding->height); line++) {
            sum_array terms = {0};
            for (int32_t i = 0; i < (down ? encoding->height : width); i++) {
                int32_t row = down ? i : line, column = down ? line : i,
                        cell = row * width + column;
                sum term = {0};
                if (crossings) {
                    int across = cnf_or(
                        cnf, (int[]){joins[2 * cell], column ? joins[2 * cell - 2] : LITERAL_FALSE},
                        2);
                    int downward =
                        cnf_or(cnf,
                               (int[]){joins[2 * cell + 1],
                                       row ? joins[2 * (cell - width) + 1] : LITERAL_FALSE},
                               2);
                    term =
                        encode_letter(encoding, scope, &cells[cell], filled(encoding, row, column),
                                      cnf_and(cnf, across, downward));
                } else if (points && cells[cell].starts[down].count) {
                    ARRAY_PUSH(scope, term,
                               (struct threshold){points, any_of(cnf, cells[cell].starts[down])});
                }
                ARRAY_PUSH(scope, terms, term);
            }
            ARRAY_PUSH(scope, lines, cnf_add_sums(scope, cnf, terms, MAX(goal, 1), NULL));
        }
        ARRAY_PUSH(scope, parts,
                   cnf_add_sums(scope, cnf, lines, MAX(goal, 1), &encoding->subtotals));
    }
    sum total = cnf_add_sums(scope, cnf, parts, MAX(goal, 1), NULL);
    size_t at = 0;
    while (at < total.count && total.items[at].value < goal)
        at++;
    encoding->reaches_goal = goal == 0          ? LITERAL_TRUE
                             : at < total.count ? total.items[at].literal
                                                : LITERAL_FALSE;
}

struct crozzle_encoding crozzle_encode(struct scope *scope, const struct crozzle *puzzle,
                                       struct cnf *cnf)
{
    assert(puzzle->goal != NO_GOAL);
    struct crozzle_encoding encoding = {scope, puzzle, cnf, (int32_t)reach_of(puzzle, true),
                                        (int32_t)reach_of(puzzle, false)};
    list_placements(&encoding);
    struct scope *scratch = scope_open(scope);
    struct cell_lists *cells =
        NEW(scratch, struct cell_lists, (size_t)encoding.height * (size_t)encoding.width);
    for (size_t i = 0; i < encoding.placements.count; i++)
        file_placement(&encoding, scratch, cells, encoding.placements.items[i],
                       encoding.first_placement + (int)i);
    encode_cells(&encoding, scope, cells);
    for (int down = 0; down < 2; down++) {
        literal_array edge = {0};
        for (int32_t i = 0; i < (down ? encoding.height : encoding.width); i++)
            ARRAY_PUSH(scratch, edge, filled(&encoding, down ? i : 0, down ? 0 : i));
        cnf_add_clause(cnf, edge.items, edge.count);
    }
    scope_close(scratch);
    return encoding;
}

/* Demands that one binary number is below another if the literal is true. Each number is a row of
 * variables, given by the variable of its lowest bit. */
static void demand_less(struct cnf *cnf, int literal, int lower, int higher, int bits)
{
    assert(lower + bits <= higher || higher + bits <= lower);
    for (int bit = bits - 1; bit >= 0; bit--) {
        int rest = bit ? cnf_variable(cnf) : LITERAL_FALSE;
        CNF_CLAUSE(cnf, -literal, -(lower + bit), higher + bit);
        CNF_CLAUSE(cnf, -literal, -(lower + bit), rest);
        CNF_CLAUSE(cnf, -literal, higher + bit, rest);
        literal = rest;
    }
}

/* Each cell gets a number, and each letter must either be a *root* or have a neighbouring letter
 * with a lower number. The lowest letter of a group can only be a root, so limiting the roots
 * limits the groups. Conversely, numbering each group by distance from one letter needs just one
 * root. */
void crozzle_encode_groups(const struct crozzle_encoding *encoding)
{
    static const int32_t ways[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    struct cnf *cnf = encoding->cnf;
    int cells = encoding->height * encoding->width, bits = 1;
    while (1 << bits < cells)
        bits++;
    int numbers = cnf_variables(cnf, (uint64_t)cells * (uint64_t)bits);
    literal_array roots = {0};
    size_t groups = (size_t)encoding->puzzle->groups;
    if (groups >= word_count(encoding->puzzle))
        return;
    for (int cell = 0; cell < cells; cell++) {
        int clause[6] = {-(encoding->first_cell + cell), cnf_variable(cnf)};
        for (int way = 0; way < 4; way++) {
            int neighbour = filled(encoding, cell / encoding->width + ways[way][0],
                                   cell % encoding->width + ways[way][1]);
            clause[2 + way] = neighbour == LITERAL_FALSE ? LITERAL_FALSE : cnf_variable(cnf);
            if (neighbour == LITERAL_FALSE)
                continue;
            CNF_CLAUSE(cnf, -clause[2 + way], neighbour);
            demand_less(cnf, clause[2 + way], numbers + (neighbour - encoding->first_cell) * bits,
                        numbers + cell * bits, bits);
        }
        cnf_add_clause(cnf, clause, COUNT_OF(clause));
        roots = cnf_add_counts(cnf, roots, (literal_array){&clause[1], 1}, groups + 1);
    }
    if (roots.count > groups)
        CNF_CLAUSE(cnf, -roots.items[groups]);
}
