/* Games in play, of every type, beside a plain twin: a new game that is given the same moves. */
#include <malloc.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "failing_allocation.h"
#include "gadgetry.h"
#include "unit.h"

static gadgetry_context *context;
static uint64_t seed = 1;

static size_t below(size_t limit)
{
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(seed >> 33) % limit;
}

/* `tries` holds every move that could be listed, as one choice from each of its lists, which have
 * bars between. `others` are moves that are never listed, and may be illegal. */
static const struct sample {
    const char *text, *tries[5], *others;
} SAMPLES[] = {
    {"{\"type\":\"rush-hour\",\"board\":[\"BB..C\",\"..D.C\",\"AAD..\",\".EE..\"],\"max_moves\":6}",
     {"A|B|C|D|E", "+|-", "1|2|3|4"},
     "b right 1|C+1 E+1|B+1 B+9|E+1 E-1|undo|"},
    {"p cnf 4 3\n1 2 0\n-1 3 0\n-2 -3 0\n",
     {"1|2|3|4|5", "=", "true|false"},
     "true|clear 1|clear 3|1=false 2=true|-3 9|false false|hint"},
    {"cards\nooo/###\n#oo/ooo\n##o/oo#\n",
     {"1|2|3|4", "=", "keep|flip"},
     "keep|clear 2|k f|flip 1 x"},
    {"∃a ∀b ∃c (a ∨ b) ∧ (¬b ∨ ¬c)\n", {"|-", "1|2|3"}, "true|0|b=false|solve"},
    {"card-game\nooo/###\nooo/ooo\n#oo/ooo\n##o/oo#\n", {"keep|flip"}, "k|f|keep keep"},
    {"{\"type\":\"regex-crossword\",\"alphabet\":\"A \\\"\",\"rows\":[\"A.\",\".*\"],"
     "\"columns\":[\".*\",\"A?.*\"]}",
     {"1 |2 |3 ", "1 |2 ", "A|B|\" \"|\"\\\"\""},
     "row 1 AA|col 2 \"A \"|clear 1 1|clear row 2|row 1 A|1 1 ␣"},
    {"{\"type\":\"regex-game\",\"alphabet\":\"AB\",\"rows\":[\"A.*|.B.\",\"(.)\\\\1.\",\".*\"],"
     "\"columns\":[\".*A\",\"A.B|B..\",\".*\"]}",
     {"\"", "|A|B", "|A|B", "|A|B", "\""},
     "ABA|C|"},
    {"{\"type\":\"regex-game\",\"alphabet\":\" \\\"\\u0000\",\"rows\":[\"..\",\"..\"],"
     "\"columns\":[\"..\",\"..\"]}",
     {"\"", "| |\\\"|\\u0000", "| |\\\"|\\u0000", "\""},
     "␣␣|␣|"},
    {"{\"type\":\"crozzle\",\"height\":3,\"width\":4,\"goal\":30,"
     "\"words\":[\"AT\",\"TA\",\"AA\",\"CAT\",\"CATS\",\"AS\",\"TT\"]}",
     {"AT |TA |AA |CAT |CATS |AS |TT ", "1 |2 |3 ", "1 |2 |3 |4 ", "across|down"},
     "remove AT|remove CAT|remove TA|AT 1 1 a; TA 3 1 a|CAT 1 1 a|AT 1 2 a|DOG 1 1 a"},
    {"{\"type\":\"crozzle\",\"height\":4,\"width\":3,\"groups\":2,"
     "\"words\":[\"AT\",\"TA\",\"AA\",\"CAT\",\"CATS\",\"AS\",\"TT\"]}",
     {"AT |TA |AA |CAT |CATS |AS |TT ", "1 |2 |3 |4 ", "1 |2 |3 ", "across|down"},
     "remove AS|remove AA|remove TT"},
};

#define FOR_EACH_SAMPLE(sample)                                                                    \
    for (const struct sample *(sample) = SAMPLES;                                                  \
         (sample) < SAMPLES + sizeof SAMPLES / sizeof *SAMPLES; (sample)++)

enum { MOVE_SIZE = 64 };

static size_t choice_count(const char *list)
{
    size_t count = 1;
    for (; *list; list++)
        count += *list == '|';
    return count;
}

static void add_choice(char move[MOVE_SIZE], const char *list, size_t index)
{
    for (; index; index--)
        list = strchr(list, '|') + 1;
    strncat(move, list, strcspn(list, "|"));
}

static gadgetry_game *start(const char *text)
{
    gadgetry_puzzle *puzzle;
    gadgetry_game *game;
    if (gadgetry_parse(context, "sample", text, strlen(text), NULL, &puzzle) != GADGETRY_OK)
        fail_msg("%s: %s", text, gadgetry_context_error(context)->message);
    assert_int_equal(gadgetry_play(context, puzzle, &game), GADGETRY_OK);
    gadgetry_puzzle_free(puzzle);
    return game;
}

static void step(gadgetry_game *game, const char *move)
{
    if (gadgetry_game_step(context, game, move) != GADGETRY_OK)
        fail_msg("%s: %s", move, gadgetry_context_error(context)->message);
}

static void undo(gadgetry_game *game)
{
    assert_int_equal(gadgetry_game_undo(context, game), GADGETRY_OK);
}

static size_t legal_moves(gadgetry_game *game, const char *const **moves)
{
    size_t count = 0;
    assert_int_equal(gadgetry_game_moves(context, game, moves), GADGETRY_OK);
    while ((*moves)[count])
        count++;
    return count;
}

static gadgetry_answer *shown(gadgetry_game *game)
{
    gadgetry_answer *answer;
    assert_int_equal(gadgetry_game_show(context, game, &answer), GADGETRY_OK);
    return answer;
}

static gadgetry_game *twin_of(const struct sample *sample, const gadgetry_game *game)
{
    gadgetry_game *twin = start(sample->text);
    for (size_t i = 0; i < gadgetry_game_length(game); i++)
        step(twin, gadgetry_game_move(game, i));
    return twin;
}

/* Frees the twin. The getters come first, since the other calls mend a stale game. */
static void assert_same(gadgetry_game *game, gadgetry_game *twin)
{
    size_t length = gadgetry_game_length(twin);
    assert_int_equal(gadgetry_game_length(game), length);
    assert_int_equal(gadgetry_game_player(game), gadgetry_game_player(twin));
    assert_int_equal(gadgetry_game_winner(game), gadgetry_game_winner(twin));
    for (size_t i = 0; i < length; i++)
        assert_string_equal(gadgetry_game_move(game, i), gadgetry_game_move(twin, i));
    assert_null(gadgetry_game_move(game, length));

    gadgetry_answer *ours = shown(game), *theirs = shown(twin);
    assert_string_equal(gadgetry_answer_text(ours), gadgetry_answer_text(theirs));
    assert_int_equal(gadgetry_answer_is(ours, "over"), gadgetry_game_is_over(game));
    assert_int_equal(gadgetry_answer_number(ours, "move_count", -1), length);
    gadgetry_answer_free(ours);
    gadgetry_answer_free(theirs);

    const char *const *our_moves, *const *their_moves;
    size_t count = legal_moves(game, &our_moves);
    assert_int_equal(legal_moves(twin, &their_moves), count);
    for (size_t i = 0; i < count; i++)
        assert_string_equal(our_moves[i], their_moves[i]);
    gadgetry_game_free(twin);
}

/* A listed move, another one, or undoing; the last is given as false. */
static bool pick(const struct sample *sample, gadgetry_game *game, char move[MOVE_SIZE])
{
    const char *const *moves;
    size_t count = legal_moves(game, &moves), kind = below(8);
    snprintf(move, MOVE_SIZE, "%s", count && kind < 3 ? moves[below(count)] : "");
    if (!*move)
        add_choice(move, sample->others, below(choice_count(sample->others)));
    return kind < 5;
}

static gadgetry_status act(gadgetry_game *game, const char *move)
{
    return move ? gadgetry_game_step(context, game, move) : gadgetry_game_undo(context, game);
}

static void wander(const struct sample *sample, gadgetry_game *game)
{
    char move[MOVE_SIZE];
    assert_in_range(act(game, pick(sample, game, move) ? move : NULL), GADGETRY_OK, GADGETRY_NO);
}

TEST(a_walk_of_steps_and_undoing_ends_where_a_replay_does)
{
    FOR_EACH_SAMPLE(sample)
    {
        gadgetry_game *game = start(sample->text);
        for (int i = 0; i < 400; i++) {
            wander(sample, game);
            assert_same(game, twin_of(sample, game));
        }
        gadgetry_puzzle *saved;
        gadgetry_game *resumed;
        assert_int_equal(gadgetry_game_save(context, game, &saved), GADGETRY_OK);
        assert_int_equal(gadgetry_play(context, saved, &resumed), GADGETRY_OK);
        gadgetry_puzzle_free(saved);
        assert_same(game, resumed);
        while (gadgetry_game_length(game))
            undo(game);
        assert_int_equal(gadgetry_game_undo(context, game), GADGETRY_NO);
        assert_same(game, start(sample->text));
        gadgetry_game_free(game);
    }
}

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++)
        count++;
    return count;
}

/* Whether a word that was just laid is new, stands as a word there, and crosses one if it must. */
static bool is_new_placement(const char *move, const char *before, const char *after,
                             bool must_cross)
{
    char word[MOVE_SIZE], entry[4 * MOVE_SIZE], *rest;
    snprintf(word, sizeof word, "\"%.*s\"", (int)strcspn(move, " "), move);
    long row = strtol(strchr(move, ' '), &rest, 10) - 1, column = strtol(rest, &rest, 10) - 1;
    snprintf(entry, sizeof entry, "%s,\"row\":%ld,\"column\":%ld,\"direction\":\"%s\"", word, row,
             column, rest + 1);
    bool crosses = !strstr(before, "\"word\"");
    for (const char *at = before; (at = strstr(at, "\"word\":\"")) != NULL; at++) {
        long length = (long)strcspn(at + strlen("\"word\":\""), "\""), own = (long)strlen(word) - 2;
        long top = strtol(strstr(at, "\"row\":") + strlen("\"row\":"), NULL, 10);
        long left = strtol(strstr(at, "\"column\":") + strlen("\"column\":"), NULL, 10);
        bool down = strstr(at, "\"direction\":\"")[strlen("\"direction\":\"")] == 'd';
        crosses |= row < top + (down ? length : 1) && top < row + (rest[1] == 'd' ? own : 1) &&
                   column < left + (down ? 1 : length) &&
                   left < column + (rest[1] == 'd' ? 1 : own);
    }
    return !strstr(before, word) && strstr(after, entry) && (crosses || !must_cross);
}

/* A puzzle also takes moves that replace what is there, and those are not listed. */
static bool is_to_be_listed(const struct sample *sample, const char *move, const char *before,
                            const char *after)
{
    if (strstr(sample->text, "crozzle"))
        return is_new_placement(move, before, after, !strstr(sample->text, "groups"));
    return !strstr(after, "\"position\":[") || strstr(sample->text, "game") ||
           occurrences(after, "null") < occurrences(before, "null");
}

static void assert_list_is_exact(const struct sample *sample, gadgetry_game *game)
{
    const char *const *moves;
    gadgetry_game *lister = twin_of(sample, game);
    size_t count = legal_moves(lister, &moves), length = gadgetry_game_length(game), tries = 1;
    bool *found = calloc(count + 1, sizeof *found);
    gadgetry_answer *before = shown(game);
    for (size_t i = 0; i < 5 && sample->tries[i]; i++)
        tries *= choice_count(sample->tries[i]);
    while (tries--) {
        char move[MOVE_SIZE] = "";
        for (size_t i = 0, rest = tries; i < 5 && sample->tries[i]; i++) {
            add_choice(move, sample->tries[i], rest % choice_count(sample->tries[i]));
            rest /= choice_count(sample->tries[i]);
        }
        if (gadgetry_game_step(context, game, move) != GADGETRY_OK)
            continue;
        size_t at = 0;
        while (at < count && strcmp(moves[at], gadgetry_game_move(game, length)) != 0)
            at++;
        gadgetry_answer *after = shown(game);
        if (is_to_be_listed(sample, move, gadgetry_answer_text(before),
                            gadgetry_answer_text(after)) != (at < count))
            fail_msg("%s after %s", move, gadgetry_answer_text(before));
        found[at] = true;
        gadgetry_answer_free(after);
        undo(game);
    }
    for (size_t i = 0; i < count; i++) {
        assert_true(found[i]);
        step(game, moves[i]);
        assert_string_equal(gadgetry_game_move(game, length), moves[i]);
        undo(game);
    }
    free(found);
    gadgetry_answer_free(before);
    gadgetry_game_free(lister);
}

TEST(the_listed_moves_are_the_legal_ones_each_once)
{
    FOR_EACH_SAMPLE(sample)
    {
        gadgetry_game *game = start(sample->text);
        for (int i = 0; i < 150; i++) {
            assert_list_is_exact(sample, game);
            wander(sample, game);
        }
        gadgetry_game_free(game);
    }
}

TEST(a_failed_allocation_leaves_the_game_as_it_was)
{
    FOR_EACH_SAMPLE(sample)
    {
        gadgetry_game *game = start(sample->text);
        for (int i = 0; i < 400; i++) {
            char text[MOVE_SIZE];
            const char *move = pick(sample, game, text) ? text : NULL;
            gadgetry_game *twin = twin_of(sample, game);
            /* The second try may fail while it mends what the first one left. */
            gadgetry_status status = GADGETRY_UNKNOWN;
            for (int try = 0; try < 2 && status == GADGETRY_UNKNOWN; try++) {
                failing_in = 1 + below((size_t)2 << below(6));
                status = act(game, move);
                failing_in = 0;
            }
            if (status != GADGETRY_UNKNOWN)
                assert_int_equal(act(twin, move), status);
            assert_same(game, twin);
        }
        gadgetry_game_free(game);
    }
}

static size_t memory_in_use(void)
{
    struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}

TEST(memory_does_not_grow_with_moves_that_are_undone_or_refused)
{
    FOR_EACH_SAMPLE(sample)
    {
        gadgetry_game *game = start(sample->text);
        size_t early = 0;
        for (int i = 0; i < 6000; i++) {
            wander(sample, game);
            if (gadgetry_game_length(game) > 3)
                undo(game);
            assert_int_equal(gadgetry_game_step(context, game, "no such move"), GADGETRY_NO);
            if (i % 8 == 0)
                gadgetry_answer_free(shown(game));
            early = i == 1000 ? memory_in_use() : early;
        }
        assert_in_range(memory_in_use(), 0, early + 16000);
        gadgetry_game_free(game);
    }
}

TEST(the_referee_forgets_positions_that_were_left)
{
    gadgetry_game *game = start("regex-game\nalphabet: ABCDEFGH\nsize: 2x8\nevery row: /.*/\n"
                                "every column: /(.)\\1/\n");
    size_t early = 0;
    for (int i = 0; i < 100000; i++) {
        char row[9] = "";
        for (size_t cell = 0; cell < 8; cell++)
            row[cell] = (char)('A' + below(8));
        step(game, row);
        undo(game);
        early = i == 16000 ? memory_in_use() : early;
    }
    assert_in_range(memory_in_use(), 0, early + 500000);
    gadgetry_game_free(game);
}

TEST(a_hint_is_from_the_position)
{
    gadgetry_answer *hint;
    gadgetry_game *game = start("p cnf 2 2\n1 2 0\n-1 -2 0\n");
    step(game, "1 2");
    assert_int_equal(gadgetry_game_hint(context, game, NULL, &hint), GADGETRY_NO);
    gadgetry_answer_free(hint);
    step(game, "-2");
    assert_int_equal(gadgetry_game_winner(game), 1);
    assert_int_equal(gadgetry_game_player(game), 0);
    gadgetry_game_free(game);

    game = start("∃a ∀b ∃c (a ∨ b) ∧ (¬b ∨ ¬c)\n");
    step(game, "false");
    assert_int_equal(gadgetry_game_hint(context, game, NULL, &hint), GADGETRY_OK);
    assert_int_equal(gadgetry_answer_number(hint, "winner", 0), 2);
    assert_int_equal(gadgetry_answer_number(hint, "move", 0), -2);
    gadgetry_answer_free(hint);
    gadgetry_game_free(game);
}

TEST(a_reduced_puzzle_shows_its_meaning)
{
    static const char text[] = "p cnf 2 1\n1 2 0\n";
    gadgetry_puzzle *formula, *cards;
    gadgetry_game *game;
    assert_int_equal(gadgetry_parse(context, "", text, strlen(text), NULL, &formula), GADGETRY_OK);
    assert_int_equal(gadgetry_reduce(context, formula, "cards", NULL, &cards), GADGETRY_OK);
    assert_int_equal(gadgetry_play(context, cards, &game), GADGETRY_OK);
    gadgetry_puzzle_free(formula);
    gadgetry_puzzle_free(cards);
    for (int i = 0; i < 2; i++) {
        gadgetry_answer *answer = shown(game);
        assert_non_null(strstr(gadgetry_answer_string(answer, "meaning"), "For the formula"));
        gadgetry_answer_free(answer);
        step(game, "keep");
    }
    gadgetry_game_free(game);
}

TEST(too_many_legal_moves_are_an_error)
{
    static const struct {
        const char *text, *move;
        size_t left; /* after that move; 0 if still too many */
    } cases[] = {
        {"rush-hour\nsize: 1x1000000000\ncar: A 1 1 2 h\n", "A+5"},
        {"p cnf 500001 1\n1 0\n", "1", 1000000},
        {"regex-game\nalphabet: AB\nsize: 20x20\nevery row: /.*/\nevery column: /.*/\n",
         "AAAAAAAAAABBBBBBBBBB", 1 << 19},
        {"{\"type\":\"crozzle\",\"height\":1000000000000,\"width\":1000000000000,"
         "\"words\":[\"AT\",\"TO\"]}",
         "AT 5000000000 5000000000 across", 1},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *const *moves;
        gadgetry_game *game = start(cases[i].text);
        assert_int_equal(gadgetry_game_moves(context, game, &moves), GADGETRY_ERROR);
        assert_null(moves);
        assert_string_equal(gadgetry_context_error(context)->message,
                            "there are more legal moves than the limit of 1000000");
        step(game, cases[i].move);
        if (cases[i].left)
            assert_int_equal(legal_moves(game, &moves), cases[i].left);
        gadgetry_game_free(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_of_steps_and_undoing_ends_where_a_replay_does),
        cmocka_unit_test(the_listed_moves_are_the_legal_ones_each_once),
        cmocka_unit_test(a_failed_allocation_leaves_the_game_as_it_was),
        cmocka_unit_test(memory_does_not_grow_with_moves_that_are_undone_or_refused),
        cmocka_unit_test(the_referee_forgets_positions_that_were_left),
        cmocka_unit_test(a_hint_is_from_the_position),
        cmocka_unit_test(a_reduced_puzzle_shows_its_meaning),
        cmocka_unit_test(too_many_legal_moves_are_an_error),
    };
    context = gadgetry_context_new();
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    gadgetry_context_free(context);
    return failed;
}
