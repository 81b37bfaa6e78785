/* Generates a Crozzle by drawing words from a dictionary at random and searching for a grid. If the
 * answer is to be yes, a grid that reaches the goal is the proof. If it is to be no, branch and
 * bound finds the best score, and the goal lies above that. Words are drawn again until the answer
 * is the one that was asked for. */
#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "framework/generation.h"
#include "puzzles/crozzle/grid.h"
#include "puzzles/crozzle/solver/exact/exact.h"
#include "puzzles/crozzle/solver/heuristic/optimiser.h"
#include "puzzles/crozzle/type.h"

/* A list whose words cannot cross makes a poor puzzle, and is drawn again. After this many tries it
 * is accepted, since the dictionary may have nothing better. */
enum { CROSSING_TRIES = 50 };

static const uint32_t WORDS[DIFFICULTY_COUNT] = {12, 40, 110};
/* A goal is proved out of reach by finding the best score, which only a short list allows. */
static const uint32_t PROVABLE_WORDS[DIFFICULTY_COUNT] = {4, 6, 8};

static index_array fitting_words(struct scope *scope, const struct crozzle *dictionary)
{
    index_array words = {NEW(scope, uint32_t, word_count(dictionary))};
    for (uint32_t word = 0; word < word_count(dictionary); word++)
        if (word_fits(dictionary, word))
            words.items[words.count++] = word;
    return words;
}

/* By length and then by spelling, as the magazine printed them. */
static int compare_words(const void *first, const void *second)
{
    const struct word *a = first, *b = second;
    return a->length != b->length ? a->length - b->length
                                  : memcmp(a->letters, b->letters, (size_t)a->length);
}

/* The dictionary's rules, with some of its words and no goal. */
static struct crozzle *draw_words(struct generation *generation, struct scope *scope,
                                  index_array pool, uint32_t count)
{
    assert(count <= pool.count);
    const struct crozzle *dictionary = generation->dictionary->puzzle;
    struct word *words = NEW(scope, struct word, count);
    draw_some(generation, pool.items, (uint32_t)pool.count, count);
    for (uint32_t i = 0; i < count; i++)
        words[i] = word_at(dictionary, pool.items[i]);
    qsort(words, count, sizeof *words, compare_words);
    struct crozzle *puzzle = scope_copy(scope, dictionary, 1, sizeof *puzzle);
    puzzle->words = (struct interner){.scope = scope};
    puzzle->goal = NO_GOAL;
    for (uint32_t i = 0; i < count; i++)
        interner_add(&puzzle->words, words[i].letters, (size_t)words[i].length);
    assert(word_count(puzzle) == count);
    return puzzle;
}

/* Finds a good grid or, if `exactly` is set, one that is proved the best. */
static const struct incumbent *find_best_grid(struct scope *scope, const struct crozzle *puzzle,
                                              bool exactly)
{
    struct lexicon lexicon = lexicon_make(scope, puzzle);
    struct incumbent *incumbent = incumbent_new(scope, puzzle);
    incumbent->ceiling = exact_ceiling(&lexicon);
    optimise_briefly(scope, (struct optimisation){&lexicon, .incumbent = incumbent});
    if (exactly && !incumbent_is_final(incumbent, puzzle))
        exact_optimise(scope, &lexicon, (placement_array){0}, incumbent, UNLIMITED_WORK);
    if (judge(scope, puzzle, marks_of(scope, puzzle, incumbent->grid)).score != incumbent->score ||
        (exactly && !incumbent_is_final(incumbent, puzzle)))
        scope_fault(scope, "a generated Crozzle's grid is wrongly scored");
    return incumbent;
}

static void put_answer(struct generation *generation, const struct crozzle *puzzle,
                       const struct incumbent *incumbent)
{
    struct report report = {generation->scope, .members = generation->answer};
    if (generation->wanted == WANT_NO) {
        report_string(&report, "status", text_of("unsolvable"));
        return;
    }
    report_placements(&report, puzzle, incumbent->grid);
    report_number(&report, "score", incumbent->score);
    report_flag(&report, "optimal", incumbent->score >= incumbent->ceiling);
}

void generate_crozzle(struct generation *generation)
{
    const struct options *options = generation->options;
    const struct crozzle *dictionary = generation->dictionary->puzzle;
    index_array pool = fitting_words(generation->scope, dictionary);
    if (CROZZLE_OPTION(options, words).value > pool.count)
        scope_fail(generation->scope, NOWHERE,
                   "--words is %" PRIu64 ", but the dictionary has only %zu that fit the grid",
                   CROZZLE_OPTION(options, words).value, pool.count);
    const uint32_t *usual = generation->wanted == WANT_YES ? WORDS : PROVABLE_WORDS;
    uint32_t count = given_or(CROZZLE_OPTION(options, words),
                              (uint32_t)MIN(usual[generation->difficulty], pool.count));
    grade_by(generation, count, usual[MEDIUM], usual[HARD]);
    settle_answer(generation);
    bool is_yes = generation->wanted == WANT_YES;

    struct scope *scope = scope_open(generation->scope);
    for (uint64_t tries = 1;; tries++, scope_clear(scope)) {
        struct crozzle *puzzle = draw_words(generation, scope, pool, count);
        const struct incumbent *incumbent = find_best_grid(scope, puzzle, !is_yes);
        int64_t score = incumbent->score;
        puzzle->goal = dictionary->goal != NO_GOAL ? dictionary->goal
                       : options->answer           ? score + !is_yes
                                                   : NO_GOAL;
        if ((score >= puzzle->goal) == is_yes &&
            (incumbent->grid.count >= MIN(count, 2) || tries > CROSSING_TRIES)) {
            put_puzzle(generation, puzzle);
            put_answer(generation, puzzle, incumbent);
            return;
        }
        note_standing(generation, "%" PRIu64 " lists tried, the last scoring %" PRId64, tries,
                      score);
    }
}
