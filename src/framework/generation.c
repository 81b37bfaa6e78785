#include "framework/generation.h"

#include <inttypes.h>
#include <stdio.h>

/* For so many tries a game must also be a contest. */
enum { CHOOSY_TRIES = 400, OPENING_TURNS = 4, MOST_TRIED_MOVES = 16 };

const char *const DIFFICULTY_NAMES[DIFFICULTY_COUNT] = {"easy", "medium", "hard"};

struct size_option generated_size(const struct generation *generation, uint32_t height,
                                  uint32_t width, uint32_t most)
{
    struct size_option size = generation->options->size;
    if (MAX(size.height, size.width) > most)
        scope_fail(generation->scope, NOWHERE, "generate %s takes a --size of up to %u a side",
                   generation->type->description.name, most);
    return size.height ? size : (struct size_option){height, width};
}

void settle_answer(struct generation *generation)
{
    if (generation->wanted == WANT_ANY)
        generation->wanted = draw_chance(generation, 50) ? WANT_YES : WANT_NO;
}

void put_puzzle(struct generation *generation, const void *puzzle)
{
    generation->type->formats[FORMAT_JSON]->write(
        &(struct writing){generation->scope, puzzle, .object = generation->puzzle});
}

void draw_some(struct generation *generation, uint32_t *items, uint32_t total, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = draw(generation, i, total - 1), kept = items[i];
        items[i] = items[other];
        items[other] = kept;
    }
}

uint32_t *numbers_below(struct scope *scope, uint32_t count)
{
    uint32_t *numbers = NEW(scope, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = i;
    return numbers;
}

void note_standing(struct generation *generation, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(generation->standing, STANDING_SIZE, format, arguments);
    va_end(arguments);
    task_progress(generation->scope->task, "%s", generation->standing);
}

/* Whether the winner needs more than one move, and has an early turn at which he can go wrong. */
static bool is_a_contest(struct scope *scope, struct game *game, int winner)
{
    bool can_err = false;
    uint32_t position = 0;
    for (int turn = 0; turn < OPENING_TURNS && !game->methods->settled(game, position); turn++) {
        branch_array branches = game->methods->branches(game, scope, position);
        bool is_winners = game->methods->player(game, position) == winner;
        uint32_t next = NO_ID;
        for (size_t i = 0; i < MIN(branches.count, MOST_TRIED_MOVES); i++) {
            uint32_t after = branches.items[i].next;
            bool is_over = game->methods->settled(game, after) == winner;
            if (is_over && is_winners && turn < 2)
                return false;
            if (game->methods->solve(game, after, false, &(struct buffer){.scope = scope}) !=
                winner)
                can_err = true;
            else if (!is_over && next == NO_ID)
                next = after;
        }
        if (next == NO_ID)
            break;
        position = next;
    }
    return can_err;
}

static json_t *solve(const struct generation *generation, struct scope *scope, bool unique)
{
    const struct options options = {.json = true, .unique = unique};
    struct problem problem =
        problem_from_json(scope, generation->type, "the generated puzzle", generation->puzzle);
    struct report report = {scope, .members = json_owned(scope, json_object())};
    if (is_game(problem.type)) {
        struct game *game = problem.type->rules->open_game(scope, problem.puzzle);
        struct buffer move = {.scope = scope};
        int winner = game->methods->solve(game, 0, true, &move);
        bool is_movers = winner == game->methods->player(game, 0);
        report_number(&report, "winner", winner);
        if (game->methods->any_move(game, 0, is_movers ? &(struct buffer){.scope = scope} : &move))
            json_put(scope, report.members, "move",
                     move_json(problem.type->rules, buffer_text(&move)));
    } else {
        problem.type->commands[COMMAND_SOLVE](&(struct request){scope, &options, problem.type,
                                                                problem.puzzle, problem.reading,
                                                                .threads = 1, .report = &report});
    }
    report_string(&report, "status",
                  text_of(report.status == STATUS_UNSOLVABLE ? "unsolvable" : "solved"));
    return report.members;
}

json_t *solve_generated(const struct generation *generation, struct scope *scope)
{
    return solve(generation, scope, false);
}

void confirm_uniqueness(struct generation *generation)
{
    json_t *answer = solve(generation, generation->scope, true);
    if (generation->wanted == WANT_YES ? !json_is_true(json_object_get(answer, "unique"))
                                       : json_object_get(answer, "solution") != NULL)
        scope_fault(generation->scope, "the solver disagrees with the generator");
    if (json_object_update(generation->answer, answer) != 0)
        scope_stop(generation->scope, FAILURE_MEMORY);
}

static bool is_interesting(const struct generation *generation, struct scope *scope, int winner)
{
    struct problem problem =
        problem_from_json(scope, generation->type, "the generated puzzle", generation->puzzle);
    return is_a_contest(scope, problem.type->rules->open_game(scope, problem.puzzle), winner);
}

void generate_by_sampling(struct generation *generation, sampler *sample)
{
    struct scope *outer = generation->scope, *scope = generation->scope = scope_open(outer);
    uint32_t generosity = MOST_GENEROSITY / 2;
    for (uint64_t tries = 1;; tries++, scope_clear(scope)) {
        json_object_clear(generation->puzzle);
        sample(generation, generosity);
        if (generation->wanted == WANT_ANY)
            break;
        const json_t *answer = solve_generated(generation, scope);
        int winner = (int)json_integer_value(json_object_get(answer, "winner"));
        bool is_yes = winner == 1 || json_object_get(answer, "solution");
        if (is_yes == (generation->wanted == WANT_YES) &&
            (!winner || tries > CHOOSY_TRIES || is_interesting(generation, scope, winner)))
            break;
        generosity =
            is_yes ? generosity - (generosity > 0) : generosity + (generosity < MOST_GENEROSITY);
        note_standing(generation, "%" PRIu64 " tried, none with the answer %s", tries,
                      generation->wanted == WANT_YES ? "yes" : "no");
    }
    generation->scope = outer;
    scope_close(scope);
}
