/* The typed interface: what it answers, who owns what, threads, limits and failed allocations. */
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "failing_allocation.h"
#include "gadgetry.h"
#include "unit.h"

#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define BOARD "..Z.\nAAZ.\n....\n....\n"

static const char *const TEXTS[] = {
    BOARD,
    "regex-crossword\nname: Pair\nrows:\n/(.)\\1/\n/B./\ncolumns:\n/A./\n/.A/\n",
    "cards\n#ooo/oo#o\no#o#/oooo\noo#o/o#oo\n#oo#/oooo\no#oo/ooo#\n",
    "(a xor b) and not a",
    "crozzle\nsize: 3x3\ngoal: 20\nZOO\nZIP\n",
};
enum { TEXT_COUNT = sizeof TEXTS / sizeof *TEXTS, THREADS = 3 };

static gadgetry_context *context;

static gadgetry_puzzle *parsed(const char *text)
{
    gadgetry_puzzle *puzzle;
    assert_int_equal(gadgetry_parse(context, "text", text, strlen(text), NULL, &puzzle), 0);
    return puzzle;
}

/* Asks a puzzle everything, up to the first call that does not go well. */
struct interview {
    gadgetry_context *context;
    const gadgetry_puzzle *puzzle;
    gadgetry_status status;
    char answers[1 << 16];
};

static bool note(struct interview *interview, gadgetry_status status, gadgetry_answer **answer)
{
    size_t used = strlen(interview->answers);
    if (status == GADGETRY_OK)
        snprintf(interview->answers + used, sizeof interview->answers - used, "%s\n",
                 gadgetry_answer_text(*answer));
    gadgetry_answer_free(*answer);
    return (interview->status = status) == GADGETRY_OK;
}

static void *conduct(void *argument)
{
    struct interview *interview = argument;
    gadgetry_context *own = interview->context;
    const gadgetry_puzzle *puzzle = interview->puzzle;
    gadgetry_answer *answer;
    gadgetry_solution *solution = NULL;
    gadgetry_status status = gadgetry_solve(own, puzzle, NULL, &answer);
    if (status == GADGETRY_OK)
        status = gadgetry_solution_of(own, answer, &solution);
    interview->answers[0] = '\0';
    if (note(interview, status, &answer) &&
        note(interview, gadgetry_verify(own, puzzle, solution, NULL, &answer), &answer) &&
        note(interview, gadgetry_count(own, puzzle, NULL, &answer), &answer) &&
        note(interview, gadgetry_hint(own, puzzle, NULL, NULL, &answer), &answer) &&
        note(interview, gadgetry_analyze(own, puzzle, NULL, &answer), &answer) &&
        note(interview, gadgetry_convert(own, puzzle, NULL, &answer), &answer) &&
        strcmp(gadgetry_puzzle_type(puzzle), "cnf") != 0)
        note(interview, gadgetry_render(own, puzzle, solution, NULL, &answer), &answer);
    gadgetry_solution_free(solution);
    return NULL;
}

TEST(threads_that_share_a_puzzle_get_what_one_thread_gets)
{
    static struct interview alone, shared[THREADS];
    for (size_t i = 0; i < TEXT_COUNT; i++) {
        gadgetry_puzzle *puzzle = parsed(TEXTS[i]);
        pthread_t threads[THREADS];
        for (size_t k = 0; k < THREADS; k++) {
            shared[k] = (struct interview){gadgetry_context_new(), puzzle};
            assert_int_equal(pthread_create(&threads[k], NULL, conduct, &shared[k]), 0);
        }
        alone = (struct interview){context, puzzle};
        conduct(&alone);
        assert_int_equal(alone.status, GADGETRY_OK);
        for (size_t k = 0; k < THREADS; k++) {
            pthread_join(threads[k], NULL);
            assert_string_equal(shared[k].answers, alone.answers);
            gadgetry_context_free(shared[k].context);
        }
        gadgetry_puzzle_free(puzzle);
    }
}

/* Under the sanitizers, this also shows that nothing leaks. */
TEST(a_failed_allocation_gives_unknown_or_changes_nothing)
{
    static struct interview usual, faulty;
    for (size_t i = 0; i < TEXT_COUNT; i++) {
        gadgetry_puzzle *puzzle = parsed(TEXTS[i]);
        usual = (struct interview){context, puzzle};
        conduct(&usual);
        gadgetry_puzzle_free(puzzle);
        for (size_t number = 1; !failing_in; number += 1 + number / 50) {
            failing_in = number;
            faulty.status = gadgetry_parse(context, "", TEXTS[i], strlen(TEXTS[i]), NULL, &puzzle);
            faulty.context = context;
            faulty.puzzle = puzzle;
            if (puzzle)
                conduct(&faulty);
            if (faulty.status == GADGETRY_OK)
                assert_string_equal(faulty.answers, usual.answers);
            else
                assert_int_equal(gadgetry_context_error(context)->kind, GADGETRY_OUT_OF_MEMORY);
            gadgetry_puzzle_free(puzzle);
        }
        failing_in = 0;
    }
}

TEST(an_answer_has_typed_members)
{
    gadgetry_puzzle *puzzle = parsed(BOARD);
    gadgetry_solution *solution;
    gadgetry_answer *answer;
    gadgetry_solution_parse(context, "Z+2", 3, &solution);
    assert_int_equal(gadgetry_verify(context, puzzle, solution, NULL, &answer), GADGETRY_NO);
    assert_int_equal(gadgetry_answer_status(answer), GADGETRY_NO);
    assert_string_equal(gadgetry_answer_string(answer, "fault"), "incomplete");
    assert_true(gadgetry_answer_number(answer, "closeness", -1) == 0.5);
    assert_true(gadgetry_answer_number(answer, "fault", -1) == -1);
    assert_null(gadgetry_answer_string(answer, "closeness"));
    assert_false(gadgetry_answer_is(answer, "valid"));
    gadgetry_answer_free(answer);
    assert_int_equal(gadgetry_solve(context, puzzle, NULL, &answer), GADGETRY_OK);
    assert_true(gadgetry_answer_is(answer, "optimal"));
    gadgetry_answer_free(answer);
    gadgetry_solution_free(solution);
    gadgetry_puzzle_free(puzzle);
}

TEST(an_error_has_its_kind_and_place_until_the_next_call)
{
    static const char broken[] = "p cnf 2 1\n1 x 0\n";
    gadgetry_puzzle *puzzle;
    gadgetry_answer *answer;
    const gadgetry_error *error = gadgetry_context_error(context);
    assert_int_equal(gadgetry_parse(context, "mine", broken, strlen(broken), NULL, &puzzle),
                     GADGETRY_ERROR);
    assert_null(puzzle);
    assert_true(error->kind == GADGETRY_BAD_INPUT && error->line == 2 && error->column == 3);
    assert_string_equal(error->file, "mine");
    assert_int_equal(gadgetry_solve(context, puzzle, NULL, &answer), GADGETRY_ERROR);
    assert_int_equal(error->kind, GADGETRY_BAD_USAGE);
    puzzle = parsed(BOARD);
    assert_int_equal(error->kind, GADGETRY_NO_ERROR);
    assert_int_equal(gadgetry_solve(context, puzzle, OPTIONS("time=soon"), &answer),
                     GADGETRY_ERROR);
    assert_true(!answer && error->kind == GADGETRY_BAD_USAGE);
    gadgetry_puzzle_free(puzzle);
}

static void cancel(void *user)
{
    gadgetry_context_cancel(user);
}

static void assert_stops(gadgetry_context *own, const gadgetry_puzzle *puzzle,
                         gadgetry_error_kind kind)
{
    gadgetry_answer *answer;
    assert_int_equal(gadgetry_solve(own, puzzle, NULL, &answer), GADGETRY_UNKNOWN);
    assert_int_equal(gadgetry_context_error(own)->kind, kind);
    assert_string_equal(gadgetry_answer_string(answer, "status"), "unknown");
    gadgetry_answer_free(answer);
}

TEST(each_limit_stops_one_call)
{
    gadgetry_series *series;
    gadgetry_puzzle *hard;
    gadgetry_generate(context, "cnf", NULL, NULL,
                      OPTIONS("variables=900", "clauses=3834", "answer=any"), &series);
    assert_int_equal(gadgetry_series_next(context, series, &hard), GADGETRY_OK);
    gadgetry_series_free(series);

    gadgetry_context *own = gadgetry_context_new();
    gadgetry_context_on_poll(own, cancel, own);
    assert_stops(own, hard, GADGETRY_CANCELLED);
    gadgetry_context_on_poll(own, NULL, NULL);
    gadgetry_context_set_time(own, 0.05);
    assert_stops(own, hard, GADGETRY_OUT_OF_TIME);
    gadgetry_context_set_time(own, 60);
    gadgetry_context_set_memory(own, 50000);
    assert_stops(own, hard, GADGETRY_OUT_OF_MEMORY);
    gadgetry_context_free(own);
    gadgetry_puzzle_free(hard);
}

TEST(a_handle_outlives_those_that_it_came_from)
{
    char text[] = "..B.AAB.........\n...BAA.B........\n";
    gadgetry_context *own = gadgetry_context_new();
    gadgetry_series *series;
    gadgetry_puzzle *puzzle;
    gadgetry_game *game;
    gadgetry_parse_all(own, "text", text, strlen(text), NULL, &series);
    memset(text, '?', strlen(text));
    gadgetry_series_next(own, series, &puzzle);
    gadgetry_series_free(series);
    gadgetry_play(own, puzzle, &game);
    gadgetry_puzzle_free(puzzle);
    gadgetry_context_free(own);
    assert_int_equal(gadgetry_game_step(context, game, "B+2 A+2"), GADGETRY_OK);
    assert_true(gadgetry_game_is_over(game));
    gadgetry_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_that_share_a_puzzle_get_what_one_thread_gets),
        cmocka_unit_test(a_failed_allocation_gives_unknown_or_changes_nothing),
        cmocka_unit_test(an_answer_has_typed_members),
        cmocka_unit_test(an_error_has_its_kind_and_place_until_the_next_call),
        cmocka_unit_test(each_limit_stops_one_call),
        cmocka_unit_test(a_handle_outlives_those_that_it_came_from),
    };
    context = gadgetry_context_new();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    gadgetry_context_free(context);
    return failures;
}
