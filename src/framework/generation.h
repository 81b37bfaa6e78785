/* Making one puzzle. All its choices come from `random`, and from answers that any correct solver
 * would give, so that it depends on nothing but the seed and its number. */
#ifndef FRAMEWORK_GENERATION_H
#define FRAMEWORK_GENERATION_H

#include "base/containers/random.h"
#include "framework/options.h"
#include "framework/writing.h"

enum wanted { WANT_YES, WANT_NO, WANT_ANY };

struct generation {
    struct scope *scope;
    const struct options *options;
    const struct puzzle_type *type;
    struct random random;
    enum difficulty difficulty; /* that was asked for */
    enum difficulty grade;      /* of what was made, for --solutions; at first the same */
    enum wanted wanted;
    uint64_t place; /* in a deck, from 0 */
    /* A puzzle whose parts it draws from: Crozzle's dictionary, or that of --from. Or null. */
    const struct problem *dictionary;
    const struct source *theme; /* words for the clues, or null */
    /* The puzzle's members in our JSON form, and those of its answer as `solve` would give them.
     * If the generator leaves the answer empty, `solve` is asked for it. */
    json_t *puzzle, *answer;
    char *standing; /* of STANDING_SIZE. The task's own is overwritten by the searches that it runs.
                     */
};

static inline uint32_t draw(struct generation *generation, uint32_t least, uint32_t most)
{
    return least + random_below(&generation->random, most - least + 1);
}

static inline bool draw_chance(struct generation *generation, uint32_t percent)
{
    return draw(generation, 0, 99) < percent;
}

static inline uint32_t given_or(struct number_option option, uint32_t usual)
{
    return option.given ? (uint32_t)option.value : usual;
}

/* Grades the puzzle by a measure of it, given the least that a medium and a hard one have. */
static inline void grade_by(struct generation *generation, uint64_t measure, uint64_t medium,
                            uint64_t hard)
{
    generation->grade = measure >= hard ? HARD : measure >= medium ? MEDIUM : EASY;
}

/* That of --size, which may have sides up to `most`; or else the one given here. */
struct size_option generated_size(const struct generation *generation, uint32_t height,
                                  uint32_t width, uint32_t most);

/* Where any answer will do, tosses a coin for it. */
void settle_answer(struct generation *generation);

/* Makes one of the type's own puzzles the result. */
void put_puzzle(struct generation *generation, const void *puzzle);

/* Moves a random choice of `count` of the items to the front. */
void draw_some(struct generation *generation, uint32_t *items, uint32_t total, uint32_t count);

/* 0 to count - 1. */
uint32_t *numbers_below(struct scope *scope, uint32_t count);

/* Says what the search has got so far, for its progress and for the message at a limit. */
void note_standing(struct generation *generation, const char *format, ...) PRINTF_LIKE(2);

/* Fills in a puzzle at random. More `generosity`, from 0 to MOST_GENEROSITY, favours yes. */
enum { MOST_GENEROSITY = 16 };
typedef void sampler(struct generation *generation, uint32_t generosity);

/* Samples until the solver gives the wanted answer, leaning further towards it after each miss. */
void generate_by_sampling(struct generation *generation, sampler *sample);

/* The members of the type's own `solve` for the puzzle as it stands, or for a game its winner. */
json_t *solve_generated(const struct generation *generation, struct scope *scope);

/* Takes the answer from `solve --unique`, and checks that it is one solution, or none, as wanted.
 */
void confirm_uniqueness(struct generation *generation);

#endif
